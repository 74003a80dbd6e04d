"""What can go on paper, as plain data. Each class is drawn by the typst function that has its name."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from campaign import direction
from campaign.markdown import Paragraph

Paper = Literal["a4", "letter"]
Pair = tuple[str, str]
# Latin, Greek, Cyrillic, punctuation, arrows and maths: none of these is much wider than a W.
_NARROW = "!-\u052f\u2010-\u22ff"
# One paragraph, with no run of spaces and no word that could be wider than half a page.
_PLAIN = re.compile(f"(?:[{_NARROW}]{{1,18}}+(?: |\\Z))*+")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_ORDINARY = re.compile(f"[\n {_NARROW}]*")
# Half a page is at least LEAST_LINE characters wide. SHORT_LINES lines fit a page even if wrapping doubles them.
LEAST_LINE, SHORT_LINES = 20, 24


@dataclass(frozen=True)
class Blank:
    """A label and its ruled lines. `lines` is the least that it gets; longer text takes more."""

    label: str
    text: str = ""
    lines: int = 1

    def hints(self) -> dict[str, Any]:
        return {"plain": bool(_PLAIN.fullmatch(self.text))}


Band = Sequence[Sequence[Blank]]
"""One stretch of a form: a full-width column, or two side by side."""


@dataclass(frozen=True)
class _Headed:
    """What is printed under a game's name, in its colour, with a name of its own."""

    game: str
    accent: str
    name: str
    flash: str = field(default="", kw_only=True)
    """The colour of a spell or a school, for a disc beside its name."""


@dataclass(frozen=True)
class Form(_Headed):
    """A spell on a ruled page. The last blank has all the lines that are left."""

    status: str
    bands: Sequence[Band]

    def hints(self) -> dict[str, Any]:
        return {
            "least": [max(sum(blank.lines for blank in column) for column in band) for band in self.bands],
            "short": [all(map(_is_short, band)) for band in self.bands],
        }


def _is_short(column: Sequence[Blank]) -> bool:
    """Whether it is sure to fit on one page."""
    text = "\n".join(f"{blank.label} {blank.text}" for blank in column)
    return len(text) / LEAST_LINE + text.count("\n") <= SHORT_LINES and bool(_ORDINARY.fullmatch(text))


@dataclass(frozen=True)
class Brief(_Headed):
    """A spell in small: `facts` are a few words each, and `passages` are labelled paragraphs."""

    badge: str
    status: str
    facts: Sequence[Pair]
    passages: Sequence[Pair]


@dataclass(frozen=True)
class Listing(_Headed):
    """Short spells, one after another in two columns."""

    spells: Sequence[Brief]


@dataclass(frozen=True)
class Cards:
    spells: Sequence[Brief]


@dataclass(frozen=True)
class Contents(_Headed):
    """A contents page. Each of `lines` is a name and a note, for the spells that follow in their order."""

    lines: Sequence[Pair]
    pages: Sequence[int] = ()
    """The spells' pages, when they are typeset apart from the contents."""
    flashes: Sequence[str] = ()
    """Each spell's `flash`."""


@dataclass(frozen=True)
class Score:
    label: str
    value: str = ""
    note: str = ""


@dataclass(frozen=True)
class Scores:
    """A row of boxes, each with a large number or a card."""

    scores: Sequence[Score]
    title: str = ""


@dataclass(frozen=True)
class Fields:
    """Labelled lines, side by side."""

    fields: Sequence[Pair]


@dataclass(frozen=True)
class Grid:
    """Rows and columns. `shares` divide the width. Empty rows make up `least` in all."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    shares: Sequence[float]
    least: int = 0


@dataclass(frozen=True)
class Passage:
    """Text, and ruled lines to write on that make up `least` lines in all."""

    title: str
    text: str = ""
    least: int = 0


@dataclass(frozen=True)
class Track:
    """Boxes to cross off, of which the first `crossed` already are."""

    title: str
    boxes: int
    crossed: int = 0


@dataclass(frozen=True)
class Formatted:
    """A note or a recap."""

    paragraphs: Sequence[Paragraph]


@dataclass(frozen=True)
class Beside:
    left: Sequence["Block"]
    right: Sequence["Block"]


Block = Scores | Fields | Grid | Passage | Track | Formatted | Beside


@dataclass(frozen=True)
class Picture:
    """A square JPEG. The document's JSON has only its `name`, and its bytes go to typst beside that."""

    name: str
    jpeg: bytes


@dataclass(frozen=True)
class Initial:
    """A letter on a coloured disc, for a character who has no picture. Its `hue` is in degrees."""

    letter: str
    hue: int


@dataclass(frozen=True)
class Sheet(_Headed):
    """A character sheet or a game's reference. With `one_page`, its type is as large as that allows."""

    status: str
    blocks: Sequence[Block]
    one_page: bool = False
    portrait: Picture | Initial | None = None


class PocketSheet(Sheet):
    """A sheet on pages the size of a phone's screen."""


class PocketListing(Listing):
    """Spells on pages the size of a phone's screen."""


Part = Form | Listing | Cards | Contents | Sheet


@dataclass(frozen=True)
class Document:
    """A whole printout, whose `title` also names the file."""

    title: str
    parts: Sequence[Part]

    def as_json(self) -> str:
        data = json.dumps(self, default=_tagged, ensure_ascii=False, separators=(",", ":"))
        return _STRING.sub(_directed, data) if direction.LETTER.search(data) else data

    def portraits(self) -> str:
        """Returns the sheets' pictures in base 64, by name, as JSON."""
        faces = [part.portrait for part in self.parts if isinstance(part, Sheet)]
        pictures = [each for each in faces if isinstance(each, Picture)]
        return json.dumps({each.name: b64encode(each.jpeg).decode() for each in pictures})


def line_breaks(data: str) -> int:
    """Returns how many line breaks there are in the texts of a document's JSON."""
    return data.replace("\\\\", "").count("\\n")


def _directed(string: re.Match[str]) -> str:
    """Returns a JSON string with its right-to-left lines marked, since typst sets a paragraph in one direction."""
    return json.dumps(direction.of_paragraphs(json.loads(string[0])), ensure_ascii=False)


def _tagged(piece: object) -> dict[str, Any]:
    """Returns a piece as JSON data, with its kind and the `hints` that typst would be slow to work out."""
    if isinstance(piece, Blank):
        return vars(piece) | piece.hints()
    if isinstance(piece, Picture):
        return {"kind": "picture", "name": piece.name}
    hints = piece.hints() if isinstance(piece, Form) else {}
    return {"kind": type(piece).__name__.lower(), **vars(piece), **hints}
