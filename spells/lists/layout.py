"""A system's columns: one for each field of its spell text, and whatever `spells.<system>.columns` adds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from campaign.errors import BadInput
from campaign.models import Campaign
from spells.kinds import SpellText
from spells.lists import cells
from spells.lists.formats import Flag, Format, format_of

NAME, SECRET = "name", "secret"
_ASIDE = re.compile(r"\((?:y/n|yes/no|optional|required)\)", re.IGNORECASE)


@dataclass(frozen=True)
class Habits:
    """How people write one field, beyond what its name, title and type already tell."""

    headings: tuple[str, ...] = ()
    units: cells.Units = field(default_factory=dict)
    wordings: Mapping[str, str] = field(default_factory=dict)
    format: Format | None = None
    phrase: Callable[[str], Mapping[str, str] | None] | None = None
    """Splits a cell that speaks for several fields, such as “3 turns”, into a cell for each."""
    caution: Callable[[set[str]], str] | None = None
    """A warning about the column, given all the fields that the file has."""


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    format: Format
    habits: Habits = field(default_factory=Habits)
    default: Any = None


SHARED = {
    NAME: Habits(("spell", "spells", "title", "name of spell")),
    "description": Habits(("desc", "text", "details", "summary", "description of spell", "rules text")),
}


class Layout:
    def __init__(self, text: type[SpellText], habits: Mapping[str, Habits]) -> None:
        self.text = text
        # The description is long, so it goes after the numbers.
        names = sorted(text.model_fields, key=lambda name: name == "description")
        self.columns = {name: self._column(name, habits.get(name) or SHARED.get(name)) for name in names}
        self.columns[SECRET] = Column(SECRET, "Secret", Flag(), Habits(("gm only",)), False)
        columns = self.columns.values()
        self._headings = {
            **{cells.key(other): (each.name, False) for each in columns for other in each.habits.headings},
            **{cells.key(each.title): (each.name, True) for each in columns},
            **{cells.key(each.name): (each.name, True) for each in columns},
        }

    def match(self, heading: object) -> tuple[str, bool] | None:
        """Returns the field that a heading means, and whether the heading is that field's own name."""
        key = cells.key(_ASIDE.sub("", str(heading)[:200]))
        return self._headings.get(key) or self._headings.get(key.removeprefix("spell"))

    def _column(self, name: str, habits: Habits | None) -> Column:
        info, habits = self.text.model_fields[name], habits or Habits()
        format = habits.format or format_of(info, habits.units, habits.wordings)
        return Column(name, info.title or name.replace("_", " ").capitalize(), format, habits, info.default)


def has_lists(system: str) -> bool:
    return find_spec(f"spells.{system}.columns") is not None


def layout_of(campaign: Campaign, system: str) -> Layout:
    if not has_lists(system):
        raise BadInput(f"{campaign.games[system]} has no spell lists to import or export.", "no-lists")
    layout: Layout = import_module(f"spells.{system}.columns").LAYOUT
    return layout
