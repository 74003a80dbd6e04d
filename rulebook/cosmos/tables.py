"""The critical and fumble tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal, TypeVar

from rulebook.table import Table


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    form: bool = False
    again: bool = False


@dataclass(frozen=True)
class Critical(Row):
    times: Fraction = Fraction(1)

    def gain(self, points: int) -> int:
        return ceil(self.times * points)


@dataclass(frozen=True)
class Fumble(Row):
    drains: bool = True
    explodes: bool = False
    unconscious: Literal["", "round", "day"] = ""


CRITICALS = (
    Critical(12, 12, times=Fraction(3), form=True, again=True),
    Critical(11, 11, times=Fraction(3), form=True),
    Critical(9, 10, times=Fraction(2), form=True),
    Critical(7, 8, times=Fraction(3, 2), form=True),
    Critical(5, 6, times=Fraction(3)),
    Critical(3, 4, times=Fraction(2)),
    Critical(2, 2, times=Fraction(3, 2)),
)
FUMBLES = (
    Fumble(12, 12, drains=False),
    Fumble(10, 11),
    Fumble(8, 9, form=True),
    Fumble(6, 7, form=True, unconscious="round"),
    Fumble(4, 5, explodes=True),
    Fumble(3, 3, explodes=True, unconscious="day"),
    Fumble(2, 2, explodes=True, unconscious="day", again=True),
)

R = TypeVar("R", bound=Row)


def roll_on(table: Table, name: str, rows: Sequence[R]) -> tuple[tuple[int, ...], R]:
    def row_for(total: int) -> R:
        return next(row for row in rows if row.low <= total <= row.high)

    dice = table.roll(name, 2, by=lambda total: row_for(total).low, purpose=f"a row of the {name} table")
    return dice, row_for(sum(dice))
