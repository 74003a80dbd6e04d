"""What the games' appraisals of a spell share. An appraisal is advice, and forbids nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import log1p

from rulebook.averages import typical_amount
from rulebook.parts.part import Part


@dataclass(frozen=True)
class Remark:
    """Something unusual about a spell."""

    code: str
    message: str


@dataclass(frozen=True)
class Verdict:
    """The level that suits a spell, if one can be named, and the `basis` for it in a sentence or two."""

    level: int | None
    basis: str
    remarks: tuple[Remark, ...] = ()
    reasons: tuple[str, ...] = ()
    """One for each thing that the spell does, if the basis sums up several."""

    @property
    def in_full(self) -> str:
        return " ".join((*self.reasons, self.basis))


def level_remarks(level: int, suggested: int | None, source: str, leeway: int = 0) -> Iterator[Remark]:
    if suggested is not None and abs(suggested - level) > leeway:
        code = "level-too-low" if level < suggested else "level-too-high"
        yield Remark(code, f"It is level {level}, and {source} level {suggested}.")


def apart(one: float | Fraction, other: float | Fraction) -> float:
    """Returns how far two amounts differ, by their ratio: 10 m is about as far from 100 m as that is from 1 km."""
    return abs(log1p(one) - log1p(other))


def parts_apart(one: Sequence[Part], other: Sequence[Part]) -> float:
    """Returns how unlike two spells' parts are: 3 for a kind that only one has, and less for other numbers."""
    if not one and not other:
        return 0
    first, second = ({part.kind: part for part in parts} for parts in (one, other))
    pairs = [(first[kind], second[kind]) for kind in sorted(first.keys() & second.keys())]
    return 3 * len(first.keys() ^ second.keys()) + sum(
        (apart(_size(mine), _size(theirs)) + (_traits(mine) != _traits(theirs))) / 2 for mine, theirs in pairs
    )


def _size(part: Part) -> Fraction:
    return typical_amount(part.roll) + abs(part.by) + part.amount


def _traits(part: Part) -> tuple[object, ...]:
    return part.repeats, part.helpless, part.scales, part.stat, part.by < 0


def unlike(one: str, other: str) -> float:
    """Returns the share of two texts' longer words that only one of them has."""
    first, second = _longer_words(one), _longer_words(other)
    return len(first ^ second) / len(first | second) if first or second else 1


@lru_cache(maxsize=512)
def _longer_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w{4,}", text.casefold()))
