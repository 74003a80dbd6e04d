"""Conditions on a fighter who has no sheet."""

import json

import pytest

from tests.characters.factories import hero
from tests.gamenight.fights.factories import Battle


def give(fight, fighter, name, turns=None, status=200, **more):
    return fight.gm.patch(
        fight.row(fighter), {"add_condition": {"name": name, "turns": turns}, **more}, status
    )


def borne(fight, fighter):
    return {each["name"]: each["turns"] for each in fight.fighter(fighter)["conditions"]}


@pytest.mark.slow
def test_they_count_down_on_their_bearers_turns_and_undo_puts_them_back(group):
    fight = Battle(group, "Bat", "Rat")
    give(fight, "Rat", "prone")
    given = give(fight, "Rat", "dazed", 2)
    assert given["event"]["summary"] == "Rat is now dazed."
    turns, left = [], []
    for _ in range(4):
        turns.append(fight.do("next"))
        left.append(borne(fight, "Rat").get("dazed"))
    assert left == [2, 1, 1, None]
    for turn in reversed(turns):
        fight.undo(turn)
    assert borne(fight, "Rat") == {"prone": None, "dazed": 2}
    fight.undo(given)
    assert borne(fight, "Rat") == {"prone": None}
    fight.do("reset")
    assert borne(fight, "Rat") == {}


def test_they_count_down_on_the_fallen(group):
    fight = Battle(group, "Bat", "Rat", "Cat")
    give(fight, "Rat", "burning", 3, fallen=True)
    fight.do("next")
    assert (fight.where(), borne(fight, "Rat")) == ((1, "Cat"), {"burning": 2})


@pytest.mark.slow
def test_players_learn_nothing_of_them(group):
    mika = hero(group, group.player)
    fight = Battle(group, "Rat", mika)
    give(fight, "Rat", "charmed", 2)
    give(fight, "Rat", "cursed", 1, fallen=True)
    fight.do("next")
    log = json.dumps(group.player.get(f"{group.url}/events"))
    assert "Rat falls." in log
    for seen in (log, json.dumps(fight.seen(group.player)), group.player.page(mika)):
        assert "charmed" not in seen
        assert "cursed" not in seen


def test_a_characters_conditions_stay_on_their_sheet(group):
    fight = Battle(group, hero(group, group.player))
    assert "on their sheet" in give(fight, "Mika", "prone", status=422)["message"]


def test_the_panel_adds_one_and_its_tag_removes_it(group):
    fight = Battle(group, "Rat")
    address = f"{fight.row('Rat')}/condition"
    assert address in group.gm.page(fight.row("Rat"))
    group.gm.submit(address, {"name": "", "turns": "2"}, 422)
    group.gm.submit(address, {"name": "prone", "turns": "2"})
    assert "Remove prone (2 turns)" in group.gm.page(f"{group.url}/screen")
    group.gm.submit(address, {"remove": "prone"})
    assert borne(fight, "Rat") == {}


@pytest.mark.slow
def test_they_survive_export_and_a_file_is_checked_for_them(group):
    fight = Battle(group, "Rat", "Bat")
    give(fight, "Rat", "dazed", 2)
    fight.do("next")
    exported = group.gm.get(f"{group.url}/export")
    url = f"/campaigns/{group.gm.post('/campaigns/import', exported)['id']}"
    assert "dazed (1 turn)" in group.gm.page(f"{url}/screen")
    events = group.gm.get(f"{url}/events?limit=1000")["items"]
    group.gm.post(f"/events/{next(each['id'] for each in events if each['kind'] == 'next-turn')}/undo")
    assert "dazed (2 turns)" in group.gm.page(f"{url}/screen")

    [state] = exported["features"]["fights"]["states"].values()
    state["fighters"][0]["conditions"][0]["turns"] = 0
    assert ".fighters.0.conditions.0.turns: " in group.gm.post("/campaigns/import", exported, 422)["message"]
