import pytest

from rulebook.refusal import Refusal
from rulebook.tape import Waiting
from tests.rolls import CLEAN, CRITICAL, FORM_FUMBLE, HIT
from tests.rulebook.cosmos.factories import SHIFT, medium, play

OFF_BY_THREE = HIT | {"flux": [4, 5], "control": [3, 3], "direction": [5]}


def test_correction_moves_toward_the_chosen_slot():
    cast = play(SHIFT, OFF_BY_THREE, slot=10, correct=1)
    assert (cast.result.slot, cast.result.days, cast.mika.for_now) == (12, 512, 8)


def test_correction_stops_at_the_chosen_slot_and_at_the_last_for():
    assert play(SHIFT, OFF_BY_THREE, slot=10, correct=9).mika.for_now == 6
    cast = play(SHIFT, OFF_BY_THREE, who=medium("mika", SHIFT, force=2), slot=10, correct=9)
    assert (cast.result.slot, cast.mika.for_now) == (11, 0)


def test_the_caster_is_asked_how_much_to_correct():
    with pytest.raises(Waiting) as waiting:
        play(SHIFT, OFF_BY_THREE, slot=10)
    question = waiting.value.question
    assert (question.field, [choice.value for choice in question.choices]) == ("correct", [0, 1, 2, 3])
    assert play(SHIFT, OFF_BY_THREE, slot=10, answers={question.key: 2}).result.slot == 11


def test_ending_below_slot_one_splits_the_timeline():
    result = play(
        SHIFT, HIT | {"flux": [5, 5], "control": [3, 4], "direction": [1]}, slot=2, correct=0
    ).result
    assert (result.timeline_split, result.slot, result.days) == (True, None, None)


def test_control_equal_to_the_flux_is_exact():
    result = play(SHIFT, HIT | {"flux": [3, 4], "control": [2, 5]}, slot=3, power=1).result
    assert (result.slot, result.days, result.kilograms) == (3, 1, 204_800)


def test_ending_past_the_last_slot_is_random():
    assert play(SHIFT, OFF_BY_THREE | {"slot": [2, 6]}, slot=33, correct=0).result.slot == 12


@pytest.mark.parametrize("slot", range(1, 34))
def test_each_fixed_row_of_the_slot_table(slot):
    faces = [(slot - 1) // 6 + 1, (slot - 1) % 6 + 1]
    result = play(SHIFT, FORM_FUMBLE | {"slot": faces}, slot=20, toward="past").result
    days = {1: 1000 / 72_000, 2: 0.5}.get(slot, 2 ** (slot - 3))
    assert (result.works, result.slot, result.days, result.toward) == (False, slot, days, "past")


@pytest.mark.parametrize(
    ("slot", "distance", "days"), [(34, [3], 2**34), (35, [2, 1], 2**38), (35, [6, 6], 2**67)]
)
def test_the_far_slots_roll_their_distance(slot, distance, days):
    assert play(SHIFT, CRITICAL | {"distance": distance}, slot=slot).result.days == days


def test_a_second_sixty_six_ends_the_traveller():
    assert play(SHIFT, FORM_FUMBLE | {"slot": [6, 6, 1, 3]}, slot=9).result.slot == 3
    cast = play(SHIFT, FORM_FUMBLE | {"slot": [6, 6, 6, 6]}, slot=9)
    assert (cast.result.erased, cast.mika.conscious) == (True, False)


def test_a_clean_shift_chooses_before_the_flux():
    with pytest.raises(Waiting, match="double the Force"):
        play(SHIFT, CLEAN, slot=9)
    assert play(SHIFT, CLEAN | {"control": [2, 3]}, slot=9, clean="flux").result.slot == 9
    doubled = play(SHIFT, CLEAN | {"flux": [1, 1], "control": [2, 3]}, slot=9, clean="power").result
    assert (doubled.power, doubled.kilograms) == (2, 204_800)


@pytest.mark.parametrize("slot", [0, 36])
def test_a_shift_aims_at_a_slot_on_the_table(slot):
    with pytest.raises(Refusal, match="1 to 35"):
        play(SHIFT, {}, slot=slot)
