"""Typesets a document. Users' text reaches typst only as JSON, so none of it is ever read as markup."""

import re
import threading
from dataclasses import dataclass
from typing import Literal

import typst
from django.conf import settings

from campaign.errors import TooLarge
from spells.printing import fonts
from spells.printing.layout import Document, Paper

MOST_CHARACTERS = 2_000_000
_WORD = re.compile(r'(?:[^ "\\]|\\.)+')


class _Compilers(threading.local):
    """A compiler keeps its parsed templates, and can't be shared between threads."""

    def __init__(self) -> None:
        self.by_fonts: dict[bool, typst.Compiler] = {}


_compilers = _Compilers()


@dataclass(frozen=True)
class Job:
    """A document that is ready to typeset, and what the fonts make of it."""

    data: str
    coverage: fonts.Coverage

    def pdf(self, paper: Paper) -> bytes:
        return self._typeset(paper, "pdf")[0]

    def pictures(self, paper: Paper) -> list[bytes]:
        """An SVG of each page."""
        return self._typeset(paper, "svg")

    def _typeset(self, paper: Paper, kind: Literal["pdf", "svg"]) -> list[bytes]:
        inputs = {"document": self.data, "paper": paper, "longest": str(_longest_word(self.data))}
        made = _compiler(self.coverage.needs_system_fonts).compile(
            format=kind, sys_inputs=inputs, pdf_tags=False
        )
        return [made] if isinstance(made, bytes) else made or []


def prepare(document: Document) -> Job:
    data = document.as_json()
    if len(data) > MOST_CHARACTERS:
        raise TooLarge(f"One file holds {MOST_CHARACTERS:,} characters at most. Print this in parts.")
    return Job(data, fonts.coverage(data))


def _longest_word(data: str) -> int:
    """At least the length of any word in this JSON. Where all are short, typst need not look at each."""
    return max(map(len, _WORD.findall(data)))


def _compiler(system_fonts: bool) -> typst.Compiler:
    if system_fonts not in _compilers.by_fonts:
        root = settings.ASSETS / "templates" / "print" / "typst"
        _compilers.by_fonts[system_fonts] = typst.Compiler(
            root / "main.typ", root=root, font_paths=fonts.library(system_fonts)
        )
    return _compilers.by_fonts[system_fonts]
