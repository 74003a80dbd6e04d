"""The Bridge Hack's saved spells on paper, in the campaign's own verbs and nouns."""

from collections.abc import Sequence

from django.utils.functional import cached_property

from rulebook.bridge import labels, reference
from rulebook.bridge.casting import successes
from rulebook.bridge.vocabulary import Vocabulary
from rulebook.reference import Chart
from spells.bridge import lore
from spells.bridge.kind import part_facts, phrase_facts
from spells.bridge.text import BridgeText
from spells.parts import wording
from spells.printing.layout import Band, Blank, Pair
from spells.printing.printers import SpellPrinter


class Printer(SpellPrinter[BridgeText]):
    system = "bridge"
    accent = "#2a6a35"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return lore.vocabulary(self.campaign_id)

    def bands(self, text: BridgeText | None) -> Sequence[Band]:
        words = {"Name": text.name, labels.NEEDS: self.badge(text), **dict(self.facts(text))} if text else {}
        rows = (("Name", labels.NEEDS), (labels.VERB, labels.NOUN), (labels.RANGE, "Lasts"))
        return [
            *([[Blank(label, words.get(label, ""))] for label in row] for row in rows),
            [[Blank(wording.LABEL, self.parts(text), 4)]],
            [[Blank("Description", text.description if text else "", 12)]],
            [[Blank("Notes", lines=8)]],
        ]

    def badge(self, text: BridgeText) -> str:
        return successes(text.needed)

    def facts(self, text: BridgeText) -> Sequence[Pair]:
        return [*phrase_facts(self.vocabulary, text), *part_facts(text)]

    def handouts(self, options: object) -> Sequence[Chart]:
        temples = lore.read(self.campaign_id).temples.values()
        own = reference.suggestions(self.vocabulary), reference.temple_suits(temples)
        by_title = {chart.title: chart for chart in own}
        rows = tuple((noun.name,) for noun in self.vocabulary.nouns)
        nouns = Chart("What a spell acts on", (labels.NOUN,), rows)
        return [*(by_title.get(chart.title, chart) for chart in super().handouts(options)), nouns]
