"""What Cosmos's panels share: the sheet that they are for, and pickers of ids."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms

from campaign.errors import NotFound
from characters.cosmos import reading
from characters.cosmos.store import STORE, spell_keys
from characters.forms import ActionForm, ManyChips
from rulebook.cosmos.sheet import Effect, Sheet
from spells import entries
from spells.entries import Entry

Choices = Iterable[tuple[Any, str]]


def one_of(label: str, choices: Choices, **options: Any) -> forms.Field:
    """A blank choice cleans to None."""
    options = {"coerce": int, "empty_value": None, "required": False, **options}
    return forms.TypedChoiceField(label=label, choices=list(choices), **options)


def some_of(label: str, choices: Choices, **options: Any) -> forms.Field:
    options = {"coerce": int, "required": False, "widget": ManyChips, **options}
    return forms.TypedMultipleChoiceField(label=label, choices=list(choices), **options)


class CosmosForm(ActionForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.arrange()

    def arrange(self) -> None:
        """Fits the fields to the character and to what the panel was opened on."""

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def number(self, name: str) -> int | None:
        """An id that the link or the form gave."""
        text = str(self.value(name) or self.initial.get(name))
        return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None

    @cached_property
    def sheet(self) -> Sheet:
        assert self.character
        return self.world.state(STORE, self.character.key)

    @cached_property
    def held(self) -> dict[str, Entry]:
        return self.world.spells(spell_keys(self.sheet))

    @cached_property
    def entry(self) -> Entry:
        """The spell that the panel was opened from."""
        pk = self.number("spell") or 0
        entry = next((each for each in self.held.values() if each.id == pk), None)
        entry = entry or entries.find(self.world.member, pk)
        if entry.spell.system != reading.SYSTEM:
            raise NotFound("spell")
        return entry

    @cached_property
    def running(self) -> Effect:
        """The running spell that the panel was opened from."""
        self.fields["effect"].widget = forms.HiddenInput()
        for effect in self.sheet.effects:
            if effect.id == self.number("effect"):
                return effect
        raise NotFound("running spell")

    def known_spells(self) -> Choices:
        return [
            (self.held[key].id, f"{self.held[key].name} (level {self.held[key].rules.level})")
            for key in self.sheet.known
        ]

    def party(self, system: str = "") -> Choices:
        return [(each.pk, each.name) for each in self.world.party(system) if not each.arriving]

    def players(self) -> list[int]:
        return [each.pk for each in self.world.party(reading.SYSTEM) if each.owner_id and not each.arriving]
