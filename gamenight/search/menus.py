"""Reading the links of a menu from its template, so that a search needs no second list of them."""

from collections.abc import Mapping
from html.parser import HTMLParser
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string


class Link(NamedTuple):
    text: str
    url: str
    in_panel: bool


class _LinkReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.links: list[Link] = []
        self.attributes: dict[str, str | None] = {}
        self.text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.attributes, self.text = dict(attrs), ""

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and (url := self.attributes.get("href")):
            self.links.append(Link(" ".join(self.text.split()), url, "hx-get" in self.attributes))


def links(request: HttpRequest, template: str, context: Mapping[str, Any]) -> list[Link]:
    reader = _LinkReader()
    reader.feed(render_to_string(template, dict(context), request))
    return reader.links
