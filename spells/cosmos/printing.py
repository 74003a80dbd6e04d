"""Cosmos spells on paper: the canonical form, with all that the spell's page says."""

from collections.abc import Sequence

from rulebook.cosmos import labels
from spells.colors import TINTS, Tint, tint_name
from spells.cosmos.canonical import BANDS, LABELS
from spells.cosmos.kind import KIND
from spells.cosmos.plain import spell, writer
from spells.cosmos.text import CosmosText
from spells.parts import wording
from spells.printing.layout import Band, Blank, Pair
from spells.printing.pasted import Partings, Pasted
from spells.printing.printers import SpellPrinter

# The box that holds each fact of the spell's page. Any other fact opens the Quantification box.
BOXES = {key.capitalize(): key for key in LABELS} | {labels.ASSOCIATED_SKILLS: "skills"}
IN_BADGE = ("Level", "Unity")
PASSAGES = ("Clean", "Critical", "Fumble", "Quantification")


class Printer(SpellPrinter[CosmosText]):
    system = "cosmos"
    accent = "#0b6580"
    page_each = True

    def tint(self, text: CosmosText | None) -> Tint:
        return TINTS.get(tint_name(text.color if text else "")) or super().tint(text)

    def bands(self, text: CosmosText | None) -> Sequence[Band]:
        boxes = _boxes(text, self.parts(text)) if text else {}
        return [
            [[Blank(box.label, boxes.get(box.key, ""), box.lines) for box in column] for column in band]
            for band in BANDS
        ]

    def badge(self, text: CosmosText) -> str:
        return f"Level {text.level} · Unity {text.unity}"

    def facts(self, text: CosmosText) -> Sequence[Pair]:
        return [(label, words) for label, words in KIND.facts(text) if label not in (*IN_BADGE, *PASSAGES)]

    def passages(self, text: CosmosText) -> Sequence[Pair]:
        facts = dict(KIND.facts(text))
        return [("", text.description), *((label, facts[label]) for label in PASSAGES)]

    def plain_text(self, text: CosmosText | None, heading: str) -> str:
        if text is None:
            return writer.write(heading, None)
        return spell.write(heading, text, afterword="\n".join(_beyond_the_lines(text)))

    def read(self, pasted: str, partings: Partings | None = None) -> Pasted:
        return spell.read(pasted, partings)


def _boxes(text: CosmosText, parts: str) -> dict[str, str]:
    """Returns what each box of the printed form holds. Unity is a bare number, as on the paper form."""
    facts = KIND.facts(text)
    boxes = text.lines() | {BOXES[label]: words for label, words in facts if label in BOXES}
    boxes["unity"] = str(text.unity)
    sections = (_unboxed(facts), parts and f"{wording.LABEL}:\n{parts}", text.quantification)
    boxes["quantification"] = "\n".join(filter(None, sections))
    return boxes


def _unboxed(facts: Sequence[Pair]) -> str:
    placed = (*BOXES, wording.LABEL)
    return " ".join(f"{label}: {words}." for label, words in facts if words and label not in placed)


def _beyond_the_lines(text: CosmosText) -> list[str]:
    """Returns what the spell's page says beyond the form's lines. Adding it to them would change them when pasted."""
    facts, lines = KIND.facts(text), text.lines()
    added = [_unboxed(facts)]
    for label, words in facts:
        boxed = label in BOXES and label not in IN_BADGE
        if boxed and (more := words.removeprefix(lines[BOXES[label]]).strip()):
            added.append(f"{label}. {more}")
    return added
