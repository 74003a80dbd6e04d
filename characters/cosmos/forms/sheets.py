"""The forms for a new sheet, an edited one, and one from paper."""

import re
from collections.abc import Container
from typing import Any

from django import forms

from campaign.errors import BadInput, refusals_as
from campaign.text import folded
from characters.cosmos import sheets
from characters.cosmos.schemas import PaperSpell
from characters.engine.forms import WorldForm
from characters.engine.world import World
from characters.sheets.actions.paper_lines import LEVEL, PaperLines, Row, line, set_once
from rulebook import limits, sheet_fields, words
from rulebook.cosmos import labels, training
from rulebook.cosmos.scores import parse_score
from rulebook.cosmos.sheet import Sheet
from spells import entries
from spells.cosmos.forms import SchoolField, SkillsField

STANDINGS = {
    "ready": "Ready spells",
    "known": "Other known spells",
    "school": "Being learned from a school",
    "invention": "Being invented",
}
DETAILS = ("level 2", "1 failure")


class ScoreField(forms.CharField):
    """A number, or a letter in either case."""

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        with refusals_as(forms.ValidationError):
            return parse_score(text) if text else None


def without_magic(skills: dict[str, int], had: Container[str] = ()) -> dict[str, int]:
    """Refuses MAGIC among the skills, where it would look right and do nothing, unless the sheet `had` it there."""
    for name in skills:
        if folded(name) == "magic" and name not in had:
            raise forms.ValidationError("MAGIC is set apart from the other skills. Take it out of this list.")
    return skills


class SheetForm(WorldForm):
    layout = "characters/cosmos/_sheet_fields.html"
    for_max = ScoreField(label="FOR", initial=10, help_text="Such as 10, or A.")
    for_now = ScoreField(label=labels.FOR_NOW)
    skills = SkillsField(widget=forms.Textarea({"rows": 2}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["profile"].widget.attrs.update(autocapitalize="characters", spellcheck="false")
        self.fields["school"] = self._school = SchoolField(self.world.campaign.pk)

    def extra_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in sheet_fields.extras(Sheet)]

    def clean_skills(self) -> dict[str, int]:
        return without_magic(self.cleaned_data["skills"], self.initial.get("skills") or ())

    def body_data(self) -> dict[str, Any]:
        typed = super().body_data()
        data = {name: value for name, value in typed.items() if value is not None or name == "magic"}
        if "school" in self.changed_data:
            data["color"] = data["color"] or self._school.color_of(data["school"])
        return data


class CreateForm(SheetForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["for_now"]
        self.fields["magic"].initial = min(1, self.world.options("cosmos").cosmos_starting_magic)


class EditForm(SheetForm):
    omit = ("roll",)
    gm_only = ("magic",)


class VeteranForm(SheetForm):
    omit = ("roll",)
    notebook = forms.CharField(
        label="Undisciplined spells",
        help_text="One to a line.",
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["for_now"].required = False
        for standing, label in STANDINGS.items():
            self.fields[f"spells_{standing}"] = forms.CharField(
                label=label, required=False, widget=forms.Textarea({"rows": 2})
            )

    def spell_fields(self) -> list[forms.BoundField]:
        return [self[f"spells_{standing}"] for standing in STANDINGS]

    def body_data(self) -> dict[str, Any]:
        typed = any(field.data for field in self.spell_fields())
        catalogue = entries.names_of(entries.catalogue(self.world.member, "cosmos")) if typed else []
        lines, spells = PaperLines(_read_detail, DETAILS, catalogue, "level"), []
        for standing in STANDINGS:
            field = f"spells_{standing}"
            try:
                spells += [_paper_spell(row, standing) for row in lines.rows(self.cleaned_data[field])]
            except forms.ValidationError as error:
                raise forms.ValidationError({field: error}) from None
        return super().body_data() | {"spells": spells, "notebook": _lines(self.cleaned_data["notebook"])}


def on_paper(world: World, sheet: Sheet) -> dict[str, Any]:
    """Returns a sheet as it would be typed into `VeteranForm`."""
    spells: dict[str, list[str]] = {standing: [] for standing in STANDINGS}
    found = world.spells(record.spell for record in sheet.records)
    for record in sheet.records:
        entry = found[record.spell]
        details = [f"level {entry.rules.level}"] if entry.spell.is_draft else []
        details += [words.count(record.failures, "failure").replace(",", "")] if record.failures else []
        box = record.method if record.standing == "studying" else record.standing
        if box in spells:
            spells[box].append(line(entry.name, *details))
    return {
        **VeteranForm.typed(sheets.editable(sheet)),
        **{f"spells_{standing}": "\n".join(lines) for standing, lines in spells.items()},
        "for_now": None if sheet.for_now == sheet.for_max else sheet.for_now,
        "notebook": "\n".join(" ".join(note.text.split())[: limits.NAME] for note in sheet.notebook),
        "lost_end": sheet.wounds.endurance,
        "lost_dex": sheet.wounds.dexterity,
        "lost_str": sheet.wounds.strength,
        "training_failures": training.failures(sheet),
    }


def _lines(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.splitlines() if each.strip()]


def _read_detail(detail: str, row: Row) -> bool:
    if match := re.fullmatch(LEVEL, detail):
        set_once(row, "level", int(match[1]))
    elif match := re.fullmatch("([0-9]{1,9}) ?fail(?:ure)?s?", detail):
        set_once(row, "failures", int(match[1]))
    return match is not None


def _paper_spell(row: Row, standing: str) -> PaperSpell:
    try:
        return PaperSpell.read({**row, "standing": standing})
    except BadInput as error:
        raise forms.ValidationError(f"“{row['name'][:40]}”: {error.message}") from None
