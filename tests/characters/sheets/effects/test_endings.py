"""How a spell ends when it is dismissed, when the scene ends and as the clock moves, and a hit once it is applied."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.characters.sorcery.factories import Sorcerer, new_spell, pick
from tests.rolls import HIT, WIN
from tests.rulebook.cosmos.factories import SENSE


def names(character):
    return [each["name"] for each in character.group.gm.get(character.url)["affected_by"]]


@pytest.mark.slow
def test_a_bearer_dismisses_a_gift_but_not_a_spell_that_beat_them(group):
    mika, rin = Sorcerer(group, group.player, "Mika", 3).knows("Lure"), Sorcerer(group, group.other, "Rin", 0)
    mika.cast("Lure", rin.target)
    rin.do("dismiss-effect", effect=rin.sheet["effects"][0]["id"])
    assert (names(rin), mika.sheet["concentrating"]) == ([], None)

    mika.cast("Lure", rin.target | {"willing": False}, by=group.gm, rolls=WIN)
    assert rin.do("dismiss-effect", effect=rin.sheet["effects"][0]["id"], status=422)["code"] == "imposed"
    assert (names(rin), mika.sheet["concentrating"]) == (["Lure"], group.spell("Lure"))


def test_the_scene_ends_every_spell_and_restores_nothing(group):
    mika = Sorcerer(group, group.player, "Mika", 4).knows("Illusions")
    mika.cast("Illusions")
    assert (names(mika), mika.sheet["concentrating"]) == (["Illusions"], group.spell("Illusions"))
    group.gm.post(f"{group.url}/end-scene")
    assert pick(mika.sheet, "effects", "concentrating", "pp") == ([], None, 17)


@pytest.mark.slow
def test_concentration_ends_when_its_spell_runs_out_on_another(group):
    haste = new_spell(group, "Haste", reach="others", duration="turns", turns=2, concentration=True)
    mika, rin = (
        Sorcerer(group, group.player, "Mika", 3).knows("Haste"),
        Sorcerer(group, group.other, "Rin", 0),
    )
    mika.cast("Haste", rin.target)
    rin.do("end-turn")
    assert mika.sheet["concentrating"] == haste
    rin.do("end-turn")
    assert (names(rin), mika.sheet["concentrating"]) == ([], None)


def test_rolled_damage_waits_for_the_gm_and_applies_once(group):
    new_spell(group, "Zap", reach="others", damage="2d6+1")
    mika, rin = Sorcerer(group, group.player, "Mika", 3).knows("Zap"), Sorcerer(group, group.other, "Rin", 0)
    result = mika.cast("Zap", rin.target, by=group.gm, rolls={"damage": [3, 4]})["result"]
    assert (result["damage"], len(result["hits"]), rin.sheet["hp"]) == (8, 1, 20)
    group.gm.post(f"{group.url}/apply-hits", {"hits": result["hits"]})
    assert group.gm.post(f"{group.url}/apply-hits", {"hits": result["hits"]}, 422)["code"] == "no-such-hit"
    assert rin.sheet["hp"] == 12


@pytest.mark.slow
def test_the_round_of_casting_is_an_effects_first(group):
    mika = Medium(group, SENSE.name)
    mika.cast(SENSE.name, HIT, duration=1)
    for left in ([SENSE.name], []):
        group.gm.post(f"{group.url}/advance", {"rounds": 1})
        assert names(mika) == left
    mika.cast(SENSE.name, HIT, duration=1)
    group.gm.post(f"{group.url}/advance", {"rounds": 2})
    assert names(mika) == []


def test_a_permanent_effect_outlasts_the_clock(group):
    new_spell(group, "Mark", system="cosmos", permanent=True)
    mika = Medium(group, "Mark")
    mika.cast("Mark", HIT)
    group.gm.post(f"{group.url}/advance", {"rounds": 10**9})
    assert names(mika) == ["Mark"]
