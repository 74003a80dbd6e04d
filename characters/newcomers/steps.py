"""The forms that the guided character is made of. Each sees the choices of the steps before it."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign import text
from campaign.web.forms import Stepper
from campaign.web.wording import PlainForm
from characters.engine.world import World
from rulebook import limits, words
from rulebook.table import Table
from spells import entries, writing
from spells.entries import Entry

Choices = Mapping[str, Any]
MOST_SPELLS = 100


class Step(PlainForm):
    """One short page. Once it is valid, its `cleaned_data` is added to the choices."""

    title = ""
    lead = ""
    roll_label = ""
    """The button that fills the fields by `roll`, if chance can."""
    layout = "characters/sheets/_fields.html"
    layout_class = "step-fields"

    def __init__(self, data: Any, *, world: World, system: str, choices: Choices) -> None:
        super().__init__(data)
        self.world, self.system, self.choices = world, system, choices
        self.options = world.options(system)
        self.arrange()

    def arrange(self) -> None:
        """Fits the fields to the campaign and to the earlier choices."""

    def roll(self, table: Table) -> Mapping[str, object]:
        """Returns a value from the dice or the deck for each field."""
        return {}


def score(label: str, help_text: str, initial: int, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        help_text=help_text,
        initial=initial,
        min_value=least,
        max_value=limits.AMOUNT,
        widget=Stepper,
    )


class SpellsStep(Step):
    """Ticking spells. A tick is passed over if its spell has gone, or is above the level that is now chosen."""

    title = "Spells"
    layout = "characters/newcomers/_spells.html"

    def highest_level(self) -> int:
        raise NotImplementedError

    def allows(self, entry: Entry) -> bool:
        return True

    def remark(self, entry: Entry) -> str:
        """Returns what a newcomer should know of a spell, beside its tagline."""
        return ""

    def arrange(self) -> None:
        self.fields["spells"] = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
        listed = writing.listed(self.world.campaign.pk, self.system)
        within_reach = listed.filter(secret=False, level__lte=self.highest_level()).order_by("pk")
        oldest = entries.read(within_reach[: MOST_SPELLS + 1])
        self.cut_short = len(oldest) > MOST_SPELLS
        allowed = filter(self.allows, oldest[:MOST_SPELLS])
        self.offered = sorted(allowed, key=lambda entry: (entry.spell.level, bytes(entry.spell.sort_key)))

    def clean_spells(self) -> list[Entry]:
        return [entry for entry in self.offered if entry.key in (self.cleaned_data["spells"] or ())]

    def clean(self) -> dict[str, Any]:
        return {**self.cleaned_data, "spells_on_offer": bool(self.offered)}

    def dropped(self) -> str:
        """Returns the names of the ticked spells that are passed over, apart from any that is secret or gone."""
        keys = set(self["spells"].value() or ()) - {entry.key for entry in self.offered}
        listed = writing.listed(self.world.campaign.pk, self.system)
        found = entries.read(listed.filter(secret=False, key__in=keys).order_by("pk")) if keys else []
        return words.listed(entry.name for entry in found)

    def rows(self) -> list[dict[str, Any]]:
        ticked = self["spells"].value() or ()
        return [
            {
                "entry": entry,
                "level": entry.spell.level,
                "ticked": entry.key in ticked,
                "remark": self.remark(entry),
            }
            for entry in self.offered
        ]


class NameStep(Step):
    """The last step of every game."""

    title = "Name"
    name = forms.CharField(label="What are they called?", max_length=limits.NAME, required=False)

    def clean_name(self) -> str:
        if name := text.one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give them a name.")
