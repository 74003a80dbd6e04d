"""Exact odds, found by running a rule once for every way that its rolls can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise, product
from math import comb
from typing import Any, TypeVar

from rulebook.table import Table
from rulebook.tape import Answer, as_digits

T = TypeVar("T", bound=Hashable)
By = Callable[[Any], Hashable] | None
Branches = list[tuple[tuple[Any, ...], int]]


@dataclass(frozen=True)
class Odds:
    """The chance that an action `works`, and its `outcomes`, which add up to 1.

    `labels` word the outcomes for a page. `figures` are further exact values, such as an expected cost.
    `note` says what the odds assume or leave out.
    """

    works: Fraction
    outcomes: Mapping[str, Fraction]
    labels: Mapping[str, str] | None = None
    figures: Mapping[str, Fraction] | None = None
    note: str = ""

    @classmethod
    def of(cls, works: Fraction, note: str = "") -> "Odds":
        """The odds of something that either works or fails."""
        return cls(works, {"works": works, "fails": 1 - works}, note=note)


def explore(rule: Callable[[Table], T], *, answers: Mapping[str, Answer] | None = None) -> dict[T, Fraction]:
    """The chance of each value that `rule` can return.

    Pass only the part of a rule that decides the outcome. Explore a step that repeats once, and combine
    the result with `tally`.
    """
    chances: defaultdict[T, Fraction] = defaultdict(Fraction)
    table = _BranchingTable(answers)
    while True:
        outcome = rule(table)
        chances[outcome] += Fraction(table.ways, table.out_of)
        if not table.next_path():
            return dict(chances)


def chance(rule: Callable[[Table], bool]) -> Fraction:
    """The chance that `rule` returns true."""
    return explore(rule).get(True, Fraction(0))


def tally(chances: Iterable[Fraction]) -> list[Fraction]:
    """For independent tries with these chances, the chance of 0, 1, 2 … successes."""
    ways, out_of = [1], 1  # Whole numbers, since reducing a long fraction at every step is slow.
    for share in chances:
        hit, miss = share.numerator, share.denominator - share.numerator
        ways = [same * miss + fewer * hit for fewer, same in pairwise([0, *ways, 0])]
        out_of *= share.denominator
    return [Fraction(each, out_of) for each in ways]


@lru_cache(maxsize=64)
def ways_to_roll(count: int, sides: int) -> Mapping[int, int]:
    """Returns the number of ways in which these dice make each total, lowest first."""
    ways = [1]
    for _ in range(count):
        # Each new total is reached from the `sides` totals just below it.
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [upper - lower for lower, upper in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))


@dataclass
class _Fork:
    branches: Branches
    out_of: int
    taken: int = 0


class _BranchingTable(Table):
    """Follows a path through the forks met so far, and takes the first branch of each new one."""

    def __init__(self, answers: Mapping[str, Answer] | None) -> None:
        super().__init__(answers=answers)
        self._path: list[_Fork] = []
        self._depth = 0
        self.ways = self.out_of = 1

    def next_path(self) -> bool:
        """Starts afresh on the next way that the rolls can fall. Returns False if there is none."""
        path = self._path
        while path and path[-1].taken == len(path[-1].branches) - 1:
            path.pop()
        if path:
            path[-1].taken += 1
        self._depth = self.last_serial = 0
        self.ways = self.out_of = 1
        return bool(path)

    def roll(
        self, name: str, count: int, sides: int = 6, *, by: By = None, in_order: bool = False, **unused: Any
    ) -> tuple[int, ...]:
        def rolls() -> Branches:
            if in_order:
                every_roll = [(dice, 1) for dice in product(range(1, sides + 1), repeat=count)]
                return _merged(every_roll, lambda dice: by(as_digits(dice))) if by else every_roll
            totals = _totals(count, sides)
            return _merged(totals, lambda dice: by(sum(dice))) if by else totals

        return self._fork(rolls)

    def draw(
        self, name: str, pile: Sequence[str], count: int, *, by: By = None, **unused: Any
    ) -> tuple[str, ...]:
        def hands() -> Branches:
            classes: defaultdict[Hashable, list[str]] = defaultdict(list)
            for card in sorted(pile):
                classes[by(card) if by else card].append(card)
            return list(_hands(list(classes.values()), min(count, len(pile))))

        return self._fork(hands)

    def shuffle(self, cards: Iterable[str]) -> tuple[str, ...]:
        return tuple(cards)

    def say(self, text: str, rule: str = "", **unused: Any) -> None:
        """Does nothing, since odds show no working."""

    def _fork(self, find: Callable[[], Branches]) -> tuple[Any, ...]:
        if self._depth == len(self._path):
            branches = find()
            self._path.append(_Fork(branches, sum(ways for _, ways in branches)))
        fork = self._path[self._depth]
        self._depth += 1
        values, ways = fork.branches[fork.taken]
        self.ways *= ways
        self.out_of *= fork.out_of
        return values


@lru_cache(maxsize=64)
def _totals(count: int, sides: int) -> Branches:
    """One set of dice for each total, with the number of ways to roll that total."""

    def dice(total: int) -> tuple[int, ...]:
        low, higher = divmod(total, count) if count else (0, 0)
        return (low,) * (count - higher) + (low + 1,) * higher

    return [(dice(total), ways) for total, ways in ways_to_roll(count, sides).items()]


def _merged(branches: Iterable[tuple[tuple[int, ...], int]], by: Callable[[Any], Hashable]) -> Branches:
    """Keeps the first roll of each class, with the ways to roll any of that class."""
    merged: dict[Hashable, tuple[tuple[int, ...], int]] = {}
    for values, ways in branches:
        kind = by(values)
        example, so_far = merged.get(kind, (values, 0))
        merged[kind] = (example, so_far + ways)
    return list(merged.values())


def _hands(classes: list[list[str]], count: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """One hand for each way to share `count` cards among the classes, with the number of such hands."""
    if count == 0:
        yield (), 1
    elif classes:
        cards = classes[0]
        for taken in range(min(count, len(cards)) + 1):
            for rest, ways in _hands(classes[1:], count - taken):
                yield (*cards[:taken], *rest), ways * comb(len(cards), taken)
