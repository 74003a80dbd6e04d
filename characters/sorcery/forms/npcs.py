"""The form for a new NPC's sheet."""

import re
from typing import Any

from django import forms

from campaign.text import folded
from characters.engine.npc_forms import NpcSheetForm, take, tidied
from characters.sorcery.forms.sheets import VeteranForm

LABELS = {"hp_max": "HP", "pp_max": "PP", "resolve": "Resolve", "level": "Sorcery"}
_LABEL_FIRST = re.compile(r"\b[HP]P[ :]{1,2}[0-9]", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"\b[0-9]+ ?[HP]P\b(?![ :]{1,2}[0-9])", re.IGNORECASE)


class NpcForm(NpcSheetForm, VeteranForm):
    first = tuple(LABELS)
    spell_system = "sorcery"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in LABELS.items():
            field = self.fields[name]
            field.label, field.widget = label, forms.NumberInput()

    @classmethod
    def read_line(cls, line: str) -> dict[str, str] | None:
        """Reads `Goblin shaman HP 8, PP 6, Sorcery 2, Minor Blast`. HP and PP can also follow their numbers."""
        numbers_first = _NUMBER_FIRST.search(line)
        if not (numbers_first or _LABEL_FIRST.search(line)):
            return None
        fields, rest = {}, line
        for field, label in LABELS.items():
            follows = label in ("HP", "PP") and numbers_first
            value, rest = take(f"([0-9]+) ?{label}" if follows else f"{label}[ :]{{1,2}}([0-9]+)", rest)
            if value:
                fields[field] = value
        name, *spells = re.split("[,;]", tidied(rest))
        spells = [tidied(each.strip(" )")) for each in spells]
        return fields | {"name": tidied(name), "spells": "\n".join(filter(None, spells))}

    def body_data(self) -> dict[str, Any]:
        data = super().body_data()
        typed = {folded(each["name"]) for each in data["spells"]}
        picked = [{"name": name} for name in self.cleaned_data["picked"] if folded(name) not in typed]
        return data | {"spells": [*data["spells"], *picked]}
