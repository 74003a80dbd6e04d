"""The odds of contests, against the rule itself and against a closed formula."""

from fractions import Fraction
from math import comb, prod

import pytest

from rulebook.dice import Dice
from rulebook.odds import chance, ways_to_roll
from rulebook.sorcery import contest
from rulebook.sorcery.options import Options
from rulebook.sorcery.party import Party
from rulebook.sorcery.plan import Target
from rulebook.sorcery.sheet import Sheet


def at_most(total, count, sides):
    """The ways to roll `total` or less, by inclusion and exclusion."""
    tops = ((over, total - over * sides) for over in range(count + 1))
    return sum((-1) ** over * comb(count, over) * comb(top, count) for over, top in tops if top >= 0)


def exactly(total, count, sides):
    return at_most(total, count, sides) - at_most(total - 1, count, sides)


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (3, 6), (10, 100), (100, 6)])
def test_the_ways_to_roll_each_total(count, sides):
    totals = range(count, count * sides + 1)
    assert ways_to_roll(count, sides) == {total: exactly(total, count, sides) for total in totals}


@pytest.mark.parametrize("dice", [Dice(1, 2), Dice(2, 8), Dice(3, 4, 5)], ids=str)
@pytest.mark.parametrize("lead", [-99, -3, 0, 1, 2, 14, 15])
def test_the_chance_to_win_is_that_of_the_contest_as_it_is_rolled(dice, lead):
    rolled = chance(lambda table: contest.beats(contest.throw(table, dice), lead))
    assert contest.win_chance(dice, lead) == rolled


def test_the_largest_dice_against_fifty_different_targets():
    resolves = range(0, 350, 7)
    targets = [Target(f"Imp {resolve}", willing=False, resolve=resolve) for resolve in resolves]
    party = Party({"mika": Sheet(resolve=100)}, {"mika": "Mika"})
    found = contest.odds(Options(sorcery_contest_dice="10d100"), party, "mika", targets)

    below = {total: at_most(total - 1, 10, 100) for total in range(-250, 1101)}
    mine = {total: below[total + 1] - below[total] for total in range(10, 1001)}
    wins = [
        Fraction(sum(ways * below[total + 100 - resolve] for total, ways in mine.items()), 100**20)
        for resolve in resolves
    ]
    assert found.works == found.outcomes["50"] == prod(wins)
    assert found.outcomes["0"] == prod(1 - win for win in wins)
    assert sum(found.outcomes.values()) == 1
    assert sum(int(hit) * share for hit, share in found.outcomes.items()) == sum(wins)
