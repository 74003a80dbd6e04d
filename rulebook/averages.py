"""The exact average of any dice expression, as damage or healing, and its chance of reaching a number."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from operator import mul

from rulebook import limits
from rulebook.dice import Expression, Pool
from rulebook.odds import ways_to_roll

# An appraisal counts one spell's own roll, and compares it with a thousand others.
MOST_STEPS, MOST_STEPS_TO_COMPARE = 1_000_000, 1_000
MOST_STEPS_FOR_A_PAGE = 50_000
Ways = Mapping[int, int]


class _TooManyTotals(Exception):
    """Counting the ways to each total would take too long."""


@dataclass
class _Budget:
    steps: int

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _TooManyTotals


@lru_cache(maxsize=512)
def average_amount(
    roll: Expression, times: int = 1, bonus: int = 0, steps: int = MOST_STEPS
) -> Fraction | None:
    """Returns the average of a roll that counts as at least 0, is multiplied, gains a bonus and is capped.

    It is None for a roll that can pass those bounds and has too many totals to count, such as 99d1000−99d1000.
    """
    if roll.lowest >= 0 and roll.highest * times + bonus <= limits.AMOUNT:
        return mean(roll) * times + bonus
    if (ways := _counted(roll, steps)) is None:
        return None
    amounts = (min(limits.AMOUNT, total * times + bonus) * count for total, count in ways.items())
    return Fraction(sum(amounts), sum(ways.values()))


@lru_cache(maxsize=2_048)
def typical_amount(roll: Expression) -> Fraction:
    """Returns the average amount or, where that isn't quick to count, the mean total. It is for comparing rolls."""
    exact = average_amount(roll, steps=MOST_STEPS_TO_COMPARE)
    return min(max(mean(roll), Fraction(0)), Fraction(limits.AMOUNT)) if exact is None else exact


@lru_cache(maxsize=512)
def chance_of_reaching(roll: Expression, target: int) -> Fraction | None:
    """Returns the chance of a total of at least `target`, or None for a roll with too many totals to count."""
    try:
        totals = _ways(roll, _Budget(MOST_STEPS_FOR_A_PAGE))
    except _TooManyTotals:
        return None
    return Fraction(sum(ways for total, ways in totals.items() if total >= target), sum(totals.values()))


@lru_cache(maxsize=8)
def _counted(roll: Expression, steps: int) -> Ways | None:
    """Returns the ways to each amount, or None if counting them takes more than so many steps."""
    try:
        totals = _ways(roll, _Budget(steps))
    except _TooManyTotals:
        return None
    amounts = Counter[int]()
    for total, ways in totals.items():
        amounts[min(max(total, 0), limits.AMOUNT)] += ways
    return amounts


@lru_cache(maxsize=512)
def mean(part: Expression | Pool | int) -> Fraction:
    """Returns the average total, which may be negative."""
    if isinstance(part, int):
        return Fraction(part)
    if isinstance(part, Expression):
        return sum((term.times * mean(term.part) for term in part.terms), Fraction(0))
    if part.reading == "digits":
        return Fraction(7, 2) * int("1" * part.count)
    counted = part.keep or part.count
    shift = 2 * counted if part.fudge else 0
    if part.reading == "sum":
        return Fraction(counted * (part.sides + 1), 2) - shift
    highest = _mean_of_highest(part)
    return (highest if part.reading == "highest" else counted * (part.sides + 1) - highest) - shift


def _mean_of_highest(pool: Pool) -> Fraction:
    """Returns the mean of all the dice, less that of the dropped ones.

    By inclusion and exclusion, the dropped dice add up to a signed sum, over each set of more dice than are kept,
    of its lowest die. The mean of the lowest of n dice is the sum of the faces' nth powers, over sides to the n.
    """
    count, sides, keep = pool.count, pool.sides, pool.keep
    power_sums, dropped = _power_sums(sides, count), 0
    for n in range(keep + 1, count + 1):
        weight = (-1) ** (n - keep - 1) * comb(n - 2, keep - 1) * comb(count, n)
        dropped += weight * power_sums[n] * sides ** (count - n)
    return Fraction(count * (sides + 1), 2) - Fraction(dropped, sides**count)


def _power_sums(sides: int, highest: int) -> list[int]:
    """Returns 1ⁿ + 2ⁿ + … + sidesⁿ for each n up to `highest`, each from those before by Pascal's identity."""
    sums: list[int] = []
    for n in range(highest + 1):
        sums.append(((sides + 1) ** (n + 1) - 1 - sum(map(mul, _binomials(n + 1), sums))) // (n + 1))
    return sums


@cache
def _binomials(n: int) -> list[int]:
    return [comb(n, k) for k in range(n + 1)]


def _ways(part: Expression | Pool | int, budget: _Budget) -> Ways:
    if isinstance(part, int):
        return {part: 1}
    if isinstance(part, Pool):
        return _pool_ways(part, budget)
    so_far: Ways = {0: 1}
    for term in part.terms:
        added, joined = _ways(term.part, budget), Counter[int]()
        budget.spend(len(so_far) * len(added))
        for (total, ways), (more, more_ways) in product(so_far.items(), added.items()):
            joined[total + term.times * more] += ways * more_ways
        so_far = joined
    return so_far


def _pool_ways(pool: Pool, budget: _Budget) -> Ways:
    if pool.reading == "digits":
        budget.spend(6**pool.count)
        return {int("".join(faces)): 1 for faces in product("123456", repeat=pool.count)}
    shift = 2 * (pool.keep or pool.count) if pool.fudge else 0
    if pool.reading == "sum":
        budget.spend(pool.count**2 * pool.sides // 2)
        return {total - shift: ways for total, ways in ways_to_roll(pool.count, pool.sides).items()}
    budget.spend(comb(pool.sides + pool.count - 1, pool.count) * pool.count)
    totals = Counter[int]()
    for faces in combinations_with_replacement(range(1, pool.sides + 1), pool.count):
        kept = faces[-pool.keep :] if pool.reading == "highest" else faces[: pool.keep]
        totals[sum(kept) - shift] += factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
    return totals
