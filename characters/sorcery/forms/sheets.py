"""The forms for a new sheet, an edited one, and one from paper, which has a spell or gimmick to a line."""

import re
from collections.abc import Callable
from typing import Any

from django import forms

from characters.engine.forms import WorldForm
from rulebook import limits
from rulebook.sorcery import labels
from rulebook.sorcery.metamagic import TERMS

_AMOUNT = re.compile(r"(?P<amount>[0-9]{1,9}) ?(?P<unit>gp|pp)")
_LEVEL = re.compile(r"level ?([0-9]{1,9})")
_METAMAGIC = re.compile(f"({'|'.join(terms.name.lower() for terms in TERMS.values())}) ?([0-9])?")
Row = dict[str, Any]


class NumbersForm(WorldForm):
    layout = "characters/sorcery/_numbers.html"


class CreateForm(NumbersForm):
    omit = ("pp", "hp")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        gp = self.fields["gp_total"]
        gp.label, gp.initial = labels.STARTING_GP, self.world.options("sorcery").sorcery_starting_gp


class EditForm(NumbersForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.world.member.is_gm:
            del self.fields["gp_total"]
        self.order_fields(["pp", "pp_max", "hp", "hp_max"])


class VeteranForm(NumbersForm):
    spells = forms.CharField(
        required=False,
        max_length=limits.TEXT,
        widget=forms.Textarea(
            {"rows": 5, "placeholder": "Anime Leap, free, Affect Others\nStar Kick, level 4, 2 PP"}
        ),
        help_text="One to a line. After commas, add “free” or the GP paid, and any metamagic, such as "
        "“Area Boost 2”. For a spell that isn’t in the catalogue, add its level and PP.",
    )
    gimmicks = forms.CharField(
        label="Ordinary gimmicks",
        required=False,
        max_length=limits.TEXT,
        widget=forms.Textarea({"rows": 3, "placeholder": "Jet Boots, 4 GP, 1 PP"}),
        help_text="One to a line, with the GP paid and any PP to use it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in (self.fields["pp"], self.fields["hp"]):
            field.required, field.initial, field.help_text = False, None, "Blank for full."

    def body_data(self) -> dict[str, Any]:
        return {name: value for name, value in super().body_data().items() if value is not None}

    def clean_spells(self) -> list[Row]:
        return _rows(self.cleaned_data["spells"], _read_spell)

    def clean_gimmicks(self) -> list[Row]:
        rows = _rows(self.cleaned_data["gimmicks"], _read_gimmick)
        for row in rows:
            if "gp" not in row:
                name = row["name"][:40]
                raise forms.ValidationError(f"Give the GP paid for “{name}”, as in “Jet Boots, 4 GP”.")
        return rows


def _read_spell(detail: str, row: Row) -> bool:
    if detail in ("free", "pick", "free pick"):
        _set(row, "pay", "pick")
    elif match := _AMOUNT.fullmatch(detail):
        _set(row, "paid" if match["unit"] == "gp" else "pp", int(match["amount"]))
    elif match := _LEVEL.fullmatch(detail):
        _set(row, "gp", int(match[1]))
    elif match := _METAMAGIC.fullmatch(detail):
        name, rank = match.groups()
        row.setdefault("metamagic", []).append({"kind": name.replace(" ", "-"), "rank": int(rank or 1)})
    else:
        return False
    return True


def _read_gimmick(detail: str, row: Row) -> bool:
    if match := _AMOUNT.fullmatch(detail):
        _set(row, match["unit"], int(match["amount"]))
    return match is not None


def _set(row: Row, name: str, value: object) -> None:
    if row.setdefault(name, value) != value:
        raise forms.ValidationError(f"One line gives both {row[name]} and {value} for the same thing.")


def _rows(text: str, read: Callable[[str, Row], bool]) -> list[Row]:
    """Returns a row for each line, taking details off its end while `read` knows them. The rest is the name."""
    rows = []
    for line in filter(None, (line.strip(" \t,") for line in text.splitlines())):
        row: Row = {}
        parts = line.split(",")
        while len(parts) > 1 and read(" ".join(parts[-1].lower().split()), row):
            parts.pop()
        rows.append({"name": ",".join(parts), **row})
    return rows
