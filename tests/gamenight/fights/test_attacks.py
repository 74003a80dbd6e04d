"""An attack that ends its fighter's turn in the same tap."""

import re
from html import unescape

import pytest

from tests.characters.cosmos.factories import Medium
from tests.characters.factories import hero
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies, npc
from tests.html_parsing import filled_in

KNIFE = {"name": "Knife", "dice": "2d8", "damage": 3}


def ambush(group, visibility="open"):
    mika, imp = hero(group, group.player), npc(group, "Imp", visibility, saved_rolls=[KNIFE])
    fight = Battle(group, copies(imp, 2), mika)
    return fight, {"name": "Knife", "targets": [{"character": id_of(mika)}]}


def tap(group, fight, body):
    """Sends the row's form as it is drawn, and returns the address of the toast's Undo."""
    drawn = filled_in(group.gm.page(f"{group.url}/screen"))
    typed = {name: drawn[name][0] for name in ("turn", "end_turn")} | {"name": "Knife"}
    toast = group.gm.submit(f"{fight.url}/attack", typed | {"who": body["targets"][0]["character"]})
    return unescape(re.search(r'hx-post="([^"]+)"', toast)[1])


def blows(group, fight, name):
    return [each["amount"] for each in group.gm.get(fight.sheet(name))["blows"]]


@pytest.mark.slow
def test_an_attack_ends_the_turn_once_unless_told_not_to(group):
    fight, knife = ambush(group)
    assert fight.do("attack", **knife, end_turn=False)["next"] is None
    assert fight.where() == (1, "Imp 1")
    turn = fight.seen()["turn"]
    answer = fight.do("attack", **knife, turn=turn, rolls={"roll": [4, 5]})
    assert (answer["event"]["result"]["total"], answer["next"]["summary"]) == (9, "It is Imp 2’s turn.")
    assert fight.do("attack", 409, **knife, turn=turn)["code"] == "turn-passed"
    assert fight.do("attack", 422, name="Sword")["code"] == "no-such-roll"
    assert (fight.where(), blows(group, fight, "Imp 1"), blows(group, fight, "Imp 2")) == (
        (1, "Imp 2"),
        [3, 3],
        [],
    )


@pytest.mark.slow
def test_one_undo_takes_back_the_attack_and_the_end_of_the_turn(group):
    fight, knife = ambush(group)
    group.gm.submit(tap(group, fight, knife))
    assert (fight.where(), blows(group, fight, "Imp 1")) == ((1, "Imp 1"), [])

    undo = tap(group, fight, knife)
    tap(group, fight, knife)
    assert "would be undone too" in group.gm.submit(undo, status=409)
    assert fight.where() == (1, "Mika")


def test_the_log_undoes_the_end_of_the_turn_alone_but_not_the_attack_alone(group):
    fight, knife = ambush(group)
    answer = fight.do("attack", **knife)
    assert fight.undo(answer, 409)["code"] == "later-action"
    fight.undo({"event": answer["next"]})
    assert (fight.where(), blows(group, fight, "Imp 1")) == ((1, "Imp 1"), [3])


@pytest.mark.slow
def test_a_hidden_attacker_stays_hidden_though_the_turn_passes_to_a_player(group):
    fight, knife = ambush(group, "hidden")
    for _ in range(2):
        fight.do("attack", **knife)
    told = group.events(group.player)
    assert told[-1]["summary"] == "It is Mika’s turn."
    assert "Imp" not in str(told)


@pytest.mark.slow
def test_the_last_attack_of_a_round_keeps_the_turn_while_a_cosmos_spell_could_run_out(group):
    vex, imp = Medium(group, "Force Shield 1"), npc(group, "Imp", saved_rolls=[KNIFE])
    fight = Battle(group, vex.url, imp)
    fight.do("next")
    assert "end_turn" in filled_in(group.gm.page(f"{group.url}/screen"))
    group.gm.post(
        f"{vex.url}/cosmos/cast", {"spell": group.spell("Force Shield 1"), "rolls": {"cast": [5, 5]}}
    )
    page = group.gm.page(f"{group.url}/screen")
    assert "before damage is applied" in page
    assert not filled_in(page).get("end_turn")
