"""Reading a page as a person would: its words, and what its forms hold."""

import re
from html import unescape
from html.parser import HTMLParser


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def filled_in(html):
    """What a page's forms would send if nobody touched them."""
    parser = _Fields()
    parser.feed(re.sub(r"(?s)<template.*?</template>", "", html))
    return parser.data


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "input" and name and name != "once":
            if attrs.get("type") not in ("checkbox", "radio"):
                self.data.setdefault(name, []).append(attrs.get("value") or "")
            elif "checked" in attrs:
                self.data.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in attrs or self.select not in self.data):
            self.data[self.select] = [attrs["value"]]
        elif tag == "textarea":
            self.textarea, self.data[name] = name, [""]

    def handle_data(self, data):
        if self.textarea:
            self.data[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea = None
        self.select = None if tag == "select" else self.select
