"""Exact averages, against rolling every face of every die."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest

from rulebook.averages import average_amount, mean, typical_amount
from rulebook.dice import Expression
from rulebook.table import Table

SIDES = {
    "2d6+3": (6, 6),
    "1d6-4": (6,),
    "1d4-1d8": (4, 8),
    "4d6kh3": (6,) * 4,
    "3d4kl2-4": (4,) * 3,
    "3d4kl2": (4,) * 3,
    "3d4kh1-3": (4,) * 3,
    "3dF": (3,) * 3,
    "3dFkh2+2": (3,) * 3,
    "d66": (6, 6),
    "d66-30": (6, 6),
    "(1d4-2)×10+1d3 fire": (4, 3),
    "2d6×1000": (6, 6),
}


@pytest.mark.parametrize("text", SIDES)
def test_an_average_is_that_of_every_possible_roll(text):
    roll = Expression.parse(text)
    every = product(*(range(1, sides + 1) for sides in SIDES[text]))
    totals = [roll.roll(Table(given={"it": faces}), "it").total for faces in every]
    for times, bonus in ((1, 0), (2, 3)):
        amounts = [min(9_999, max(0, total) * times + bonus) for total in totals]
        assert average_amount(roll, times, bonus) == Fraction(sum(amounts), len(amounts))


def test_a_huge_roll_is_averaged_unless_its_bounds_matter():
    assert average_amount(Expression.parse("99d100")) == Fraction(99 * 101, 2)
    assert average_amount(Expression.parse("50d1000-50d1000")) is None


@pytest.mark.parametrize(("count", "sides", "keep"), [(100, 1000, 9), (100, 2, 99), (37, 20, 1), (5, 6, 5)])
def test_the_mean_of_kept_dice_is_how_many_of_them_reach_each_face(count, sides, keep):
    reaching = sum(
        min(n, keep) * comb(count, n) * (sides - below) ** n * below ** (count - n)
        for below in range(sides)
        for n in range(count + 1)
    )
    highest = Fraction(reaching, sides**count)
    assert mean(Expression.parse(f"{count}d{sides}kh{keep}")) == highest
    assert mean(Expression.parse(f"{count}d{sides}kl{keep}")) == keep * (sides + 1) - highest


@pytest.mark.parametrize(
    ("text", "typical"),
    [("1d6-4", Fraction(1, 2)), ("50d1000-49d1000", Fraction(1001, 2)), ("99d1000", 9_999)],
)
def test_a_roll_is_compared_by_its_average_or_else_by_its_mean_within_the_bounds(text, typical):
    assert typical_amount(Expression.parse(text)) == typical
