from dataclasses import replace
from fractions import Fraction

import pytest

from rulebook.cosmos import awakening, career, clock, learning, training
from rulebook.cosmos.learning import Terms
from rulebook.cosmos.options import Options
from rulebook.cosmos.scores import Profile
from rulebook.cosmos.sheet import Record, Wounds
from rulebook.cosmos.spell import Spell
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from tests.rolls import HIGH, HIT, LOW
from tests.rulebook.assertions import refusal
from tests.rulebook.cosmos import factories
from tests.rulebook.cosmos.factories import CREATION, DAMAGE, SENSE, dice, medium, play

FIRSTS = [Spell(f"a{n}", f"First {n}") for n in range(17)]
SECONDS = [Spell(f"b{n}", f"Second {n}", level=2) for n in range(3)]
BOOK = factories.BOOK | {spell.key: spell for spell in FIRSTS + SECONDS}


def keys(spells):
    return [spell.key for spell in spells]


def approved(who, spell, **terms):
    return who.having(learning.approve(dice(), Options(), who, BOOK, spell, Terms(**terms)))


def scholar():
    who = medium(magic=2, downtime=100)
    for spell in FIRSTS[:16] + SECONDS[:2]:
        who = approved(who, spell, method="known")
    return who


def test_known_levels_stop_at_int_times_magic():
    with pytest.raises(Refusal, match="Forget 1 level more"):
        approved(scholar(), FIRSTS[16])


def test_a_spell_is_forgotten_for_room_only_when_the_new_one_is_learned():
    who = approved(scholar(), FIRSTS[16], forget=("a0",))
    failed, _ = learning.study(dice(study=[1, 1]), Options(), who, BOOK, FIRSTS[16])
    learned, _ = learning.study(dice(study=[6, 6]), Options(), who, BOOK, FIRSTS[16])
    assert ("a0" in failed.known, "a0" in learned.known, "a16" in learned.known) == (True, False, True)


def test_ready_levels_stop_at_int_and_only_new_spells_take_time():
    who = scholar()
    sheet, readied = learning.ready(dice(), who, BOOK, keys(FIRSTS[:8] + SECONDS[:1]))
    assert readied.rounds == 10
    sheet, readied = learning.ready(dice(), who.having(sheet), BOOK, keys(FIRSTS[:6] + SECONDS[:2]))
    assert (readied.rounds, list(sheet.ready)) == (2, keys(FIRSTS[:6] + SECONDS[:2]))
    with pytest.raises(Refusal, match="Drop 1 level"):
        learning.ready(dice(), who, BOOK, keys(FIRSTS[:7] + SECONDS[:2]))


def test_an_unknown_spell_cannot_be_made_ready():
    with pytest.raises(Refusal, match="doesn’t know"):
        learning.ready(dice(), medium(), BOOK, [DAMAGE.key])


@pytest.mark.parametrize(
    ("magic", "code"), [(None, "needs-magic"), (0, "needs-magic"), (1, "level-above-magic")]
)
def test_a_spell_above_magic_cannot_be_learned(magic, code):
    assert refusal(approved, medium(magic=magic), CREATION).code == code


def test_study_adds_magic_levels_below_it_failures_and_the_instructor():
    who = approved(medium(magic=3, downtime=40), DAMAGE, instructor=2)
    sheet, first = learning.study(dice(study=[1, 1]), Options(), who, BOOK, DAMAGE)
    assert not learning.study(dice(study=[1, 1]), Options(), who.having(sheet), BOOK, DAMAGE)[1].works
    sheet, second = learning.study(dice(study=[1, 2]), Options(), who.having(sheet), BOOK, DAMAGE)
    assert (first.works, second.works, second.total, second.days) == (False, True, 11, 20)
    assert (sheet.known, sheet.downtime, sheet.days_studied) == ((DAMAGE.key,), 0, 40)


def test_failures_outlast_giving_up():
    who = approved(medium(downtime=20), DAMAGE)
    who = who.having(learning.study(dice(study=[1, 2]), Options(), who, BOOK, DAMAGE)[0])
    who = approved(who.having(learning.forget(dice(), who, DAMAGE)), DAMAGE, method="invention", instructor=3)
    assert learning.study_odds(who, DAMAGE).works == Fraction(15, 36)


def test_study_needs_approval_and_downtime_but_the_gm_needs_no_downtime():
    with pytest.raises(Refusal, match="must approve"):
        learning.study(dice(), Options(), medium(downtime=99), BOOK, DAMAGE)
    who = approved(medium(downtime=44), DAMAGE, method="invention")
    with pytest.raises(Refusal, match="Ask the GM for 1 more"):
        learning.study(dice(), Options(), who, BOOK, DAMAGE)
    sheet, result = learning.study(dice(study=[6, 6]), Options(), who, BOOK, DAMAGE, by_gm=True)
    assert (result.days, sheet.downtime) == (45, 0)


