"""Isolates the right-to-left text in every page, so that no template has to know which of its words may be such."""

import re

from django.http import HttpRequest, HttpResponse

from campaign import direction
from campaign.web.middleware import Middleware
from campaign.web.responses import is_html

# In UTF-8, every right-to-left letter starts with one of these.
_MAY_HAVE_SOME = re.compile(rb"[\xd6-\xdf]|\xe0[\xa0-\xa3]|\xef[\xac-\xb7\xb9-\xbb]")
# What is sent back or copied must stay as it is, and an element with a `dir` needs no help.
_PIECE = re.compile(
    r'<(textarea|script|pre|option(?![^>]* value=)|\w+(?=[^>]* dir="rtl"))\b.*?</\1>'
    r"|(?P<tag><[^>]*>|^)(?P<text>[^<]*)",
    re.DOTALL,
)
_PROSE = re.compile(r'class="[^"]*\bprose\b')


class Directions(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if is_html(response) and _MAY_HAVE_SOME.search(response.content):
            response.content = _PIECE.sub(_isolated, response.content.decode())
        return response


def _isolated(piece: re.Match[str]) -> str:
    tag, text = piece["tag"], piece["text"]
    if not text or not direction.LETTER.search(text):
        return piece[0]
    return tag + (direction.of_paragraphs if _PROSE.search(tag) else direction.of_labels)(text)
