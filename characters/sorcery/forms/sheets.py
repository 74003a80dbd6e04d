"""The forms for a new sheet, an edited one, and one from paper, which has a spell or gimmick to a line."""

import re
from typing import Any

from django import forms

from characters.engine.forms import WorldForm
from characters.engine.world import World
from characters.sheets.actions.paper_lines import LEVEL, PaperLines, Row, line, quoted, set_once
from rulebook import limits, names, sheet_fields
from rulebook.sorcery import labels, levels, veteran
from rulebook.sorcery.metamagic import TERMS
from rulebook.sorcery.sheet import Sheet
from spells import entries
from spells.entries import Entry

_AMOUNT = re.compile(r"(?P<amount>[0-9]{1,9}) ?(?P<unit>gp|pp)")
_LEVEL = re.compile(LEVEL)
_METAMAGIC = re.compile(f"({'|'.join(terms.name.lower() for terms in TERMS.values())}) ?([0-9])?")
SPELL_DETAILS = ("free", "2 GP", "level 4", "2 PP", *(terms.name for terms in TERMS.values()))
GIMMICK_DETAILS = ("4 GP", "1 PP")


class NumbersForm(WorldForm):
    field_order = ["gp_total", "resolve", "pp", "pp_max", "hp", "hp_max"]


class CreateForm(NumbersForm):
    omit = ("pp", "hp")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        gp = self.fields["gp_total"]
        gp.label, gp.initial = labels.STARTING_GP, self.world.options("sorcery").sorcery_starting_gp


class EditForm(NumbersForm):
    field_order = ["pp", "pp_max", "hp", "hp_max", "gp_total", "resolve"]
    gm_only = ("gp_total",)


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
        typed = self.cleaned_data["spells"]
        catalogue = entries.names_of(entries.catalogue(self.world.member, "sorcery")) if typed else []
        return PaperLines(_read_spell, SPELL_DETAILS, catalogue, "gp").rows(typed)

    def clean_gimmicks(self) -> list[Row]:
        rows = PaperLines(_read_gimmick, GIMMICK_DETAILS, [], "gp").rows(self.cleaned_data["gimmicks"])
        for row in rows:
            if "gp" not in row:
                name = row["name"][:40]
                raise forms.ValidationError(f"Give the GP paid for “{name}”, as in “Jet Boots, 4 GP”.")
        return rows


def on_paper(world: World, sheet: Sheet) -> dict[str, Any]:
    """Returns a sheet as it would be typed into `VeteranForm`."""
    level_paid = sum(each.gp for each in sheet.bought("level"))
    spells = world.spells(dict.fromkeys(each.spell for each in sheet.purchases if each.spell))
    return {
        **sheet_fields.values(Sheet, sheet),
        "gp_total": sum(each.gp for each in sheet.awards if each.reason != veteran.SHORTFALL),
        "pp": None if sheet.pp == sheet.pp_max else sheet.pp,
        "hp": None if sheet.hp == sheet.hp_max else sheet.hp,
        "level": sheet.level,
        "level_paid": None if level_paid == levels.total_gp(sheet.level) else level_paid,
        "spells": "\n".join(_spell_line(sheet, entry) for entry in spells.values()),
        "gimmicks": "\n".join(
            line(quoted(each.name), f"{each.gp} GP", f"{each.pp} PP") for each in sheet.bought("gimmick")
        ),
    }


def _spell_line(sheet: Sheet, entry: Entry) -> str:
    details = [f"level {entry.text.gp}", f"{entry.text.pp} PP"] if entry.spell.is_draft else []
    for each in sheet.purchases:
        if each.spell == entry.key:
            details.append(each.name if each.kind != "spell" else "free" if each.pick else f"{each.gp} GP")
    return line(entry.name, *details)


def _read_spell(detail: str, row: Row) -> bool:
    if detail in ("free", "pick", "free pick"):
        set_once(row, "pay", "pick")
    elif match := _AMOUNT.fullmatch(detail):
        set_once(row, "paid" if match["unit"] == "gp" else "pp", int(match["amount"]))
    elif match := _LEVEL.fullmatch(detail):
        set_once(row, "gp", int(match[1]))
    elif match := _METAMAGIC.fullmatch(names.searchable(detail)):
        name, rank = match.groups()
        row.setdefault("metamagic", []).append({"kind": name.replace(" ", "-"), "rank": int(rank or 1)})
    else:
        return False
    return True


def _read_gimmick(detail: str, row: Row) -> bool:
    if match := _AMOUNT.fullmatch(detail):
        set_once(row, match["unit"], int(match["amount"]))
    return match is not None
