"""A cast that stops for a decision, and rolls that are entered by hand."""

import pytest

from tests.characters.factories import at, blast, damage, hero
from tests.rolls import MISS


@pytest.fixture
def mika(group):
    group.options(manual_rolls=True)
    return hero(group, group.player)


def short_by_three(group, mika, **body):
    event = damage(group, group.player, mika, **{"rolls": MISS, **body})["event"]
    assert (event["status"], event["question"]["for"]) == ("waiting", "player")
    return f"/events/{event['id']}"


def test_a_waiting_cast_has_changed_nothing_and_blocks_the_next(group, mika):
    short_by_three(group, mika)
    assert group.player.get(mika)["cosmos"]["for_now"] == 9
    damage(group, group.player, mika, 409)
    blast(group, group.player, mika, 409)


@pytest.mark.slow
def test_waiting_never_blocks_edits_the_clock_or_being_targeted(group, mika):
    event = short_by_three(group, mika)
    group.gm.patch(mika, {"cosmos": {"for_now": 6}})
    group.gm.post(f"{group.url}/advance", {"rounds": 1})
    blast(group, group.other, hero(group, group.other, "Rin"), targets=[at(mika)])
    assert group.player.post(f"{event}/answer", {"pay": True})["character"]["cosmos"]["for_now"] == 6 - 1 - 3


def test_an_answer_keeps_the_dice_and_takes_a_new_seq(group, mika):
    event = short_by_three(group, mika, rolls={**MISS, "damage": [4]})
    before = group.player.get(event)
    after = group.player.post(f"{event}/answer", {"pay": True})["event"]
    assert [(roll["name"], roll["values"]) for roll in after["rolls"]] == [("cast", [3, 3]), ("damage", [4])]
    assert [each["id"] for each in group.other.get(f"{group.url}/events?after={before['seq']}")["items"]] == [
        after["id"]
    ]
    group.player.post(f"{event}/answer", {"pay": True}, 409)


def test_a_waiting_cast_keeps_its_spell_and_options(group, mika):
    event = short_by_three(group, mika)
    group.gm.patch(f"/spells/{group.spell('Damage 1')}", {"unity": 4, "name": "Ruin"})
    group.options(cosmos_level_dm="full")
    answered = group.player.post(f"{event}/answer", {"pay": True})
    assert answered["character"]["cosmos"]["for_now"] == 9 - 1 - 3
    assert "Damage 1" in answered["event"]["summary"]


@pytest.mark.parametrize("reply", [{}, {"pay": 1}, {"needed": 2}, {"pay": True, "extra": 1}])
def test_an_answer_must_fit_the_question(group, mika, reply):
    assert "pay" in group.player.post(f"{short_by_three(group, mika)}/answer", reply, 422)["message"]


def test_only_its_player_or_the_gm_answers_and_only_the_gm_cancels_a_roll(group, mika):
    event = short_by_three(group, mika)
    group.other.post(f"{event}/answer", {"pay": False}, 403)
    group.player.post(f"{event}/cancel", status=403)
    assert group.gm.post(f"{event}/cancel")["event"]["status"] == "cancelled"
    assert group.player.get(mika)["cosmos"]["for_now"] == 9


def test_real_dice_are_asked_for_one_roll_at_a_time(group, mika):
    event = damage(group, group.player, mika, by_hand=True, target={"name": "Imp", "force": 7})["event"]
    for name, values in (("cast", [5, 6]), ("matrix", [4, 3]), ("damage", [5])):
        assert event["question"]["call"] == {"name": name, "count": len(values), "sides": 6}
        event = group.player.post(f"/events/{event['id']}/answer", {"rolls": {name: values}})["event"]
    assert (event["status"], event["result"]["damage"]) == ("done", 5)
    assert [roll["by_hand"] for roll in event["rolls"]] == [True] * 3


def test_a_wrong_face_is_refused_and_can_be_entered_again(group, mika):
    answer = f"/events/{damage(group, group.player, mika, by_hand=True)['event']['id']}/answer"
    group.player.post(answer, {"rolls": {"cast": [5, 7]}}, 422)
    assert group.player.post(answer, {"rolls": {"cast": [5, 6]}})["event"]["rolls"][0]["values"] == [5, 6]


def test_the_server_can_finish_what_was_begun_by_hand(group, mika):
    answer = f"/events/{damage(group, group.player, mika, by_hand=True)['event']['id']}/answer"
    group.player.post(answer, {"rolls": {"cast": [5, 6]}})
    rolls = group.player.post(answer, {"by_hand": False})["event"]["rolls"]
    assert [(roll["name"], roll["by_hand"]) for roll in rolls] == [("cast", True), ("damage", False)]
