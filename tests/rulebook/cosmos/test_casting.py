from dataclasses import replace

import pytest

from rulebook.cosmos import casting, clock
from rulebook.cosmos.casting import declare
from rulebook.cosmos.declaration import Order, quote
from rulebook.cosmos.fumbles import table_faults
from rulebook.cosmos.options import Options
from rulebook.cosmos.result import Explosion
from rulebook.cosmos.sheet import Record, Wounds
from rulebook.cosmos.spell import Mishap, Spell
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.tape import Waiting
from tests.rolls import CLEAN, FUMBLE, HIT
from tests.rulebook.assertions import refusal
from tests.rulebook.cosmos.factories import AT_RIN, BOOK, CREATION, DAMAGE, dice, medium, play

GLOW = Spell("glow", "Glow", range_base=1, range_step=1, mishaps=(Mishap(1, 6, "lock-rounds"),))
DAY = 20 * 60 * 10


def two_dice(total):
    return [total // 2, total - total // 2]


def test_a_success_pays_the_points_and_gains_the_margin():
    cast = play(GLOW, HIT, range=2)
    assert (cast.result.outcome, cast.result.margin, cast.mika.for_now) == ("success", 2, 8)
    assert "5 + 6, MAGIC +1 = 12 against 10" in cast.table.steps[1].text


@pytest.mark.parametrize(("shortfall", "outcome", "force"), [("pay", "forced", 3), ("fail", "failed", 8)])
def test_a_miss_is_forced_or_failed(shortfall, outcome, force):
    cast = play(GLOW, {"cast": [3, 3]}, range=2, shortfall=shortfall)
    assert (cast.result.outcome, cast.result.margin, cast.mika.for_now) == (outcome, -3, force)


def test_a_miss_asks_whether_to_pay():
    with pytest.raises(Waiting) as waiting:
        play(GLOW, {"cast": [3, 3]})
    question = waiting.value.question
    assert (question.kind, question.who, question.field) == ("shortfall", "player", "pay")
    assert play(GLOW, {"cast": [3, 3]}, answers={question.key: True}).result.outcome == "forced"


@pytest.mark.parametrize(("points", "outcome", "force"), [(5, "forced", 0), (6, "failed", 8)])
def test_a_shortfall_can_take_the_last_point_and_no_more(points, outcome, force):
    cast = play(GLOW, {"cast": [3, 3]}, range=points, shortfall="pay")
    assert (cast.result.outcome, cast.mika.for_now) == (outcome, force)


def test_the_margin_stops_at_maximum_for_and_takes_none_away():
    assert play(GLOW, HIT, modifier=5).mika.for_now == 9
    assert play(GLOW, HIT, who=medium("mika", GLOW, for_now=14)).mika.for_now == 13


def test_a_natural_twelve_works_at_no_extra_cost():
    cast = play(GLOW, CLEAN, modifier=-9)
    assert (cast.result.outcome, cast.result.margin, cast.mika.for_now) == ("clean", -6, 8)


def test_a_second_twelve_always_hits_and_a_second_two_always_misses():
    rolls = {"cast": [6, 6], "confirm": [6, 6], "critical": [1, 1]}
    assert play(GLOW, rolls, modifier=-20).result.outcome == "critical"
    assert play(GLOW, FUMBLE | {"fumble": [6, 6]}, modifier=20).result.outcome == "fumble"


@pytest.mark.parametrize(("modifier", "force"), [(0, 1), (20, 7)])
def test_a_recovered_fumble_is_short_by_at_least_one(modifier, force):
    cast = play(GLOW, {"cast": [1, 1], "confirm": [5, 5]}, modifier=modifier, shortfall="pay")
    assert (cast.result.outcome, cast.mika.for_now) == ("forced", force)


@pytest.mark.parametrize(("order", "margin"), [({"calm": True}, 3), ({"calm": True, "against": 12}, 0)])
def test_calm_and_the_gm_change_the_target(order, margin):
    assert play(GLOW, HIT, **order).result.margin == margin


@pytest.mark.parametrize(("choice", "margin"), [("above-first", 2), ("full", 1), ("none", 4)])
def test_the_level_modifier_follows_the_option(choice, margin):
    cast = play(replace(GLOW, level=3), HIT, options=Options(cosmos_level_dm=choice))
    assert cast.result.margin == margin


@pytest.mark.parametrize(
    ("total", "gain", "form"),
    [
        (2, 5, 0),
        (3, 6, 0),
        (4, 6, 0),
        (5, 9, 0),
        (6, 9, 0),
        (7, 5, 1),
        (8, 5, 1),
        (9, 6, 1),
        (10, 6, 1),
        (11, 9, 1),
    ],
)
def test_each_row_of_the_critical_table(total, gain, form):
    cast = play(GLOW, {"cast": [6, 6], "confirm": [5, 5], "critical": two_dice(total)}, range=2)
    assert (cast.result.outcome, cast.mika.for_now, cast.result.form_result) == ("critical", 9 + gain, form)


def test_a_critical_twelve_rolls_again_and_applies_the_form_once():
    rolls = {"cast": [6, 6], "confirm": [5, 5], "critical": [6, 6, 6, 6, 1, 1], "damage": [4]}
    cast = play(DAMAGE, rolls, power=2)
    assert (cast.mika.for_now, cast.result.damage) == (9 + 9 + 9 + 5, 8)


BLAST = {"explosion": [3], "radius": [2]}


@pytest.mark.parametrize(
    ("totals", "rolls", "force", "locked", "wounds", "out_cold"),
    [
        ([12], {}, 8, 0, 0, 0),
        ([10, 11], {}, 1, 0, 0, 0),
        ([8, 9], {"lockout": [4]}, 1, 4, 0, 0),
        ([6, 7], {"lockout": [4], "unconscious": [5]}, 1, 4, 0, 5),
        ([4, 5], BLAST, 1, 0, 3, 0),
        ([3], BLAST | {"unconscious": [5]}, 1, 0, 3, 5 * DAY),
    ],
)
def test_each_row_of_the_fumble_table(totals, rolls, force, locked, wounds, out_cold):
    for total in totals:
        cast = play(GLOW, {"cast": [1, 1], "confirm": [2, 2], "fumble": two_dice(total), **rolls}, range=2)
        sheet = cast.mika
        assert (cast.result.outcome, cast.result.works, cast.effects("mika")) == ("fumble", False, ())
        assert (sheet.for_now, sheet.record("glow").locked) == (force, locked)
        assert (sheet.wounds.endurance, sheet.out_cold) == (wounds, out_cold)


def test_a_fumble_two_rolls_again_and_adds_up():
    rolls = {
        "fumble": [1, 1, 1, 1, 3, 3],
        "explosion": [1, 2, 3, 4],
        "radius": [5, 6],
        "unconscious": [1, 2, 3],
    }
    cast = play(replace(GLOW, level=2), FUMBLE | rolls | {"lockout": [2]})
    assert cast.result.explosions == (Explosion(3, 10), Explosion(7, 12))
    assert (cast.mika.wounds, cast.mika.out_cold) == (Wounds(7, 3, 0), 3 * DAY + 3)
    assert cast.mika.record("glow").locked == 2


def test_a_fumble_leaves_for_of_zero_at_zero():
    assert play(GLOW, FUMBLE | {"fumble": [5, 5]}, who=medium("mika", GLOW, for_now=1)).mika.for_now == 0


def test_a_lock_and_unconsciousness_end_with_the_clock():
    who = medium("mika", DAMAGE)
    rolls = FUMBLE | {"fumble": [3, 3], "unconscious": [2], "form": [1], "lockout": [1]}
    who = who.having(play(DAMAGE, rolls).mika)
    for rounds, code in ((1, "unconscious"), (1, "locked"), (DAY - 3, "locked")):
        who = who.having(clock.pass_time(dice(), who, BOOK, rounds))
        assert refusal(play, DAMAGE, {}, who=who).code == code
    who = who.having(clock.pass_time(dice(), who, BOOK, 1))
    assert play(DAMAGE, HIT | {"damage": [1]}, who=who).result.works


def test_added_points_buy_range_and_power():
    price = quote(DAMAGE, Order(range=2, power=1))
    assert (price.points, price.range_m, price.power, price.rounds) == (4, 9, 2, 1)
    assert quote(CREATION, Order(range=2)).range_m == 0.006


@pytest.mark.parametrize(
    ("changes", "order", "code"),
    [
        ({}, {"duration": 1}, "fixed"),
        ({}, {"power": 9}, "not-enough-for"),
        ({"records": ()}, {}, "not-known"),
        ({"records": (Record(DAMAGE.key, "known"),)}, {}, "not-ready"),
        ({"magic": None}, {}, "needs-magic"),
        ({"wounds": Wounds(7, 0, 0)}, {}, "unconscious"),
        ({"wounds": Wounds(7, 7, 7)}, {}, "dead"),
    ],
)
def test_an_illegal_cast_is_refused_unless_the_gm_forces_it(changes, order, code):
    who = medium("mika", DAMAGE, **changes)
    refused = refusal(play, DAMAGE, {}, who=who, **order)
    assert (refused.code, refused.forceable) == (code, True)
    forced = play(DAMAGE, HIT | {"damage": [1]}, who=who, forcing=True, **order)
    assert [each.code for each in forced.table.overruled] == [code]
    assert forced.mika.for_now >= 0


def test_associated_skills_are_needed_unless_waived():
    who = medium("mika", CREATION, skills=())
    with pytest.raises(Refusal, match="Physics-0 and Chemistry-0"):
        play(CREATION, {}, who=who)
    waived = who.sheet.with_record(Record(CREATION.key, "ready", waived=("Physics", "chemistry")))
    assert play(CREATION, HIT, who=who.having(waived)).result.works


def test_an_answer_meets_the_matrix_with_the_declared_for_and_pays_from_the_present_one():
    rin = medium("rin", force=7)
    declared = declare(dice(), Options(), [medium("mika", DAMAGE), rin], "mika", DAMAGE, Order(target=AT_RIN))
    table = Table(given={"cast": [4, 4], "matrix": [4, 3], "damage": [2]}, answers={"shortfall:": True})
    after, result = casting.resolve(table, [medium("mika", DAMAGE, for_now=3, magic=5), rin], declared)
    sheets = after.sheets
    assert (result.outcome, result.overcame, sheets["mika"].for_now) == ("forced", True, 1)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([Mishap(1, 2), Mishap(4, 6)], "gap: nothing happens on 3"),
        ([Mishap(1, 4), Mishap(3, 6)], "more than one row covers 3 and 4"),
        ([Mishap(6, 1)], "runs upward"),
        ([Mishap(1, 6, "random-slot")], "needs a time shift spell"),
    ],
)
def test_a_fumble_table_must_cover_each_face_once(rows, fault):
    [found] = table_faults("damage", tuple(rows))
    assert fault in found


def test_the_standard_fumble_tables_are_whole():
    assert [fault for spell in BOOK.values() for fault in table_faults(spell.effect, spell.mishaps)] == []
