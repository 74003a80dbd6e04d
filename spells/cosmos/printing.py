"""Cosmos spells on paper: the canonical form."""

from collections.abc import Sequence

from rulebook.cosmos import labels
from spells.cosmos.canonical import BANDS
from spells.cosmos.kind import KIND
from spells.cosmos.plain import spell, writer
from spells.cosmos.text import CosmosText
from spells.printing.layout import Band, Blank, Pair
from spells.printing.printers import Pasted, SpellPrinter


class Printer(SpellPrinter[CosmosText]):
    system = "cosmos"
    accent = "#0b6580"
    page_each = True

    def bands(self, text: CosmosText | None) -> Sequence[Band]:
        lines = text.lines() | {"quantification": _quantification(text)} if text else {}
        return [
            [[Blank(box.label, lines.get(box.key, ""), box.lines) for box in column] for column in band]
            for band in BANDS
        ]

    def badge(self, text: CosmosText) -> str:
        return f"Level {text.level} · Unity {text.unity}"

    def facts(self, text: CosmosText) -> Sequence[Pair]:
        lines = text.lines()
        return [(key.capitalize(), lines[key]) for key in ("range", "power", "duration", "skills")]

    def passages(self, text: CosmosText) -> Sequence[Pair]:
        lines = text.lines()
        results = [(key.capitalize(), lines[key]) for key in ("clean", "critical", "fumble")]
        return [("", text.description), *results, ("", _quantification(text))]

    def plain_text(self, text: CosmosText | None, heading: str) -> str:
        return spell.write(heading, text) if text else writer.write(heading, None)

    def read(self, pasted: str) -> Pasted:
        return spell.read(pasted)


def _quantification(text: CosmosText) -> str:
    """Returns the Quantification box. Left empty, it says what a cast does, which has no box of its own."""
    if text.quantification or (text.effect == "narrative" and not text.dice):
        return text.quantification
    facts = dict(KIND.facts(text))
    return f"{labels.EFFECT}: {facts[labels.EFFECT]}. {labels.RESISTED}: {facts[labels.RESISTED].lower()}."
