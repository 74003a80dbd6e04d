"""What printing needs from a system. Each has one `Printer` in `spells.<system>.printing`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from textwrap import wrap
from typing import Any, Generic, TypeVar

from django.conf import settings

from campaign import plugins
from campaign.errors import BadInput
from campaign.reference import sections_of
from rulebook.reference import Chart
from spells.colors import Tint
from spells.kinds import SpellText
from spells.parts import wording
from spells.printing.layout import Band, Pair
from spells.printing.pasted import Partings, Pasted

T = TypeVar("T", bound=SpellText)
COLUMNS = 80


class SpellPrinter(ABC, Generic[T]):
    system: str
    accent: str
    """The game's colour on paper."""
    page_each = False
    """Whether a book gives each spell its whole form, or lists them in brief."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id

    @property
    def game(self) -> str:
        return str(settings.SPELLWRIGHT_SYSTEMS[self.system])

    def tint(self, text: T | None) -> Tint:
        """The spell's colours on paper. Without any of its own, it has the game's ink and no flash."""
        return Tint("", self.accent)

    @abstractmethod
    def bands(self, text: T | None) -> Sequence[Band]:
        """The spell's form, or the blank one. The last band is a single blank."""

    @abstractmethod
    def badge(self, text: T) -> str:
        """Its rank in a word or two."""

    @abstractmethod
    def facts(self, text: T) -> Sequence[Pair]:
        """Its labelled facts for a card or a listing, which leave out the empty ones."""

    def parts(self, text: T | None) -> str:
        """Its parts, as a list with bullets."""
        return "\n".join(f"• {line}" for line in wording.lines(text.parts, self.system)) if text else ""

    def passages(self, text: T) -> Sequence[Pair]:
        return [("", text.description)]

    def handouts(self, options: object) -> Sequence[Chart]:
        """The charts of the game's one-page reference."""
        parts = (part for section in sections_of(self.system, options) for part in section.body)
        return [part for part in parts if isinstance(part, Chart) and part.handout]

    def plain_text(self, text: T | None, heading: str) -> str:
        rows = [heading, "=" * COLUMNS]
        for blank in (blank for band in self.bands(text) for column in band for blank in column):
            if text is None:
                rows += [f"{blank.label}: ".ljust(COLUMNS, "_"), *["_" * COLUMNS] * (blank.lines - 1)]
            elif blank.text:
                for number, line in enumerate(f"{blank.label}: {blank.text}".split("\n")):
                    indent = "  " if number else ""
                    rows += wrap(line, COLUMNS, initial_indent=indent, subsequent_indent="  ") or [""]
        return "\n".join(rows) + "\n"

    def read(self, pasted: str, partings: Partings | None = None) -> Pasted:
        raise BadInput("This game has no form to paste.", "no-form")


def printer_of(campaign_id: int, system: str) -> SpellPrinter[Any]:
    printer: SpellPrinter[Any] = plugins.of_game(system, "spell_printer")(campaign_id)
    return printer
