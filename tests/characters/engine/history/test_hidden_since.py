"""Hiding a character takes their name out of what players can read of earlier events."""

import json

import pytest

from campaign.models import Mention
from characters.models import Character
from tests.characters.factories import BRIDGE, at, damage, hero
from tests.factories import id_of
from tests.rolls import HIT


def readable(group):
    """All that the player can read of the log, through the API and the pages."""
    events = group.events(group.player)
    pages = [group.url, f"{group.url}/log", f"{group.url}/pulse"]
    pages += [f"/events/{event['id']}" for event in events[-4:]]
    return json.dumps(events) + "".join(map(group.player.page, pages))


def rest(group, mika, npc):
    return group.gm.post(f"{group.url}/rest-decks")


def award(group, mika, npc):
    return group.gm.post(f"{group.url}/award-gp", {"amount": 2, "characters": [id_of(mika), id_of(npc)]})


def attack(group, mika, npc):
    return damage(group, group.gm, mika, target=at(npc), rolls={**HIT, "matrix": [1, 1], "damage": [3]})


def wait(group, mika, npc):
    group.options(manual_rolls=True)
    return damage(group, group.player, mika, target=at(npc), rolls=HIT, by_hand=True)


def undone_attack(group, mika, npc):
    return group.gm.post(f"/events/{attack(group, mika, npc)['event']['id']}/undo")


@pytest.mark.slow
@pytest.mark.parametrize("hiding", [{}, {"name": "The Duke"}], ids=["same name", "renamed"])
@pytest.mark.parametrize("deed", [rest, award, attack, wait, undone_attack])
def test_an_earlier_event_stops_naming_someone_who_is_hidden(group, deed, hiding):
    mika, npc = hero(group, group.player), hero(group, group.gm, "Shade")
    event = deed(group, mika, npc)["event"]
    assert "Shade" in json.dumps(group.player.get(f"/events/{event['id']}"))

    group.gm.patch(npc, {"visibility": "hidden", **hiding})
    assert "Shade" not in readable(group)
    assert f'"character": {id_of(npc)},' not in json.dumps(group.events(group.player))
    assert "Mika" in group.player.get(f"/events/{event['id']}")["summary"]
    assert group.player.get(f"{group.url}/events?q=shade")["count"] == 0
    assert "Shade" in json.dumps(group.gm.get(f"/events/{event['id']}"))

    group.gm.patch(npc, {"visibility": "open"})
    assert "Shade" in json.dumps(group.player.get(f"/events/{event['id']}"))


def test_the_rest_of_the_event_reads_and_is_found_as_before(group):
    group.character(group.player, "Guard Captain", bridge=BRIDGE)
    guard = group.character(group.gm, "Guard", bridge=BRIDGE)
    group.gm.post(f"{group.url}/rest-decks", {"long": True})
    group.gm.patch(guard, {"visibility": "hidden"})
    [event] = group.player.get(f"{group.url}/events?q=rest captain")["items"]
    assert event["summary"].endswith("for Guard Captain and someone unseen.")


def test_guessing_a_hidden_name_tells_nothing(group):
    group.character(group.gm, "Shade", visibility="hidden")
    rolled = group.player.post(f"{group.url}/roll", {"label": "Shade"})["event"]
    assert "for Shade" in rolled["summary"]
    assert group.player.get(f"{group.url}/events?q=shade")["count"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("since", [{}, {"name": "The Duke"}, {"archived": True}], ids=str)
def test_a_name_is_covered_in_an_older_event_that_was_not_filed_under_it(group, since):
    """Version 0.1 filed a rest only under those whose sheets it changed."""
    hero(group, group.player)
    npc = hero(group, group.gm, "Shade")
    event = group.gm.post(f"{group.url}/rest-decks")["event"]
    Mention.objects.filter(event=event["id"]).delete()
    group.gm.patch(npc, {"visibility": "hidden", **since})
    assert "Shade" not in readable(group)
    assert group.player.get(f"/events/{event['id']}")["summary"].endswith("for Mika and someone unseen.")


@pytest.mark.slow
def test_the_log_is_searched_however_many_are_hidden(group):
    rows = (Character(campaign_id=group.id, name=f"Foe (no. {n})", visibility="hidden") for n in range(1_500))
    Character.objects.bulk_create(rows)
    group.player.post(f"{group.url}/roll", {"label": "Luck"})
    assert group.player.get(f"{group.url}/events?q=luck")["count"] == 1
