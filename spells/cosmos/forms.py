"""The spell editor: the canonical form, with the nested parts of a spell's text laid out flat."""

from collections.abc import Mapping
from contextlib import suppress
from textwrap import shorten
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.errors import refusals_as
from campaign.text import folded
from campaign.web.forms import BodyForm
from rulebook.cosmos import labels, reference
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.scores import read_skills, skill_list
from rulebook.parts.stats import SKILL
from rulebook.refusal import Refusal
from spells.cosmos import schools
from spells.cosmos.text import EFFECT_LABELS, OUTCOMES, Changes, CosmosText, FumbleRow, levels_of, skills_of
from spells.parts.forms import PartTerms
from spells.parts.section import SpellForm

ROWS = range(6)
EFFECT_NUMBERS = ("dice", "period", "grams", "kilograms")
# Left empty, these follow the effect and the level.
GUIDED_NUMBERS = (*EFFECT_NUMBERS, "duration_step")
GUIDED = (*GUIDED_NUMBERS, "resisted", "radius", "permanent")
NUMBERS = ("resisted", *EFFECT_NUMBERS)
MISHAPS_WITH_AN_AMOUNT = ("backfire", "feed")
# The field that an effect must use for each of these changes to matter. The other changes always matter.
CHANGE_NEEDS = {
    "top_dice": "dice",
    "dice_times": "dice",
    "bonus": "dice",
    "bonus_per_power": "dice",
    "unresisted": "resisted",
    "detail": "detail",
    "elements": "elements",
    "steering": "steering",
}


def fields_used(effect: str) -> tuple[str, ...]:
    kind = KINDS[effect]
    return (*kind.fields, "resisted") if kind.aimed else kind.fields


def _by_level(effect: str, level: int) -> dict[str, Any]:
    """Returns what each guided number is when it is left empty."""
    suggested = KINDS[effect].usual_numbers(level) if effect in KINDS else {}
    return {name: suggested.get(name, CosmosText.model_fields[name].default) for name in GUIDED}


def _yes_no_or_usual(label: str, usual: str) -> forms.TypedChoiceField:
    """Returns a switch that follows the spell's effect until it is set."""
    return forms.TypedChoiceField(
        label=label,
        choices=[("", usual), ("True", "Yes"), ("False", "No")],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
    )


class SkillsField(forms.CharField):
    """Skills as Traveller writes them, cleaned to a mapping of levels.

    If reading them took a guess, the form comes back with that reading in the field, to be checked and sent again.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, help_text="Such as Physics-1, Admin 2, Vacc Suit-0.", **kwargs)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return skill_list(skills_of(value))
        with suppress(Refusal):
            skills, guessed = read_skills(value or "")
            if guessed:
                return skill_list(skills)
        return value

    def clean(self, value: Any) -> dict[str, int]:
        with refusals_as(forms.ValidationError):
            skills, guessed = read_skills(super().clean(value))
        if guessed:
            typed = shorten(value, 200, placeholder=" …")
            raise forms.ValidationError(f"This is how “{typed}” was read. Check it, and save again.")
        return levels_of(skills)


class EffectSelect(forms.Select):
    """Lists on each option the fields that its effect uses, so that the stylesheet can hide the others."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-uses"] = " ".join(fields_used(value))
        return option


class Suggesting(forms.TextInput):
    """Free text that offers `suggestions` as it is typed."""

    suggestions: tuple[str, ...] = ()

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-list"}, renderer)
        options = format_html_join("", '<option value="{}"></option>', ((each,) for each in self.suggestions))
        return format_html('{}<datalist id="{}-list">{}</datalist>', box, name, options)


class SchoolField(forms.CharField):
    """A school's name, which can be anything. One from the campaign's list brings its color."""

    widget = Suggesting

    def __init__(self, campaign_id: int) -> None:
        super().__init__(required=False)
        listed = dict(schools.of_campaign(campaign_id).values_list("name", "color"))
        self.widget.suggestions = tuple(listed)
        self.colors = {folded(name): color for name, color in listed.items()}

    def color_of(self, name: str) -> str:
        return self.colors.get(folded(name), "")


