"""The GM's panels for time lines, which take a time in days or years."""

from typing import Any

from django import forms

from characters.cosmos.forms.base import chips
from characters.cosmos.timelines.schemas import FARTHEST
from characters.engine import timelines
from characters.engine.forms import COMMON, ActionForm, one_of, some_of
from rulebook.cosmos.timelines import PRIME
from rulebook.cosmos.units import DAYS_IN_YEAR

DAYS_IN = {"days ahead": 1, "years ahead": DAYS_IN_YEAR, "days back": -1, "years back": -DAYS_IN_YEAR}
KEEPS_TIME = "Empty keeps their time, and 0 is the present."
SOONEST = "Empty is now, or the start of a line that begins later."


class LineForm(ActionForm):
    def arrange(self) -> None:
        takes = self.body_type.model_fields
        state = timelines.known(self.world)
        lines = [(line.id, line.name) for line in state.all_lines]
        if "characters" in takes:
            preset = self.number("character")
            self.fields["characters"] = some_of("Who", self.party(), initial=[preset] if preset else [])
            self.fields["timeline"] = one_of("To the line", [("", "The one that they are on"), *lines])
        else:
            initial = PRIME if takes["timeline"].default == PRIME else lines[-1][0]
            self.fields["timeline"] = one_of("Line", lines, required=True, initial=initial)
        if "into" in takes:
            self.fields["into"] = one_of("Runs into", lines, required=True, initial=PRIME)
        if "days_ahead" in takes:
            self.drop("days_ahead")
            advice = KEEPS_TIME if "characters" in takes else SOONEST
            most = FARTHEST // DAYS_IN_YEAR
            self.fields["when"] = forms.FloatField(
                required=False, min_value=0, max_value=most, help_text=advice
            )
            self.fields["unit"] = chips(
                "Counted in", [(each, each.capitalize()) for each in DAYS_IN], "days ahead"
            )
        elif not self.is_bound:
            self.fields["name"].initial = dict(lines).get(self.number("timeline") or 0, "")
        self.order_fields(["characters", "timeline", "into", "name", "when", "unit", *COMMON])

    def body_data(self) -> dict[str, Any]:
        data, typed = super().body_data(), self.cleaned_data
        if typed.get("when") is not None:
            data["days_ahead"] = typed["when"] * DAYS_IN[typed["unit"]]
        return data
