"""Sorcery spells on paper."""

from collections.abc import Sequence

from spells.printing.layout import Band, Blank, Pair
from spells.printing.printers import SpellPrinter
from spells.sorcery.kind import KIND
from spells.sorcery.text import SorceryText

ROWS = (("GP cost", "PP cost"), ("Reach", "Range"), ("Duration", "Concentration"))


class Printer(SpellPrinter[SorceryText]):
    system = "sorcery"
    accent = "#a1266d"

    def bands(self, text: SorceryText | None) -> Sequence[Band]:
        facts = dict(KIND.facts(text), Kind="") if text else {}
        heading = [
            [Blank("Name", text.name if text else "")],
            [Blank("Rank", self.badge(text) if text else "")],
        ]
        numbers = [[[Blank(label, facts.pop(label, ""))] for label in row] for row in ROWS]
        rest = "\n".join(f"{label}: {words}" for label, words in facts.items() if words)
        return [
            heading,
            *numbers,
            [[Blank("In play", rest, 6)]],
            [[Blank("Description", text.description if text else "", 14)]],
            [[Blank("Notes", lines=8)]],
        ]

    def badge(self, text: SorceryText) -> str:
        spell = KIND.rules("", text)
        if not spell.is_spell:
            return "Gimmick"
        return "Advanced" if spell.advanced else f"Level {spell.level}{'+' if spell.gp_per_step else ''}"

    def facts(self, text: SorceryText) -> Sequence[Pair]:
        return [fact for fact in KIND.facts(text) if fact[0] not in ("Kind", "House values")]
