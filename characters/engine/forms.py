"""The forms that know which world, and which character, they are for."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.web import responses
from campaign.web.forms import AmountOrDiceField, BodyForm
from characters.engine.faces import Named, with_portrait
from characters.engine.world import World
from characters.models import Character

COMMON = ("by_hand", "secret", "overrule")
# The ids that say what a panel was opened from.
OPENED_FROM = ("spell", "effect", "gimmick", "purchase", "notebook", "blast")
Choices = Iterable[tuple[Any, str]]


class Chips(forms.Widget):
    """A few choices as large buttons, for a `ChoiceField`."""

    use_fieldset = True
    input_type = "radio"
    choices: Any = ()

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        values = value if isinstance(value, list | tuple) else [value]
        checked = {str(each): " checked" for each in values}
        chips = format_html_join(
            "",
            '<label class="chip"><input type="{}" name="{}" value="{}"{}>{}</label>',
            (
                (self.input_type, name, key, checked.get(str(key), ""), with_portrait(label))
                for key, label in self.choices
            ),
        )
        return format_html('<div class="chips">{}</div>', chips)

    def id_for_label(self, id_: str) -> str:
        return ""


class ManyChips(Chips):
    """The same for a `MultipleChoiceField`."""

    input_type = "checkbox"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name)


def one_of(label: str, choices: Choices, **options: Any) -> forms.Field:
    """Returns a field that picks one id. Its blank choice cleans to None."""
    options = {"coerce": int, "empty_value": None, "required": False, **options}
    return forms.TypedChoiceField(label=label, choices=list(choices), **options)


def some_of(label: str, choices: Choices, **options: Any) -> forms.Field:
    """Returns a field that picks any number of ids."""
    options = {"coerce": int, "required": False, "widget": ManyChips, **options}
    return forms.TypedMultipleChoiceField(label=label, choices=list(choices), **options)


class WorldForm(BodyForm):
    """A form with a `world`. Its `character` is None for one still to be made, and for a campaign's action."""

    layout = "characters/sheets/_fields.html"
    """The template that lays out `form`, without its errors that belong to no field."""
    layout_class = "fields"
    """The class that the usual `layout` puts around the fields."""
    gm_only: tuple[str, ...] = ()
    """The fields that a player's form lacks."""

    def __init__(self, *args: Any, world: World, character: Character | None = None, **kwargs: Any) -> None:
        self.world = world
        self.character = character
        super().__init__(*args, **kwargs)
        self.order_fields(self.field_order)  # Django did so before the body's fields were added.
        if not world.member.is_gm:
            self.drop(*self.gm_only)

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)


class ActionForm(WorldForm):
    """An action's panel. A link presets fields through its query string, and a button through its POST.

    A field that the request leaves out altogether takes its default. The id of what it was opened from is hidden.
    """

    def __init__(self, *args: Any, drawn: bool = True, **kwargs: Any) -> None:
        self.drawn = drawn
        """If not, it is only for a price, and need offer no more than what was chosen."""
        super().__init__(*args, **kwargs)
        for name in OPENED_FROM:
            if name in self.fields and name not in self.declared_fields:
                self.fields[name].widget = forms.HiddenInput()
        if not self.world.member.is_gm:
            del self.fields["secret"], self.fields["overrule"]
        self.fields["by_hand"].initial = self.world.member.real_dice
        if not self.world.member.may_enter_rolls:
            del self.fields["by_hand"]
        self.arrange()

    def arrange(self) -> None:
        """Fits the fields to the character and to what the panel was opened on."""

    def require_choices(self) -> None:
        """Adds an error for each choice that the action needs, though its price can be shown without."""

    @property
    def actor(self) -> Character:
        if self.character is None:
            raise TypeError("A campaign’s action has no actor.")
        return self.character

    def party(self, system: str = "") -> Choices:
        return [(each.pk, Named.of(each)) for each in self.world.approved(system)]

    def players(self, system: str) -> list[int]:
        return [each.pk for each in self.world.player_characters(system)]

    def full_clean(self) -> None:
        """Gives the fields that the request left out their defaults, and then validates."""
        if self.is_bound:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            for name, field in self.fields.items():
                ticked = isinstance(field, forms.BooleanField | forms.MultipleChoiceField)
                if name not in self.data and field.initial is not None and not ticked:
                    self.data[name] = str(field.initial)  # type: ignore[index]
        super().full_clean()

    def takes_dice(self) -> bool:
        return any(isinstance(field, AmountOrDiceField) for field in self.fields.values())

    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in COMMON]

    def value(self, name: str) -> Any:
        """Returns a field as typed or preset, for a form whose fields depend on it."""
        return self.data.get(name) if self.is_bound else self.initial.get(name)

    def number(self, name: str) -> int | None:
        """Returns an id that the form or its link gave."""
        return responses.number(str(self.value(name) or self.initial.get(name)))

    def heading(self) -> str:
        """Returns the panel's title, or "" to use the action's."""
        return ""


class AskForm(ActionForm):
    """Asking the GM for a number. The link on the sheet says which, so the player need not."""

    def arrange(self) -> None:
        kind: Any = self.fields["kind"]
        # A raise is asked for in the sheet's editor.
        kind.choices = [each for each in kind.choices if each[0] != "raise"]
        if self.initial.get("kind"):
            self.fields["kind"].widget = forms.HiddenInput()

    def heading(self) -> str:
        kind = self.initial.get("kind", "")
        kinds = dict(getattr(self.fields["kind"], "choices", ()))
        return f"Ask for {kind.upper()}" if kind in kinds else ""
