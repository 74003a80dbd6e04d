"""When the steps of a downtime run: in order, and side by side where the game lets two go together."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Literal, get_args

from rulebook.cosmos import body, units
from rulebook.cosmos.options import Options
from rulebook.cosmos.sheet import Sheet
from rulebook.cosmos.spell import Spell

Kind = Literal["ritual", "awaken", "study", "train", "skill", "magic"]
KINDS: tuple[Kind, ...] = get_args(Kind)
SIDE_BY_SIDE = ({"study", "train"}, {"skill", "magic"})

Calendar = tuple[int, ...]
"""For each of `KINDS`, how many days pass before a step of that kind can start."""


@dataclass(frozen=True)
class Task:
    """A step as the rules see it. A try needs `days`, and there are up to `tries`, or with None as many as fit.

    Each day in a school's course is a try.
    """

    kind: Kind
    days: int
    tries: int | None = 1
    spell: Spell | None = None
    instructor: int = 0


def free_from(day: int) -> Calendar:
    return (day,) * len(KINDS)


def start(calendar: Calendar, kind: Kind) -> int:
    return calendar[KINDS.index(kind)]


@lru_cache(maxsize=4_096)
def booked(calendar: Calendar, kind: Kind, until: int) -> Calendar:
    """Returns the calendar once a try of this kind has taken the days up to `until`."""
    return tuple(
        free if {kind, other} in SIDE_BY_SIDE else max(free, until)
        for other, free in zip(KINDS, calendar, strict=True)
    )


def days_unconscious(options: Options, sheet: Sheet, days: int) -> int:
    """Returns how many of a downtime's days pass before this character wakes. Part of a day costs all of it."""
    points, rate = body.healing_to_wake(sheet), options.cosmos_healing_per_day
    if sheet.dead or (points and not rate):
        return days
    healing = ceil(points / rate) if points else 0
    return min(days, max(healing, ceil(sheet.out_cold / units.DAY)))
