"""Making a spell secret takes it out of what players can read of earlier events."""

import json

import pytest

from tests.characters.factories import at, hero
from tests.characters.sorcery.factories import new_spell
from tests.gamenight.fights.factories import Battle

NAME = "Nightveil"


def readable(group, person):
    """All that someone can read of the log, through the API and the pages."""
    events = group.events(person)
    pages = [f"{group.url}/log", f"{group.url}/pulse", *(f"/events/{event['id']}" for event in events[-5:])]
    return json.dumps(events) + "".join(map(person.page, pages))


def taught(group, mika, **fields):
    spell = new_spell(group, NAME, gp=1, pp=1, **fields)
    group.gm.post(f"{mika}/sorcery/learn", {"spell": spell})
    return spell


def cast(group, mika):
    spell = taught(group, mika, reach="others", damage="1d6")
    hits = group.player.post(f"{mika}/sorcery/cast", {"spell": spell, "targets": [at(mika)]})["event"][
        "result"
    ]["hits"]
    group.gm.post(f"{group.url}/apply-hits", {"hits": hits})
    return spell


def undone_cast(group, mika):
    spell = taught(group, mika)
    event = group.player.post(f"{mika}/sorcery/cast", {"spell": spell})["event"]
    group.gm.post(f"/events/{event['id']}/undo")
    return spell


def running_out_in_a_fight(group, mika):
    spell = taught(group, mika, duration="turns", turns=1)
    battle = Battle(group, mika, "Rat")
    group.player.post(f"{mika}/sorcery/cast", {"spell": spell})
    for _ in range(3):
        battle.do("next")
    return spell


def letting_go(group, mika):
    spell = taught(group, mika, duration="scene", concentration=True)
    group.player.post(f"{mika}/sorcery/cast", {"spell": spell})
    group.player.post(f"{mika}/sorcery/stop-concentrating")
    group.gm.post(f"{group.url}/end-scene")
    return spell


def dropped_with_the_scene(group, mika):
    spell = taught(group, mika, reach="others", damage="1d6")
    group.player.post(f"{mika}/sorcery/cast", {"spell": spell, "targets": [at(mika)]})
    group.gm.post(f"{group.url}/end-scene")
    return spell


def shield_that_ends(group, mika):
    spell = group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": NAME, "effect": "shield"})["id"]
    group.gm.post(f"{mika}/cosmos/learn", {"spell": spell, "method": "known"})
    group.player.post(f"{mika}/cosmos/ready", {"spells": [spell]})
    group.gm.post(f"{mika}/cosmos/cast", {"spell": spell, "rolls": {"cast": [6, 6, 6, 6]}})
    group.gm.post(f"{group.url}/advance", {"days": 1})
    return spell


def saved_ruling(group, mika):
    ruling = {"system": "bridge", "name": NAME, "verb": "sense", "noun": "magic", "needed": 1}
    spell = group.gm.post(f"{group.url}/spells", ruling)["id"]
    group.player.post(f"{mika}/bridge/cast", {"spell": spell})
    return spell


DEEDS = [
    cast,
    undone_cast,
    running_out_in_a_fight,
    letting_go,
    dropped_with_the_scene,
    shield_that_ends,
    saved_ruling,
]


@pytest.mark.slow
@pytest.mark.parametrize("renaming", [{}, {"name": "The Other"}], ids=["same name", "renamed"])
@pytest.mark.parametrize("deed", DEEDS)
def test_the_log_and_the_recap_lose_a_spell_that_is_made_secret(group, deed, renaming):
    mika = hero(group, group.player)
    group.gm.post(f"{group.url}/nights/start")
    spell = deed(group, mika)
    before = group.events(group.other)
    assert NAME in json.dumps(before)

    group.gm.patch(f"/spells/{spell}", {"secret": True, **renaming})
    after = readable(group, group.other)
    assert (NAME in after, "casts" in after, f'"spell": {spell},' in after) == (False, False, False)
    assert group.other.get(f"{group.url}/events?q={NAME}")["count"] == 0
    assert NAME in json.dumps(group.events(group.gm))
    listed = {event["id"] for event in group.events(group.other)}
    for event in before:
        group.other.get(f"/events/{event['id']}", 200 if event["id"] in listed else 404)
    assert group.gm.post(f"{group.url}/nights/end")["recap"] in ("", "## Fights\n- Fight, not over yet.")

    group.gm.patch(f"/spells/{spell}", {"secret": False})
    assert group.events(group.other)[: len(before)] == before


@pytest.mark.slow
def test_a_turn_in_which_it_ran_out_is_still_told(group):
    spell = running_out_in_a_fight(group, hero(group, group.player))
    group.gm.patch(f"/spells/{spell}", {"secret": True})
    turns = [event["summary"] for event in group.events(group.other) if event["kind"] == "next-turn"]
    assert turns == ["It is Rat’s turn.", "Round 2 begins. It is Mika’s turn.", "It is Rat’s turn."]


def test_its_caster_still_reads_their_own_cast(group):
    spell = cast(group, hero(group, group.player))
    group.gm.patch(f"/spells/{spell}", {"secret": True})
    [event] = group.player.get(f"{group.url}/events?kind=cast")["items"]
    assert (event["summary"], event["result"]["spell"]) == (f"Mika casts {NAME}.", spell)


def test_guessing_a_secret_name_tells_nothing(group):
    new_spell(group, NAME, secret=True)
    rolled = group.other.post(f"{group.url}/roll", {"label": NAME, "rolls": {}})["event"]
    assert f"for {NAME}" in rolled["summary"]
    assert group.other.get(f"{group.url}/events?q={NAME}")["count"] == 1