def test_an_inventor_saves_against_edu_for_each_missing_skill():
    who = approved(medium(magic=2, skills=(), downtime=45), CREATION, method="invention")
    sheet, _ = learning.study(dice(study=[6, 6], edu=[2, 2, 2, 2, 2, 3]), Options(), who, BOOK, CREATION)
    assert [skill.name for skill in sheet.lacks(CREATION)] == ["Chemistry"]


def test_an_invention_above_magic_yields_a_weaker_spell_to_write_up():
    who = approved(medium(downtime=45), CREATION, method="invention")
    sheet, result = learning.study(dice(study=[6, 6]), Options(), who, BOOK, CREATION)
    assert (sheet.known, sheet.studying, sheet.notebook[0].level) == ((), (), 1)
    with pytest.raises(Refusal, match="level 1 at most"):
        approved(who.having(replace(sheet, magic=2)), SECONDS[0], note=result.notebook)
    written = approved(who.having(sheet), FIRSTS[0], note=result.notebook).sheet
    assert (written.known, written.notebook) == (("a0",), ())


@pytest.mark.parametrize(
    ("saves", "soc", "magic", "social", "days"),
    [(LOW * 7, HIGH, 0, 8, 7), (LOW + HIGH, LOW, None, 8, 2), (LOW * 6 + [3, 3, 4], [3, 3, 3], None, 7, 7)],
)
def test_the_ritual_costs_soc_only_when_both_rolls_fail(saves, soc, magic, social, days):
    sheet, result = awakening.ritual(dice(save=saves, soc=soc), medium(magic=None, downtime=7))
    assert (sheet.magic, sheet.profile.social, result.days, sheet.downtime) == (magic, social, days, 7 - days)


def test_a_medium_cannot_awaken_again():
    with pytest.raises(Refusal, match="already a medium"):
        awakening.ritual(dice(), medium(magic=0, downtime=7))


def test_a_school_needs_three_saves_in_a_row():
    who = medium(magic=None, downtime=5)
    sheet, result = awakening.awaken(dice(save=LOW * 2 + HIGH), who)
    assert (result.works, sheet.magic, sheet.school_days) == (False, None, 1)
    sheet, result = awakening.awaken(dice(save=LOW * 2 + HIGH + LOW * 3), who, 5)
    assert (result.days, sheet.magic, sheet.downtime) == (2, 0, 3)


def test_a_school_starts_over_after_45_failed_days():
    assert (
        awakening.awaken(dice(save=HIGH), medium(magic=None, school_days=44, downtime=1))[0].school_days == 0
    )


@pytest.mark.parametrize(
    ("rolls", "asked", "works"),
    [
        ({"cast": [5, 5]}, {}, True),
        ({"cast": [4, 5]}, {"edu": True}, False),
        ({"cast": [6, 6], "edu": [2, 2, 2]}, {"edu": True}, True),
        ({"cast": [6, 6], "edu": [2, 2, 3]}, {"edu": True}, False),
        ({"cast": [6, 6], "skill": [4, 5]}, {"edu": True, "skill": "Physics"}, True),
    ],
)
def test_an_undisciplined_spell_costs_one_for_and_is_noted_if_it_works(rolls, asked, works):
    sheet, result = awakening.improvise(dice(**rolls), medium(magic=0), "A spark", **asked)
    assert (result.works, sheet.for_now, [note.text for note in sheet.notebook]) == (
        works,
        8,
        ["A spark"] * works,
    )


@pytest.mark.parametrize(
    ("magic", "force", "code"), [(None, 9, "not-a-medium"), (1, 9, "disciplined"), (0, 0, "not-enough-for")]
)
def test_only_magic_zero_with_for_left_can_improvise(magic, force, code):
    assert refusal(awakening.improvise, dice(), medium(magic=magic, for_now=force)).code == code


def test_magic_stops_at_int():
    assert awakening.award_magic(dice(), medium(), 10).magic == 10
    with pytest.raises(Refusal, match="above INT"):
        awakening.award_magic(dice(), medium(), 11)


def test_starting_magic_follows_the_option():
    sheet = medium(magic=2).sheet
    assert [each.code for each in career.starting_objections(Options(), sheet)] == ["starting-magic"]
    assert not list(career.starting_objections(Options(cosmos_starting_magic=2), sheet))


def test_the_sheet_says_what_comes_next():
    def actions(**changes):
        return [advice.action for advice in career.next_steps(Options(), medium(**changes).sheet, BOOK)]

    assert actions(magic=None) == ["awaken", "train"]
    assert actions(magic=0, force=18) == ["improvise", "magic"]
    assert actions(origin="alone", records=(Record("a0", "known"),)) == ["ready", "school", "learn", "train"]


