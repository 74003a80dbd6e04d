"""The forms of Sorcery's sheet and of its smaller panels."""

from typing import Any

from django import forms
from django.utils.functional import cached_property

from characters.forms import ActionForm, Chips, ManyChips, WorldForm
from characters.models import Character
from characters.sorcery.store import SHEETS
from characters.world import World
from rulebook.sorcery import gimmicks, metamagic, spellbook
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Sheet
from rulebook.sorcery.spell import TOP_LEVEL
from spells import entries
from spells.entries import Entry


def player_characters(world: World) -> list[Character]:
    return [each for each in world.party("sorcery") if each.owner_id and not each.arriving]


class NumbersForm(WorldForm):
    layout = "characters/sorcery/_numbers.html"


class CreateForm(NumbersForm):
    omit = ("pp", "hp")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        gp = self.fields["gp_total"]
        gp.label, gp.initial = "Starting GP", self.world.options("sorcery").sorcery_starting_gp


class EditForm(NumbersForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.world.member.is_gm:
            del self.fields["gp_total"]


class SheetForm(ActionForm):
    """A panel opened from something on the sheet, whose id it carries unseen."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & {"effect", "gimmick", "purchase"}:
            self.fields[name].widget = forms.HiddenInput()
        self.fit()

    def fit(self) -> None:
        """Fits the fields to the character."""

    @property
    def options(self) -> Options:
        options: Options = self.world.options("sorcery")
        return options

    @property
    def sheet(self) -> Sheet:
        assert self.character
        return self.world.state(SHEETS, self.character.key)

    @cached_property
    def entry(self) -> Entry | None:
        """The spell that the panel is for."""
        spells = entries.visible(self.world.member).filter(system="sorcery", pk=self.id_of("spell"))
        return next(iter(entries.read(spells)), None)

    def id_of(self, name: str) -> int:
        """0, which nothing has, unless the field holds an id."""
        try:
            return int(self.fields[name].clean(self.value(name)))
        except forms.ValidationError:
            return 0


class LevelForm(SheetForm):
    def fit(self) -> None:
        level = self.fields["level"]
        level.initial, level.help_text = min(self.sheet.level + 1, TOP_LEVEL), ""
        level.widget.attrs.update(min=level.initial, max=TOP_LEVEL)


class LearnForm(SheetForm):
    def fit(self) -> None:
        del self.fields["pay"]
        if self.world.member.is_gm:
            del self.fields["reason"]
        if self.entry and spellbook.fitting_picks(self.options, self.sheet, self.entry.rules):
            ways: tuple[spellbook.Pay, ...] = ("pick", "gp")
            prices = [
                (way, str(spellbook.price(self.options, self.sheet, self.entry.rules, way))) for way in ways
            ]
            choices = [(way, price[0].upper() + price[1:]) for way, price in prices]
            self.fields["pay"] = forms.ChoiceField(
                label="Pay with", choices=choices, initial="pick", widget=Chips
            )

    def heading(self) -> str:
        return f"Learn {self.entry.name}" if self.entry else ""


class MetamagicForm(SheetForm):
    omit = ("kind", "rank")

    def fit(self) -> None:
        choices = []
        if self.entry:
            sheet, spell = self.sheet, self.entry.rules
            choices = [
                (
                    f"{kind} {rank}",
                    f"{metamagic.title(kind, rank)} · {metamagic.price(sheet, spell, kind, rank)} GP",
                )
                for kind, rank in metamagic.on_offer(sheet, spell)
            ]
        self.fields["choice"] = forms.ChoiceField(
            label="What fits this spell",
            choices=choices,
            initial=choices[0][0] if choices else None,
            widget=Chips,
        )

    def body_data(self) -> dict[str, Any]:
        kind, rank = self.cleaned_data["choice"].split()
        return {**super().body_data(), "kind": kind, "rank": int(rank)}

    def heading(self) -> str:
        return f"Metamagic for {self.entry.name}" if self.entry else ""


class GimmickForm(SheetForm):
    def fit(self) -> None:
        self.gimmick = gimmicks.find(self.sheet, self.id_of("gimmick"))
        self.fields["pp"].initial = self.gimmick.pp

    def heading(self) -> str:
        return f"Use {self.gimmick.name}"


class SeveralForm(ActionForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            label="Who",
            choices=[(each.pk, each.name) for each in self.world.party("sorcery") if not each.arriving],
            initial=[each.pk for each in player_characters(self.world)],
            coerce=int,
            widget=ManyChips,
            error_messages={"required": "Pick at least one character."},
        )
        self.order_fields(["characters"])


class HitsForm(ActionForm):
    hits = forms.RegexField(r"\A[0-9]{1,18}( [0-9]{1,18})*\Z", strip=True, widget=forms.HiddenInput)

    def body_data(self) -> dict[str, Any]:
        return {**super().body_data(), "hits": [int(each) for each in self.cleaned_data["hits"].split()]}
