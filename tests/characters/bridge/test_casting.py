from fractions import Fraction

import pytest

from rulebook.bridge.cards import DECK
from tests.characters.bridge.helpers import SENSE, WORKED, WREN, draw_order, piles
from tests.rolls import HAND


def ask(group, wren, **more):
    return group.player.post(f"{wren}/bridge/cast", {**SENSE, **more})["event"]


def test_the_first_worked_case_with_its_boons(group, wren):
    answer = group.gm.post(f"{wren}/bridge/cast", WORKED)
    result = answer["event"]["result"]
    assert (result["works"], result["cards"], result["successes"], result["recovered"]) == (True, HAND, 2, 2)
    assert [(boon["card"], boon["kind"]) for boon in result["boons"]] == [("JC", "minor"), ("7C", "major")]
    assert piles(answer) == (50, 2)
    assert answer["event"]["rolls"][0]["by_hand"]


def test_a_players_cast_waits_for_the_gm_and_then_draws_the_top_four(group, wren):
    order, event = draw_order(wren), ask(group, wren, description="Is the door warded?")
    assert (event["status"], event["question"]["for"], event["rolls"]) == ("waiting", "gm", [])
    assert event["summary"] == "Wren casts Sense Magic at Far-Away range (“Is the door warded?”)."
    assert draw_order(wren) == order
    group.player.post(f"{wren}/bridge/check", {"attribute": "str"}, 409)
    group.player.post(f"/events/{event['id']}/answer", {"needed": 1}, 403)
    group.gm.post(f"/events/{event['id']}/answer", {"needed": 5}, 422)
    result = group.gm.post(f"/events/{event['id']}/answer", {"needed": 3})["event"]["result"]
    assert (result["cards"], result["needed"]) == (order[:4], 3)


def test_the_gm_can_read_all_of_a_long_description(group, wren):
    ask(group, wren, description="word " * 500 + "MARKER")
    assert "MARKER" in group.events(group.gm)[-1]["steps"][0]["text"]


@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_refused_or_withdrawn_cast_draws_nothing(group, wren, who):
    order, event = draw_order(wren), ask(group, wren)
    getattr(group, who).post(f"/events/{event['id']}/cancel", {"note": "Too far."})
    last = group.events(group.player)[-1]
    assert (last["status"], last["result"]["note"], draw_order(wren)) == ("cancelled", "Too far.", order)


def test_a_waiting_cast_keeps_its_int_but_draws_from_the_deck_as_it_is(group, wren):
    event = ask(group, wren)
    group.gm.patch(wren, {"bridge": {"attributes": {"int": "2S"}}})
    group.gm.post(f"{wren}/bridge/damage", {"amount": 1, "rolls": {"draw": ["KS"]}})
    answer = group.gm.post(f"/events/{event['id']}/answer", {"needed": 2, "rolls": {"draw": HAND}})
    assert (answer["event"]["result"]["successes"], piles(answer)) == (2, (49, 3))
    assert answer["character"]["bridge"]["attributes"]["int"] == "2S"


def test_the_chances_of_a_waiting_cast_follow_the_deck_and_keep_its_int(group, wren):
    event = ask(group, wren)

    def hints():
        return [choice["hint"] for choice in group.gm.get(f"/events/{event['id']}")["question"]["choices"]]

    assert hints() == ["98%", "85%", "50%", "13%"]
    group.gm.patch(wren, {"bridge": {"attributes": {"int": "2S"}}})
    left = ["2H", "3H", "4H", "QH", "KH"]
    group.gm.post(f"{wren}/bridge/set-piles", {"discard": [card for card in DECK if card not in left]})
    assert hints() == ["100%", "100%", "40%", "0%"]
    group.gm.post(f"{wren}/bridge/damage", {"amount": 5})
    assert hints() == ["exhausted"] * 4


def test_an_answer_without_a_number_accepts_the_suggestion(group, wren):
    assert group.gm.post(f"/events/{ask(group, wren)['id']}/answer")["event"]["result"]["needed"] == 2


def test_an_answers_cards_can_be_written_in_any_way(group, wren):
    reply = {"needed": 2, "rolls": {"draw": ["3h", "J♣", "9 of diamonds", "7C"]}}
    assert (
        group.gm.post(f"/events/{ask(group, wren)['id']}/answer", reply)["event"]["result"]["cards"] == HAND
    )


