"""A cast that waits for dice, and rolls that wait for the GM, while the game goes on."""

import pytest

from tests.characters.sorcery.factories import Sorcerer, new_spell
from tests.rolls import WIN


@pytest.fixture(autouse=True)
def zap(group):
    return new_spell(group, "Zap", gp=3, pp=1, reach="others", range_m=10, damage="1d6")


def lines(event):
    return [step["text"] for step in event["steps"]]


@pytest.mark.slow
def test_a_won_contest_stays_won_whatever_changes_before_the_damage(group, mika, rin):
    mika.knows("Lure", "Zap").cast("Lure", rin.target)
    unwilling = rin.target | {"willing": False}
    event = mika.cast("Zap", unwilling, by=group.gm, rolls=WIN, by_hand=True, drop_concentration=True)
    rin.set(resolve=50)
    mika.set(pp=5)
    group.gm.post(f"{group.url}/end-scene")
    group.gm.delete(f"/spells/{mika.spell('Zap')}")
    done = group.gm.post(f"/events/{event['id']}/answer", {"rolls": {"damage": [4]}})["event"]
    assert lines(done)[:-1] == lines(event)
    assert ([hit["amount"] for hit in mika.sheet["hits"]], mika.sheet["pp"]) == ([4], 4)


@pytest.fixture
def rolled(group, mika, rin):
    mika.knows("Zap").cast("Zap", rin.target, by=group.gm, rolls={"damage": [4]})


def test_ending_the_scene_logs_the_rolls_that_it_drops(group, rin, rolled):
    event = group.gm.post(f"{group.url}/end-scene")["event"]
    assert (lines(event), rin.sheet["hp"]) == (["Zap’s 4 damage for Rin is dropped."], 20)


@pytest.mark.slow
@pytest.mark.parametrize(("choice", "hp"), [("apply", 16), ("drop", 20)])
def test_the_page_asks_what_becomes_of_them(group, mika, rin, rolled, choice, hp):
    panel = f"{group.url}/do/sorcery/end-scene"
    assert "4 damage for Rin" in group.gm.submit(panel, status=422)
    assert len(mika.sheet["hits"]) == 1
    group.gm.submit(panel, {"warned": 1, "hits": choice})
    assert (mika.sheet["hits"], rin.sheet["hp"]) == ([], hp)


def test_a_hidden_casters_dropped_roll_stays_secret(group, rin):
    shade = Sorcerer(group, group.gm, "Shade", 3, visibility="hidden").knows("Zap")
    shade.cast("Zap", rin.target)
    group.gm.post(f"{group.url}/end-scene")
    assert lines(group.events(group.other)[-1]) == []


def test_with_nothing_waiting_one_tap_ends_the_scene(group):
    assert "ends the scene" in group.gm.submit(f"{group.url}/do/sorcery/end-scene")
