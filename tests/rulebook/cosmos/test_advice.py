"""The appraisal and the best way to cast, against sums over the dice that use none of the casting code."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rulebook.cosmos import advice, appraisal, house, practice, standard
from rulebook.cosmos.declaration import Declaration, Order, Target
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Record, Sheet
from rulebook.table import Table
from tests.rulebook.cosmos.factories import CREATION, DAMAGE, SHIFT, rins_spell

STARTING = [written.spell for written in (*standard.SPELLS, *house.SPELLS)]
TWO_DICE = [sum(faces) for faces in product(range(1, 7), repeat=2)]
GAIN = {2: 1.5, 3: 2, 4: 2, 5: 3, 6: 3, 7: 1.5, 8: 1.5, 9: 2, 10: 2, 11: 3, 12: 3}


def by_hand(magic, force, added, through=1):
    """Returns Damage 1's chance outright and by paying, cost and damage, for a rested medium."""
    points, outright, works, cost, damage = 1 + added, 0, 0, 0, 0
    gain = Fraction(sum(-(-points * int(2 * GAIN[total]) // 2) for total in TWO_DICE), 35)
    for first, second in product(TWO_DICE, repeat=2):
        margin, hits = first + magic - 10, second == 12 or (second > 2 and second + magic >= 10)
        short, average = max(1, -margin), Fraction(7, 2)
        if first == 2 and not hits:
            cost += Fraction(35 * (force - min(1, force - 1)) + 1, 36)
            continue
        if first == 12 or (first > 2 and margin >= 0):
            outright += 1
            cost += max(0, points - max(0, margin))
            if first == 12 and hits:
                cost, average = cost - gain, average * (1 + Fraction(21, 36))
            elif first == 12:
                average += added
        elif points + short <= force:
            cost += points + short
        else:
            cost += 1
            continue
        works, damage = works + 1, damage + average
    share = Fraction(through) / 36**2
    return outright * share, works * share, Fraction(cost) / 36**2, damage * share


def medium(magic, force, **more):
    return Character("mika", "Mika", Sheet(for_max=force, for_now=force, magic=magic, **more))


def figures(way):
    return way.outright, way.works, way.cost, way.amount


@pytest.mark.parametrize(("magic", "force"), [(1, 9), (3, 5), (9, 20)])
def test_the_chart_runs_from_unity_to_all_the_force(magic, force):
    ways = advice.by_force_spent(Options(), medium(magic, force), DAMAGE)
    assert (len(ways), ways[0].points, ways[-1].points) == (5, 1, force)
    assert [figures(way) for way in ways] == [by_hand(magic, force, way.points - 1) for way in ways]


def against_a_shield(force, power, secret=()):
    shield = rins_spell(1, "ward", "Ward", power, shield=True, strength=5, inside=("rin",))
    rin = Character("rin", "Rin", Sheet(for_max=force - 2, for_now=force - 2), effects=(shield,))
    cast = Declaration("mika", DAMAGE, Order(target=Target("Rin", "rin")), 1, 0, force)
    return advice.best_ways([medium(1, force), rin], cast, secret)


def test_the_best_way_just_beats_the_shield_and_keeps_the_rest_for_a_shortfall():
    ways, _ = against_a_shield(force=9, power=3)
    expected = {added: by_hand(1, 9, added, Fraction(21, 36) if added >= 3 else 0) for added in range(9)}
    assert {way.order.power: figures(way) for way in ways} == expected
    assert [way.order.power for way in ways] == [3, 4, 5, 6, 7, 8, *(way.order.power for way in ways[6:])]
    assert [way.cost for way in ways[6:]] == sorted(expected[added][2] for added in range(3))


def test_a_vast_force_is_weighed_in_few_splits_and_a_secret_shield_in_none():
    ways, _ = against_a_shield(force=9_999, power=5_000)
    assert (ways[0].order.power, len(ways)) == (5_000, 42)
    ways, note = against_a_shield(force=9, power=3, secret=["rin"])
    assert (ways[0].order.power, "only the GM knows" in note) == (0, True)


@pytest.mark.parametrize(("magic", "level", "failures"), [(1, 1, 0), (3, 1, 1), (0, 4, 0), (9, 2, 0)])
def test_inventing_counts_the_bonus_for_each_failure(magic, level, failures):
    def chance(tries):
        bonus = magic + max(0, magic - level) + failures + tries
        return Fraction(sum(total > 2 and total + bonus >= 10 for total in TWO_DICE), 36)

    tries, unlearned = 0, 1
    for failed in range(10):
        tries, unlearned = tries + unlearned, unlearned * (1 - chance(failed))
    who = medium(magic, 9, records=(Record(DAMAGE.key, failures=failures),))
    found = advice.invention(Options(), who, replace(DAMAGE, level=level))
    assert (found.chance, found.average_days) == (chance(0), 45 * (tries + unlearned * Fraction(36, 35)))


def test_every_starting_spell_keeps_to_the_guide():
    for spell in STARTING:
        verdict = appraisal.judge(spell)
        assert (verdict.level or spell.level, verdict.remarks) == (spell.level, ()), spell.name


@pytest.mark.parametrize(
    ("spell", "level"),
    [
        (replace(DAMAGE, dice=4), 4),
        (replace(DAMAGE, dice=7), 7),
        (replace(DAMAGE, expression="2d6+3"), 3),
        (replace(DAMAGE, expression="1d6-5"), 1),
        (replace(SHIFT, kilograms=801), 3),
        (replace(SHIFT, kilograms=102_401), 6),
        (replace(CREATION, period=3), 3),
        (replace(CREATION, period=1, grams=400), 2),
        (replace(CREATION, grams=201), 3),
        (replace(DAMAGE, effect="narrative"), None),
    ],
)
def test_the_suggested_level_is_the_guides(spell, level):
    assert appraisal.judge(spell).level == level


def test_any_starting_spell_can_be_tried_whatever_the_dice():
    chance, outcomes = Random(3), set()
    for spell, natural, shield in product(STARTING, ([1, 1], [2, 3], [6, 6]), (0, 2)):
        table = Table(chance, given={"cast": natural}, forcing=True)
        outcomes.add(practice.cast(table, Options(), medium(None, 9), spell, Order(), 7, shield).outcome)
    assert outcomes == {"fumble", "failed", "forced", "clean", "critical"}
