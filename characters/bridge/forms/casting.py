"""The casting panel: a grid of verbs and nouns, or a saved spell."""

from typing import Any

from django import forms
from django.utils.functional import cached_property

from campaign.web.responses import number
from characters.bridge.forms.base import DrawingForm
from characters.bridge.store import SHEETS
from characters.engine.forms import Chips, one_of
from characters.sheets.combat.forms import TargetsForm
from characters.sheets.combat.targets import Targets
from rulebook.bridge import labels
from rulebook.bridge.casting import may_name_needed
from rulebook.bridge.vocabulary import NEEDED, Phrase
from rulebook.parts import kinds
from spells import entries
from spells.bridge import lore
from spells.entries import Entry

MOST_SAVED = 12


class CastForm(DrawingForm, TargetsForm):
    """The casting panel. Opened on a saved spell, it has no grid."""

    omit = ("verb", "noun")
    harmful = False

    def arrange(self) -> None:
        super().arrange()
        member = self.world.member
        self.fields["description"].widget.attrs["rows"] = 2
        self.rules_aloud = may_name_needed(self.world.options(SHEETS.kind), gm=member.is_gm)
        del self.fields["needed"]
        if self.saved:
            del self.fields["far"]
            self.about = self.saved
            self._offer_targets(self.saved)
            return
        self.vocabulary = lore.vocabulary(member.campaign_id)
        choices = [(value, str(phrase)) for row in self.grid() for value, phrase in row]
        self.fields["phrase"] = forms.ChoiceField(choices=choices, initial="sense magic")
        if self.rules_aloud:
            blank = "As suggested" if member.is_gm else "Ask the GM"
            numbers = [("", blank), *((each, str(each)) for each in NEEDED)]
            self.fields["needed"] = one_of(labels.SUCCESSES_NEEDED, numbers, initial="", widget=Chips)

    def _offer_targets(self, saved: Entry) -> None:
        parts = [part for part in saved.rules.parts if part.on == "target"]
        if not parts:
            return
        self.harmful = kinds.any_harmful(parts)
        targets = Targets(self.world, self.actor, helpful=not self.harmful)
        last = [] if self.is_bound else targets.last({"spell": saved.id}, harmful=self.harmful)
        yourself = [] if self.harmful else [{"character": self.actor.pk}]
        self.offer_targets(targets.chips(), last or yourself)

    def require_choices(self) -> None:
        """Asks whom a harmful spell is for, as it would otherwise land on its caster."""
        if self.harmful and not self.body.targets:
            self.add_error(None, "Choose who this is aimed at.")

    @cached_property
    def saved(self) -> Entry | None:
        pk = number(str(self.value("spell")))
        return None if pk is None else entries.find(self.world.member, pk)

    @cached_property
    def saved_spells(self) -> list[Entry]:
        """The first few saved spells, for a player whose new spell would wait for the GM."""
        if self.rules_aloud:
            return []
        return entries.read(entries.catalogue(self.world.member, SHEETS.kind)[:MOST_SAVED])

    def grid(self) -> list[list[tuple[str, Phrase]]]:
        """Returns the phrases, with a row for each noun and a column for each verb."""
        words = self.vocabulary
        return [
            [(f"{verb.key} {noun.key}", words.phrase(verb.key, noun.key)) for verb in words.verbs]
            for noun in words.nouns
        ]

    def body_data(self) -> dict[str, Any]:
        data = super().body_data()
        if not self.saved:
            data["verb"], data["noun"] = self.cleaned_data["phrase"].split()
            if self.world.member.is_gm and data["needed"] is None:
                data["needed"] = self.vocabulary.phrase(data["verb"], data["noun"], data["far"]).suggested
        return data

    def heading(self) -> str:
        return self.saved.name if self.saved else ""
