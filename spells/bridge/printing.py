"""The Bridge Hack's saved spells on paper, in the campaign's own verbs and nouns."""

from collections.abc import Sequence
from functools import cached_property

from rulebook.bridge import reference
from rulebook.bridge.casting import successes
from rulebook.bridge.vocabulary import Vocabulary
from rulebook.reference import Chart
from spells.bridge import lore
from spells.bridge.text import BridgeText
from spells.printing.layout import Band, Blank, Pair
from spells.printing.printers import SpellPrinter


class Printer(SpellPrinter[BridgeText]):
    system = "bridge"
    accent = "#2a6a35"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return lore.read(self.campaign_id).vocabulary

    def bands(self, text: BridgeText | None) -> Sequence[Band]:
        words = {"Name": text.name, "Needs": successes(text.needed), **dict(self.facts(text))} if text else {}
        rows = (("Name", "Needs"), ("Verb", "Noun"), ("Range",))
        return [
            *([[Blank(label, words.get(label, ""))] for label in row] for row in rows),
            [[Blank("Description", text.description if text else "", 14)]],
            [[Blank("Notes", lines=8)]],
        ]

    def badge(self, text: BridgeText) -> str:
        return successes(text.needed)

    def facts(self, text: BridgeText) -> Sequence[Pair]:
        phrase = self.vocabulary.phrase(text.verb, text.noun, text.far)
        return [
            ("Verb", phrase.verb.name),
            ("Noun", phrase.noun.name),
            ("Range", "Far-Away" if text.far else "Near"),
        ]

    def handouts(self) -> Sequence[Chart]:
        known = lore.read(self.campaign_id)
        own = reference.suggestions(known.vocabulary), reference.temple_suits(known.temples.values())
        by_title = {chart.title: chart for chart in own}
        nouns = Chart(
            "What a spell acts on", ("Noun",), tuple((noun.name,) for noun in known.vocabulary.nouns)
        )
        return [*(by_title.get(chart.title, chart) for chart in super().handouts()), nouns]
