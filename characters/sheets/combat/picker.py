"""The target picker of every panel that aims, which `_targets.html` draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django import forms

from characters.models import Character

# With more characters than FEW, the unlikely ones are folded, and so are the likely ones after MOST_SHOWN.
FEW, MOST_SHOWN = 6, 9


class Chip(NamedTuple):
    """One choice, which sends `value` in the form's `field`."""

    field: str
    value: str
    label: str
    character: Character | None = None
    likely: bool = False


@dataclass(frozen=True)
class Picker:
    """`others` are choices that name no one, such as "A thing". `follow_ups` are fields about the choice made."""

    form: forms.BaseForm
    chips: Sequence[Chip]
    others: Sequence[Chip] = ()
    follow_ups: Sequence[str] = ()
    limit: str = ""
    single: bool = False
    keeps_first_picks: bool = False
    """Whether a target that is picked by hand joins those that it starts with, instead of replacing them."""

    def shown(self) -> list[Chip]:
        """Returns the chips that need no tap to see. Those that are picked always are, and come first."""
        every = [*self.chips, *self.others]
        if len(self.chips) <= FEW:
            return every
        picked = self.picked()
        likely = [chip for chip in every if chip.likely] or self.chips
        unpicked = [chip for chip in likely if chip not in picked]
        return picked + unpicked[: max(0, MOST_SHOWN - len(picked))]

    def folded(self) -> list[Chip]:
        shown = self.shown()
        return [chip for chip in (*self.chips, *self.others) if chip not in shown]

    def picked(self) -> list[Chip]:
        return [chip for chip in (*self.chips, *self.others) if chip.value in self._values(chip.field)]

    def resisting(self) -> set[str]:
        return self._values("resisting")

    def fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.follow_ups]

    def errors(self) -> list[str]:
        for name in ("who", "named", "resisting", "aim"):
            if self.form.has_error(name, "invalid_choice"):
                return ["That target is no longer there. Pick again."]
            if self.form.has_error(name):
                return [str(error) for error in self.form.errors[name]]
        return []

    def _values(self, field: str) -> set[str]:
        value = self.form[field].value()
        if isinstance(value, list | tuple):
            return set(map(str, value))
        return {"on" if value is True else str(value)}
