"""The form for a new NPC's sheet."""

import re
from typing import Any

from django import forms

from campaign.text import folded
from characters.cosmos.forms.sheets import VeteranForm
from characters.cosmos.schemas import PaperSpell
from characters.engine.npc_forms import NpcSheetForm, take, tidied
from rulebook.cosmos.scores import split_at_profile

NUMBERS = {"for_max": r"FOR[ :=-]{1,3}([0-9]+|[A-F])", "magic": r"MAGIC[ :=+-]{1,3}([0-9]+)"}
# What Traveller's books print beside a profile, and a sheet has no place for.
PASSED_OVER = (r"aged?:? ?([0-9]+)", r"([0-9]+) terms?", r"Cr\.? ?([0-9][0-9,]*)", r"(skills:)")
# Five or seven scores before a skill are a slip for the profile's field to refuse, and no part of a name.
MISCOUNTED = re.compile(r"(.*?)\b([0-9][0-9A-F]{4}(?:[0-9A-F]{2})?)\b(.*[a-z][-–][0-9].*)", re.IGNORECASE)


class NpcForm(NpcSheetForm, VeteranForm):
    first = ("profile", "for_max", "magic", "skills")
    spell_system = "cosmos"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        magic = self.fields["magic"]
        magic.initial, magic.widget = None, forms.NumberInput({"placeholder": "None"})
        self.fields["skills"].widget = forms.TextInput({"placeholder": "Blade-1, Brawling-2"})
        for name in self.first:
            self.fields[name].help_text = ""

    @classmethod
    def read_line(cls, line: str) -> dict[str, str] | None:
        """Reads `Dock thug 978654 Blade-1, Brawling-2`, with any FOR and MAGIC."""
        slip = MISCOUNTED.fullmatch(line)
        parts = split_at_profile(line) or (slip.groups() if slip else None)
        if parts is None:
            return None
        name, profile, rest = parts
        fields = {"name": tidied(name), "profile": profile}
        for field, pattern in NUMBERS.items():
            value, rest = take(pattern, rest)
            if value:
                fields[field] = value
        for pattern in PASSED_OVER:
            _, rest = take(pattern, rest)
        return fields | {"skills": tidied(rest.lstrip(") "))}

    def body_data(self) -> dict[str, Any]:
        data = super().body_data()
        typed = {folded(each.name) for each in data["spells"]}
        picked = (name for name in self.cleaned_data["picked"] if folded(name) not in typed)
        data["spells"] += [PaperSpell(name=name, standing="ready") for name in picked]
        if data["spells"] and data["magic"] is None:
            data["magic"] = 1  # Only a medium can cast them.
        return data
