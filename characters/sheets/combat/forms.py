"""The panels of saved rolls, conditions and waiting damage."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.errors import refusals_as
from campaign.web.forms import AmountOrDiceField
from campaign.web.responses import number
from campaign.web.schemas import Body
from characters.engine.forms import ActionForm, Chips, WorldForm, some_of
from characters.engine.kits import KITS
from characters.sheets.combat import schemas
from characters.sheets.combat.picker import Chip, Picker
from characters.sheets.combat.targets import Targets
from characters.sheets.effects import waiting
from rulebook import limits
from rulebook.dice import Expression

SPARE_ROWS = 2
PARTS = ("name", "dice", "damage")
DICE_BOX = {"autocapitalize": "off", "autocomplete": "off"}


class KitForm(WorldForm):
    """Armour, and a row for each saved roll with some to spare. Clearing a row removes its roll."""

    body_type: type[Body] = schemas.KitBody
    layout = "characters/sheets/combat/_kit_fields.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stem = self.add_prefix("name") if self.is_bound else "name"
        rows = sum(name.startswith(stem) for name in (self.data if self.is_bound else self.initial))
        self.count = min(rows if self.is_bound else rows + SPARE_ROWS, schemas.MOST_ROLLS)
        self.fields["armor"].required = False
        for row in range(self.count):
            examples = ("Knife", "2d8+2", "1d6") if row == rows and not self.is_bound else ("", "", "")
            name, dice, damage = ({"placeholder": each} for each in examples)
            self.fields[f"name{row}"] = forms.CharField(
                label="Roll", max_length=limits.NAME, required=False, widget=forms.TextInput(name)
            )
            self.fields[f"dice{row}"] = forms.CharField(
                label="Dice", required=False, validators=[_is_dice], widget=forms.TextInput(dice | DICE_BOX)
            )
            self.fields[f"damage{row}"] = AmountOrDiceField(
                label="Damage",
                required=False,
                validators=[_is_damage],
                widget=forms.TextInput(damage | DICE_BOX),
            )

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}{row}"] for part in PARTS] for row in range(self.count)]

    @classmethod
    def typed(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        initial = {"armor": data["armor"]}
        for row, saved in enumerate(data["saved_rolls"]):
            initial |= {f"{part}{row}": saved[part] for part in PARTS}
        return initial

    def clean(self) -> None:
        for row in range(self.count):
            name, dice, damage = (self.cleaned_data.get(f"{part}{row}") for part in PARTS)
            if name == "" and (dice or damage):
                self.add_error(f"name{row}", "Name this roll, or clear its row.")
            if name and dice == "":
                self.add_error(f"dice{row}", "Give its dice, such as 2d6+1.")
        super().clean()

    def body_data(self) -> dict[str, Any]:
        rows = [{part: self.cleaned_data[f"{part}{row}"] for part in PARTS} for row in range(self.count)]
        return {"armor": self.cleaned_data["armor"] or 0, "saved_rolls": [row for row in rows if row["name"]]}


def _is_dice(text: str) -> None:
    with refusals_as(forms.ValidationError):
        Expression.parse(text)


def _is_damage(value: int | str) -> None:
    if isinstance(value, str):
        _is_dice(value)
    elif not 0 <= value <= limits.AMOUNT:
        raise forms.ValidationError(f"Damage is 0 to {limits.AMOUNT:,}.")


class TargetsForm(ActionForm):
    """A panel whose `targets` are picked from the party and the fight, or typed. It shows its `picker` if it `aims`."""

    names = forms.CharField(
        label="Anyone else",
        required=False,
        widget=forms.TextInput({"placeholder": "Names, with commas between"}),
    )
    aims = False

    def offer_targets(self, chips: Sequence[Chip], last: Sequence[Mapping[str, Any]]) -> None:
        """Offers these chips, and starts with the `last` targets picked."""
        for name, coerce in (("who", int), ("named", str)):
            choices = [(chip.value, chip.label) for chip in chips if chip.field == name]
            self.fields[name] = some_of("Targets", choices, coerce=coerce)
        self.fields["who"].initial = [each["character"] for each in last if each.get("character")]
        self.fields["named"].initial = [each["name"] for each in last if each.get("name")]
        self.aims, self.picker = True, Picker(self, chips)

    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in super().own_fields() if field.name not in ("who", "named", "names")]

    def body_data(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if "who" not in typed or "named" not in typed:
            return super().body_data()
        names = [{"name": name} for name in (*typed["named"], *typed["names"].split(",")) if name.strip()]
        return {**super().body_data(), "targets": [{"character": pk} for pk in typed["who"]] + names}


class UseRollForm(TargetsForm):
    def arrange(self) -> None:
        saved = KITS.of(self.actor).saved_rolls
        self.saved = next((each for each in saved if each.name == self.value("name")), None)
        if self.saved:
            self.fields["name"].widget = forms.HiddenInput()
        else:
            choices = [(each.name, each.name) for each in saved]
            self.fields["name"] = forms.ChoiceField(label="Roll", choices=choices, widget=Chips)
        targets, last = Targets(self.world, self.actor), []
        if self.saved and not self.is_bound:
            last = targets.last({"name": self.saved.name}, harmful=self.saved.damage is not None)
        self.offer_targets([chip for chip in targets.chips() if chip.character != self.actor], last)

    def heading(self) -> str:
        return self.saved.name if self.saved else ""

    def lead(self) -> str:
        return self.saved.terms if self.saved else ""


class RemoveConditionForm(ActionForm):
    omit = ("turns",)


class ApplyBlowsForm(ActionForm):
    """Opened from the blows that it settles, whose ids come with spaces between."""

    blows = forms.CharField(widget=forms.HiddenInput)

    def arrange(self) -> None:
        ids = str(self.value("blows")).split()
        chosen = [each for each in waiting.blows(self.world) if str(each.blow.id) in ids]
        self.only = chosen[0] if len(chosen) == 1 else None
        if self.only and len(self.only.systems) > 1:
            games = [(name, self.world.campaign.games[name]) for name in self.only.systems]
            self.fields["system"] = forms.ChoiceField(
                label="On the sheet for", choices=games, initial=games[0][0], widget=Chips
            )
        else:
            self.drop("system")

    def heading(self) -> str:
        if not self.only:
            return ""
        armor = f", armour {self.only.armor}" if self.only.armor else ""
        return f"{self.only.blow.name} on {self.only.target.name}{armor}"

    def body_data(self) -> dict[str, Any]:
        return {**super().body_data(), "blows": [number(each) for each in self.cleaned_data["blows"].split()]}