def test_a_player_names_the_number_only_with_spoken_rulings(group, wren):
    group.player.post(f"{wren}/bridge/cast", {**SENSE, "needed": 1}, 403)
    group.options(bridge_spoken_rulings=True)
    assert ask(group, wren, needed=1)["status"] == "done"


@pytest.mark.parametrize(
    "change",
    [
        {"verb": "smite"},
        {"needed": 0},
        {"rolls": {"draw": ["3H", "3H"]}},
        {"rolls": {"draw": [3]}},
        {"spell": 1},
    ],
)
def test_a_bad_cast_changes_nothing(group, wren, change):
    group.gm.post(f"{wren}/bridge/cast", WORKED | change, 422)
    assert piles(group.gm.get(wren)) == (52, 0)


def test_the_campaigns_options_reach_the_rules(group, wren):
    group.options(bridge_ace="high", bridge_own_card="succeeds", bridge_recover="before-discard")
    answer = group.gm.post(f"{wren}/bridge/cast", WORKED | {"rolls": {"draw": ["A♥", "9♣", "kd", "QD"]}})
    assert (answer["event"]["result"]["hits"], piles(answer)) == (["9C"], (48, 4))


@pytest.mark.parametrize(("needed", "ways"), [(1, 265880), (None, 229400), (3, 135160), (4, 35960)])
def test_odds_are_the_worked_cases_and_default_to_the_suggestion(group, wren, needed, ways):
    odds = group.player.post(f"{wren}/bridge/cast/odds", {**SENSE, "needed": needed})
    assert odds["works"] == str(Fraction(ways, 270725))
    assert (list(odds["outcomes"]), sum(map(Fraction, odds["outcomes"].values()))) == (list("01234"), 1)


def test_a_saved_ruling_is_cast_by_anyone_without_waiting(group, wren):
    event = ask(group, wren, description="Finds wards.")
    group.gm.post(f"/events/{event['id']}/save-spell", {"name": "Wardsight"}, 422)
    group.gm.post(f"/events/{event['id']}/answer", {"needed": 3})
    group.player.post(f"/events/{event['id']}/save-spell", {"name": "Wardsight"}, 403)
    spell = group.gm.post(f"/events/{event['id']}/save-spell", {"name": "Wardsight"}, 201)
    assert spell | SENSE | {"needed": 3, "description": "Finds wards.", "secret": False} == spell

    moss = group.character(group.other, "Moss", bridge=WREN)
    group.other.post(f"{moss}/bridge/cast", {"spell": spell["id"], "needed": 1}, 403)
    cast = group.other.post(f"{moss}/bridge/cast", {"spell": spell["id"]})["event"]
    assert (cast["status"], cast["result"]["needed"], cast["result"]["spell"]) == ("done", 3, spell["id"])
    group.gm.patch(f"/spells/{spell['id']}", {"needed": 1})
    assert group.other.post(f"{moss}/bridge/cast", {"spell": spell["id"]})["event"]["result"]["needed"] == 1
    group.gm.delete(f"/spells/{spell['id']}")
    assert group.gm.post(f"{moss}/bridge/cast", {"spell": spell["id"]}, 422)["code"] == "archived"


def test_the_ruling_of_a_secret_cast_is_saved_as_a_secret_spell(group, wren):
    event = group.gm.post(f"{wren}/bridge/cast", WORKED | {"secret": True})["event"]
    spell = group.gm.post(f"/events/{event['id']}/save-spell", {"name": "The Plot"})
    group.player.post(f"{wren}/bridge/cast", {"spell": spell["id"]}, 404)
    assert "The Plot" not in group.player.page(f"{wren}/tab/bridge")


def test_undo_restores_the_piles_but_not_the_next_draw(group, wren):
    order = draw_order(wren)
    event = group.gm.post(f"{wren}/bridge/cast", {**SENSE, "needed": 1})["event"]
    group.gm.post(f"/events/{event['id']}/undo")
    assert sorted(draw_order(wren)) == sorted(order)
    assert draw_order(wren) != order


def test_a_real_deck_is_asked_for_its_cards_only_after_the_ruling(group):
    group.options(manual_rolls=True)
    wren = group.character(group.player, bridge=WREN | {"real_deck": True})
    address = f"/events/{ask(group, wren)['id']}/answer"
    assert group.gm.post(address, {"needed": 2})["event"]["question"]["for"] == "player"
    answer = group.player.post(address, {"rolls": {"draw": HAND}})
    assert (answer["event"]["result"]["works"], piles(answer)) == (True, (50, 2))
    assert "slide 2 random discards" in group.player.page(f"/events/{answer['event']['id']}")
