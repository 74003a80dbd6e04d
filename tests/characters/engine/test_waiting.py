"""A cast that stops for a decision, and rolls that are entered by hand."""

import pytest

from tests.characters.heroes import at, blast, damage, hero
from tests.rolls import MISS


@pytest.fixture
def mika(table):
    table.options(manual_rolls=True)
    return hero(table, table.player)


def short_by_three(table, mika, **body):
    event = damage(table, table.player, mika, **{"rolls": MISS, **body})["event"]
    assert (event["status"], event["question"]["for"]) == ("waiting", "player")
    return f"/events/{event['id']}"


def test_a_waiting_cast_has_changed_nothing_and_blocks_the_next(table, mika):
    short_by_three(table, mika)
    assert table.player.get(mika)["cosmos"]["for_now"] == 9
    damage(table, table.player, mika, 409)
    blast(table, table.player, mika, 409)


def test_waiting_never_blocks_edits_the_clock_or_being_targeted(table, mika):
    event = short_by_three(table, mika)
    table.gm.patch(mika, {"cosmos": {"for_now": 6}})
    table.gm.post(f"{table.url}/advance", {"rounds": 1})
    blast(table, table.other, hero(table, table.other, "Rin"), targets=[at(mika)])
    assert table.player.post(f"{event}/answer", {"pay": True})["character"]["cosmos"]["for_now"] == 6 - 1 - 3


def test_an_answer_keeps_the_dice_and_takes_a_new_seq(table, mika):
    event = short_by_three(table, mika, rolls={**MISS, "damage": [4]})
    before = table.player.get(event)
    after = table.player.post(f"{event}/answer", {"pay": True})["event"]
    assert [(roll["name"], roll["values"]) for roll in after["rolls"]] == [("cast", [3, 3]), ("damage", [4])]
    assert [each["id"] for each in table.other.get(f"{table.url}/events?after={before['seq']}")["items"]] == [
        after["id"]
    ]
    table.player.post(f"{event}/answer", {"pay": True}, 409)


def test_a_waiting_cast_keeps_its_spell_and_options(table, mika):
    event = short_by_three(table, mika)
    table.gm.patch(f"/spells/{table.spell('Damage 1')}", {"unity": 4, "name": "Ruin"})
    table.options(cosmos_level_dm="full")
    answered = table.player.post(f"{event}/answer", {"pay": True})
    assert answered["character"]["cosmos"]["for_now"] == 9 - 1 - 3
    assert "Damage 1" in answered["event"]["summary"]


@pytest.mark.parametrize("reply", [{}, {"pay": 1}, {"needed": 2}, {"pay": True, "extra": 1}])
def test_an_answer_must_fit_the_question(table, mika, reply):
    assert "pay" in table.player.post(f"{short_by_three(table, mika)}/answer", reply, 422)["message"]


def test_only_its_player_or_the_gm_answers_and_only_the_gm_cancels_a_roll(table, mika):
    event = short_by_three(table, mika)
    table.other.post(f"{event}/answer", {"pay": False}, 403)
    table.player.post(f"{event}/cancel", status=403)
    assert table.gm.post(f"{event}/cancel")["event"]["status"] == "cancelled"
    assert table.player.get(mika)["cosmos"]["for_now"] == 9


def test_real_dice_are_asked_for_one_roll_at_a_time(table, mika):
    event = damage(table, table.player, mika, by_hand=True, target={"name": "Imp", "force": 7})["event"]
    for name, values in (("cast", [5, 6]), ("matrix", [4, 3]), ("damage", [5])):
        assert event["question"]["call"] == {"name": name, "count": len(values), "sides": 6}
        event = table.player.post(f"/events/{event['id']}/answer", {"rolls": {name: values}})["event"]
    assert (event["status"], event["result"]["damage"]) == ("done", 5)
    assert all(roll["by_hand"] for roll in event["rolls"])


def test_a_wrong_face_is_refused_and_can_be_entered_again(table, mika):
    answer = f"/events/{damage(table, table.player, mika, by_hand=True)['event']['id']}/answer"
    table.player.post(answer, {"rolls": {"cast": [5, 7]}}, 422)
    assert table.player.post(answer, {"rolls": {"cast": [5, 6]}})["event"]["rolls"][0]["values"] == [5, 6]


def test_the_server_can_finish_what_was_begun_by_hand(table, mika):
    answer = f"/events/{damage(table, table.player, mika, by_hand=True)['event']['id']}/answer"
    table.player.post(answer, {"rolls": {"cast": [5, 6]}})
    rolls = table.player.post(answer, {"by_hand": False})["event"]["rolls"]
    assert [(roll["name"], roll["by_hand"]) for roll in rolls] == [("cast", True), ("damage", False)]
