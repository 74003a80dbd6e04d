"""The exact average of any dice expression, as damage or healing."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from rulebook import limits
from rulebook.dice import Expression, Pool
from rulebook.odds import ways_to_roll

MOST_STEPS = 200_000
Ways = Mapping[int, int]


class _TooManyTotals(Exception):
    """Counting the ways to each total would take too long."""


@lru_cache(maxsize=512)
def average_amount(roll: Expression, times: int = 1, bonus: int = 0) -> Fraction | None:
    """Returns the average of a roll that counts as at least 0, is multiplied, gains a bonus and is capped.

    It is None for a roll that can pass those bounds and has too many totals to count, such as 99d1000−99d1000.
    """
    if roll.lowest >= 0 and roll.highest * times + bonus <= limits.AMOUNT:
        return mean(roll) * times + bonus
    try:
        ways = _ways(roll)
    except _TooManyTotals:
        return None
    amounts = (min(limits.AMOUNT, max(0, total) * times + bonus) * count for total, count in ways.items())
    return Fraction(sum(amounts), sum(ways.values()))


def typical_amount(roll: Expression) -> Fraction:
    """Returns the average amount or, where that can't be counted, the mean total. It is for comparing rolls."""
    exact = average_amount(roll)
    return max(mean(roll), Fraction(0)) if exact is None else exact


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
    """Adds up, for each face, how many of the kept dice can be expected to reach it."""
    count, sides, total = pool.count, pool.sides, 0
    weights = [min(reaching, pool.keep) * comb(count, reaching) for reaching in range(count + 1)]
    for below in range(sides):
        total += sum(each * (sides - below) ** n * below ** (count - n) for n, each in enumerate(weights))
    return Fraction(total, sides**count)


def _ways(part: Expression | Pool | int) -> Ways:
    if isinstance(part, int):
        return {part: 1}
    if isinstance(part, Pool):
        return _pool_ways(part)
    so_far: Ways = {0: 1}
    for term in part.terms:
        added, joined = _ways(term.part), Counter[int]()
        _allow(len(so_far) * len(added))
        for (total, ways), (more, more_ways) in product(so_far.items(), added.items()):
            joined[total + term.times * more] += ways * more_ways
        so_far = joined
    return so_far


def _pool_ways(pool: Pool) -> Ways:
    if pool.reading == "digits":
        return {int("".join(faces)): 1 for faces in product("123456", repeat=pool.count)}
    shift = 2 * (pool.keep or pool.count) if pool.fudge else 0
    if pool.reading == "sum":
        _allow(pool.count**2 * pool.sides // 2)
        return {total - shift: ways for total, ways in ways_to_roll(pool.count, pool.sides).items()}
    _allow(comb(pool.sides + pool.count - 1, pool.count) * pool.count)
    totals = Counter[int]()
    for faces in combinations_with_replacement(range(1, pool.sides + 1), pool.count):
        kept = faces[-pool.keep :] if pool.reading == "highest" else faces[: pool.keep]
        totals[sum(kept) - shift] += factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
    return totals


def _allow(steps: int) -> None:
    if steps > MOST_STEPS:
        raise _TooManyTotals
