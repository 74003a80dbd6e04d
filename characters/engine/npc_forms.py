"""What a game's form from paper needs in order to make an NPC quickly."""

import re
from typing import Any, ClassVar

from django import forms

from characters.engine.forms import ManyChips, WorldForm
from spells import entries, sifting

MOST_MATCHES = 8


class NpcSheetForm(WorldForm):
    """A game mixes this into its `veteran_form`. A few fields come first, and the rest are folded away."""

    first: ClassVar[tuple[str, ...]] = ()
    """With none, the game's own `layout` is folded whole."""
    spell_system: ClassVar[str] = ""
    """The game whose spells can be picked by search. `body_data` adds the names in `picked` to the sheet."""

    def __init__(self, *args: Any, search: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.spell_system:
            picked = self.data.getlist(self.add_prefix("picked")) if self.is_bound else []  # type: ignore[attr-defined]
            self.matches = self._matches(search)
            names = dict.fromkeys([*picked, *self.matches])
            choices = [(name, name) for name in names]
            self.fields["picked"] = forms.MultipleChoiceField(
                choices=choices, widget=ManyChips, required=False
            )

    @classmethod
    def read_line(cls, line: str) -> dict[str, str] | None:
        """Returns a `name` and the fields that a pasted line gives, or None if it isn't one of this game's."""
        return None

    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.first]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in (*self.first, "picked")]

    def _matches(self, search: str) -> list[str]:
        if not search:
            return []
        found = entries.catalogue(self.world.member, self.spell_system, search).filter(current__isnull=False)
        return entries.names_of(found.order_by(sifting.names_first(search), "sort_key", "pk")[:MOST_MATCHES])


def take(pattern: str, text: str) -> tuple[str | None, str]:
    """Returns a pattern's one group, if it stands in a line as words of its own, and the line without the match."""
    match = re.search(rf"(?<![\w-]){pattern}(?![\w-])", text, re.IGNORECASE)
    if match is None:
        return None, text
    return match[1], f"{text[: match.start()]},{text[match.end() :]}"


def tidied(text: str) -> str:
    """Returns what is left of a line, without the commas that its gaps have left."""
    return re.sub(r"(\s*,)+", ",", text).strip(" ,;:.(|-–—")