def test_a_veteran_is_warned_of_each_broken_limit():
    who = medium("mika", CREATION, magic=1, profile=Profile(intelligence=1))
    assert [each.code for each in career.broken_limits(who, BOOK)] == [
        "level-above-magic",
        "no-room",
        "too-many-ready",
    ]


@pytest.mark.parametrize(
    ("choice", "faces", "works"),
    [
        ("roll-low", [5, 5, 5], True),
        ("roll-low", [5, 5, 6], False),
        ("roll-high", [1, 2, 2], True),
        ("roll-high", [1, 1, 2], False),
    ],
)
def test_training_counts_failures_the_teacher_and_uses(choice, faces, works):
    who = medium(for_now=4, uses=2, training_for=9, training_failures=1, downtime=45)
    table = dice(instructor=[4, 4], train=faces)
    sheet, result = training.train(table, Options(cosmos_training=choice), who, 2)
    assert (result.works, sheet.for_max, sheet.for_now) == (works, 9 + works, 4 + works)
    assert (training.failures(sheet), sheet.uses) == (0 if works else 2, 0)


def test_a_teacher_who_fails_and_failures_at_another_for_add_nothing():
    who = medium(training_for=8, training_failures=5, downtime=45)
    assert not training.train(dice(instructor=[3, 4], train=[3, 4, 4]), Options(), who, 2)[1].works


def test_casts_that_work_count_as_uses_up_to_three():
    assert [play(SENSE, HIT, who=medium("mika", SENSE, uses=n)).mika.uses for n in (0, 3)] == [1, 3]
    assert play(SENSE, {"cast": [2, 2]}, shortfall="fail").mika.uses == 0


def test_training_stops_at_the_species_maximum():
    with pytest.raises(Refusal, match="past 12"):
        training.train(dice(), Options(), medium(force=12, species=Dice(2), downtime=45))


def test_spells_can_be_studied_alongside_training():
    who = approved(medium(downtime=45), DAMAGE)
    who = who.having(training.train(dice(train=HIGH), Options(), who)[0])
    for _ in range(2):
        who = who.having(learning.study(dice(study=[1, 1]), Options(), who, BOOK, DAMAGE)[0])
    with pytest.raises(Refusal, match="has 5"):
        learning.study(dice(), Options(), who, BOOK, DAMAGE)


def test_days_left_from_training_lapse_when_the_clock_moves():
    who = approved(medium(downtime=45), DAMAGE)
    who = who.having(training.train(dice(train=HIGH), Options(), who)[0])
    later = who.having(clock.pass_time(dice(), who, BOOK, 1))
    with pytest.raises(Refusal, match="takes 20 days of downtime from the GM"):
        learning.study(dice(), Options(), later, BOOK, DAMAGE)


def test_days_left_from_training_lapse_with_a_later_course():
    who = medium(magic=None, downtime=46)
    who = who.having(training.train(dice(train=HIGH), Options(), who)[0])
    sheet, _ = awakening.awaken(dice(save=HIGH), who)
    assert (who.sheet.shared_days, sheet.shared_days, sheet.downtime) == (45, 0, 0)


@pytest.mark.parametrize(
    ("endurance", "hours"), [(1, 8), (7, 5), (8, 4), (13, 2), (14, 1), (15, 0.5), (16, 0.25), (18, 0.0625)]
)
def test_the_time_for_a_point_follows_end(endurance, hours):
    assert clock.hours_for_a_point(endurance) == hours


def test_rest_carries_time_over_and_ignores_wounds():
    who = medium(for_now=1, wounds=Wounds(6))
    sheet, _ = clock.rest(dice(), Options(), who, 12)
    assert (sheet.for_now, sheet.rested, clock.hours_until_full(sheet)) == (3, 2, 28)
    assert clock.rest(dice(), Options(), who.having(sheet), 3)[0].for_now == 4


def test_short_rests_add_up_exactly():
    who = medium(for_now=0, profile=Profile(endurance=14))
    for _ in range(3):
        who = who.having(clock.advance(dice(), Options(), [who], BOOK, 200, resting=["mika"])["mika"])
    assert (who.sheet.for_now, who.sheet.rested) == (1, 0)


@pytest.mark.parametrize("force", [8, 14])
def test_rest_ends_at_maximum_for_with_nothing_carried(force):
    sheet, _ = clock.rest(dice(), Options(), medium(for_now=force), 7)
    assert (sheet.for_now, sheet.rested) == (9, 0)


def test_only_those_chosen_rest():
    sheets = clock.advance(
        dice(), Options(), [medium(for_now=1), medium("rin", for_now=1)], BOOK, 3000, resting=["rin"]
    )
    assert (sheets["mika"].for_now, sheets["rin"].for_now) == (1, 2)