class CosmosForm(SpellForm):
    body_type = CosmosText
    skills = SkillsField(label=labels.ASSOCIATED_SKILLS)
    resisted = _yes_no_or_usual("Does FOR resist it?", "As usual for the effect")
    radius = _yes_no_or_usual("Is the range a radius?", "Only if it is a shield")
    permanent = _yes_no_or_usual("Is it permanent?", "Only if it is a creation")
    guide = reference.GUIDE_CHART
    part_terms = PartTerms(
        stats=("str", "dex", "end", "int", "edu", "soc", "for", "cast", SKILL),
        repeats="Each round",
        scales="For each point of power",
        note="The spell’s rounds and its power are under “Range, power and duration”.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["school"] = self._school = SchoolField(self.member.campaign_id)
        self.fields["effect"].widget = EffectSelect(choices=list(EFFECT_LABELS.items()))
        self.takes_schools_color = "color" not in self.initial
        if self.takes_schools_color:
            self.fields["color"].widget.attrs["placeholder"] = "The school’s"
        self.fields["dice"].help_text = "Such as 2D or 2D+3. For a shield, a number per point of power."
        for name in GUIDED_NUMBERS:
            self.fields[name].required, self.fields[name].initial = False, None
            self.fields[name].widget.attrs["placeholder"] = "usual" if name == "duration_step" else "by level"
        for outcome in OUTCOMES:
            self._add(outcome, BodyForm(body_type=Changes))
        for row in ROWS:
            part = BodyForm(body_type=FumbleRow)
            kind: Any = part.fields["kind"]
            kind.choices, kind.initial = [("", "No row"), *kind.choices], ""
            self._add(f"row{row}", part)

    def _add(self, prefix: str, part: BodyForm) -> None:
        for name, field in part.fields.items():
            field.required = False
            self.fields[f"{prefix}_{name}"] = field

    def _gather(self, prefix: str, names: Mapping[str, Any]) -> dict[str, Any]:
        typed = {name: self.cleaned_data[f"{prefix}_{name}"] for name in names}
        return {name: field.default if typed[name] is None else typed[name] for name, field in names.items()}

    @classmethod
    def typed(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        parts = {outcome: data.get(f"{outcome}_changes", {}) for outcome in OUTCOMES}
        parts |= {f"row{place}": row for place, row in enumerate(data.get("fumble_table", ()))}
        flat = {f"{prefix}_{name}": value for prefix, part in parts.items() for name, value in part.items()}
        # A number that the effect has no need of, and that nobody set, opens empty, ready for another effect.
        needed = KINDS[data.get("effect", "narrative")].usual_numbers(1)
        defaults = {name: CosmosText.model_fields[name].default for name in EFFECT_NUMBERS}
        unset = [name for name, value in defaults.items() if name not in needed and data.get(name) == value]
        return {**data, **flat, **dict.fromkeys(unset)}

    def unused(self, values: Mapping[str, Any]) -> list[str]:
        needs = {name: name for name in NUMBERS}
        for outcome in OUTCOMES:
            needs |= {f"{outcome}_{name}": needed for name, needed in CHANGE_NEEDS.items()}
        effect = values.get("effect", "")
        used = fields_used(effect) if effect in KINDS else needs.values()
        hidden = [name for name, needed in needs.items() if needed not in used]
        plain_rows = [row for row in ROWS if values.get(f"row{row}_kind") not in MISHAPS_WITH_AN_AMOUNT]
        return hidden + [f"row{row}_amount" for row in plain_rows]

    def body_data(self) -> dict[str, Any]:
        data = super().body_data()
        for name, usual in _by_level(data["effect"], data["level"]).items():
            if data[name] is None:
                data[name] = usual
        if self.takes_schools_color:
            data["color"] = data["color"] or self._school.color_of(data["school"])
        for outcome in OUTCOMES:
            data[f"{outcome}_changes"] = self._gather(outcome, Changes.model_fields)
        used = [row for row in ROWS if self.cleaned_data[f"row{row}_kind"]]
        for row in ROWS:
            if row not in used and self.cleaned_data[f"row{row}_text"]:
                raise forms.ValidationError({f"row{row}_text": "Pick this row’s result, or clear its words."})
        return data | {"fumble_table": [self._gather(f"row{row}", FumbleRow.model_fields) for row in used]}

    def numbers(self) -> list[forms.BoundField]:
        return [self[name] for name in NUMBERS]

    @cached_property
    def changes(self) -> dict[str, list[tuple[str, forms.BoundField]]]:
        """Each outcome's fields, each after the field that an effect must use for it to be shown."""
        names = Changes.model_fields
        return {
            outcome: [(CHANGE_NEEDS.get(name, ""), self[f"{outcome}_{name}"]) for name in names]
            for outcome in OUTCOMES
        }

    def rows(self) -> list[dict[str, forms.BoundField]]:
        return [{name: self[f"row{row}_{name}"] for name in FumbleRow.model_fields} for row in ROWS]

    @cached_property
    def nested(self) -> dict[str, list[Any]]:
        """What each outcome's changes show, and the fumble rows. They are most of the fields, and seldom set."""
        groups = {outcome: [field for _, field in changes] for outcome, changes in self.changes.items()}
        groups["rows"] = [field for row in self.rows() for field in row.values()]
        return {name: [(each.value(), *each.errors) for each in fields] for name, fields in groups.items()}

    def faults(self) -> list[str]:
        """Every error in one list, since some fields are folded away."""
        places = {f"{outcome}_": f"{outcome.capitalize()} cast, " for outcome in OUTCOMES}
        places |= {f"row{row}_": f"Fumble row {row + 1}, " for row in ROWS}
        faults = []
        for name, errors in self.errors.items():
            if name in self.fields:
                place = next((words for start, words in places.items() if name.startswith(start)), "")
                faults += [f"{place}{self.fields[name].label}: {error}" for error in errors]
            else:
                faults += [str(error).removeprefix("fumble_table: ") for error in errors]
        return faults
