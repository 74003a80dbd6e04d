"""What is done in a turn depends on that turn."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.characters.factories import at, hero
from tests.gamenight.fights.factories import Battle, npc
from tests.rolls import HIT, MISS

KNIFE = {"saved_rolls": [{"name": "Knife", "dice": "2d6", "damage": 2}]}


def back_to(group, answer):
    """Undoes back to an action, and returns the kinds of event that the preview listed."""
    address = f"/events/{answer['event']['id']}/undo-back"
    listed = [each["kind"] for each in group.gm.get(address)["items"]]
    group.gm.post(address)
    return listed


@pytest.mark.slow
def test_undoing_a_round_takes_back_a_cast_that_was_made_in_it(group):
    mika = Medium(group, "Force Shield 1")
    fight = Battle(group, mika.url, "Rat")
    fight.do("next")
    before, new_round = mika.sheet, fight.do("next")
    mika.cast("Force Shield 1", HIT)
    assert "Mika casts Force Shield 1" in fight.undo(new_round, 409)["message"]
    assert back_to(group, new_round) == ["cast", "next-turn"]
    assert (mika.sheet, fight.where()) == (before, (1, "Rat"))
    assert mika.cast("Force Shield 1", HIT)["status"] == "done"


def test_a_cast_that_waits_is_cancelled_with_its_turn(group):
    mika = Medium(group, "Force Shield 1")
    turn = Battle(group, "Rat", mika.url).do("next")
    cast = mika.cast("Force Shield 1", MISS)
    assert back_to(group, turn) == ["cast", "next-turn"]
    assert group.gm.get(f"/events/{cast['id']}")["status"] == "cancelled"


def test_the_clock_cannot_go_back_under_a_spent_round(group):
    mika = Medium(group, "Force Shield 1")
    Battle(group, mika.url)
    moved = group.gm.post(f"{group.url}/advance", {"rounds": 5})
    mika.cast("Force Shield 1", HIT)
    assert back_to(group, moved) == ["cast", "advance"]


@pytest.mark.slow
def test_undoing_back_across_turns_takes_the_attacks_made_in_them_and_nothing_else(group):
    mika, bystander = hero(group, group.player), npc(group, "Cook")
    imp, ogre = npc(group, "Imp", **KNIFE), npc(group, "Ogre", **KNIFE)
    fight = Battle(group, "Rat", imp, ogre, mika)
    group.gm.post(f"{ogre}/sorcery/damage", {"amount": 1})
    first = fight.do("next")
    for attacker in (imp, ogre):
        group.gm.post(f"{attacker}/use-roll", {"name": "Knife", "targets": [{"name": "Rat"}]})
        fight.do("next")
    group.gm.delete(fight.row("Imp"), 204)
    group.gm.post(f"{bystander}/sorcery/damage", {"amount": 1})
    group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 2})
    fight.do("fighters", **at(npc(group, "Latecomer")))
    fight.do("end")
    group.gm.post(f"{mika}/sorcery/damage", {"amount": 2})

    turns = ["next-turn", "use-roll", "next-turn", "use-roll", "next-turn"]
    assert back_to(group, first) == ["end-fight", "add-fighter", "remove-fighter", *turns]
    assert fight.where() == (1, "Rat")
    assert [group.gm.get(each)["sorcery"]["hp"] for each in (ogre, bystander, mika)] == [4, 4, 18]
