import pytest

from rulebook.cosmos import checks, scores
from rulebook.cosmos.scores import Profile, Skill
from rulebook.cosmos.sheet import Wounds
from rulebook.refusal import Refusal
from tests.rulebook.cosmos.factories import dice, medium


@pytest.mark.parametrize("text", ["777A98", "777a98", "777-A98", " 777–a98 ", "7 7 7 10 9 8", "7,7,7,A,9,8"])
def test_a_profile_is_read_as_people_write_it(text):
    assert scores.parse_profile(text) == Profile(7, 7, 7, 10, 9, 8)


@pytest.mark.parametrize("text", ["", "777A9", "777A98B", "777?98", "７77A98", "777ß98"])
def test_a_bad_profile_is_refused(text):
    with pytest.raises(Refusal):
        scores.parse_profile(text)


@pytest.mark.parametrize("profile", [Profile(0, 9, 10, 18, 21, 35), Profile(36, 1, 2, 3, 4, 9999)])
def test_a_profile_reads_back_as_it_was_written(profile):
    assert scores.parse_profile(str(profile)) == profile


@pytest.mark.parametrize(
    ("text", "score"), [("A", 10), ("h", 17), ("I", 18), ("K", 20), ("L", 21), ("12", 12)]
)
def test_no_letter_is_skipped(text, score):
    assert scores.parse_score(text) == score


@pytest.mark.parametrize("text", ["+a", "NaN", "1e309", "-1", "10000", "2147483648", ""])
def test_nonsense_is_no_score(text):
    with pytest.raises(Refusal, match="isn’t a score"):
        scores.parse_score(text)


def test_a_skill_level_follows_the_last_hyphen():
    assert scores.parse_skills("Physics-1, Jack-o-T-2, Vacc Suit -0, Zero-G-1,\nZero-G Combat") == (
        Skill("Physics", 1),
        Skill("Jack-o-T", 2),
        Skill("Vacc Suit", 0),
        Skill("Zero-G", 1),
        Skill("Zero-G Combat", 0),
    )


@pytest.mark.parametrize("text", ["Math-1, math-2", "-1", "Math-10000", "x" * 121])
def test_a_bad_skill_list_is_refused(text):
    with pytest.raises(Refusal):
        scores.parse_skills(text)


def test_scores_are_rolled_on_2d_and_for_on_3d():
    rolls = {"str": [1, 1], "dex": [1, 2], "end": [2, 2], "int": [6, 6], "edu": [3, 3], "soc": [5, 5]}
    assert checks.roll_scores(dice(**rolls, **{"for": [6, 6, 5]})) == (Profile(2, 3, 4, 12, 6, 10), 17)


@pytest.mark.parametrize(("faces", "works"), [([1, 2, 2], True), ([2, 2, 2], False)])
def test_a_save_is_against_the_wounded_score(faces, works):
    assert checks.save(dice(save=faces), medium(wounds=Wounds(endurance=2)), "end").works is works


@pytest.mark.parametrize(
    ("faces", "modifier", "works"), [([4, 5], 0, True), ([4, 4], 0, False), ([1, 1], 20, False)]
)
def test_a_skill_roll_needs_ten_and_no_natural_two(faces, modifier, works):
    assert checks.skill_roll(dice(skill=faces), medium(), "physics", modifier).works is works
