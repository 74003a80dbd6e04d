"""Players are told when a foe whom they know of hurts them with a secret spell."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign import log
from campaign.models import Event, Mention
from tests.characters.factories import at, blast, damage, hero
from tests.rolls import HIT

TOLD = "The Astronomer casts something: 5 damage to Mika."


def by_sorcery(group, foe, mika, **body):
    cast = blast(group, group.gm, foe, targets=[at(mika)], rolls={"damage": [5]})
    return group.gm.post(f"{group.url}/apply-hits", {"hits": cast["event"]["result"]["hits"], **body})


def by_cosmos(group, foe, mika, **body):
    return damage(
        group, group.gm, foe, target=at(mika), rolls={**HIT, "matrix": [1, 1], "damage": [5]}, **body
    )


def news(group, hurt, visibility, **body):
    """Returns the event that hurt Mika, and a function for what players have been told since the start."""
    mika, foe = hero(group, group.player), hero(group, group.gm, "The Astronomer", visibility=visibility)
    for name in ("Minor Blast", "Damage 1"):
        group.gm.patch(f"/spells/{group.spell(name)}", {"secret": True})
    start = group.events(group.player)[-1]["seq"]

    def told():
        return [
            (each["summary"], each["status"]) for each in group.events(group.player) if each["seq"] > start
        ]

    return hurt(group, foe, mika, **body)["event"], told


@pytest.mark.slow
@pytest.mark.parametrize("hurt", [by_sorcery, by_cosmos])
def test_the_harm_is_told_without_the_spell_and_is_undone_with_it(group, hurt):
    event, told = news(group, hurt, "name-only")
    assert told() == [(TOLD, "done")]
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    group.gm.post(f"/events/{event['id']}/undo")
    assert told() == [(TOLD, "undone")]


@pytest.mark.parametrize("hurt", [by_sorcery, by_cosmos])
@pytest.mark.parametrize(("visibility", "secret"), [("hidden", False), ("name-only", True)])
def test_a_hidden_foe_and_a_secret_action_leave_no_line(group, hurt, visibility, secret):
    _, told = news(group, hurt, visibility, secret=secret)
    assert told() == []


@pytest.mark.slow
def test_events_from_a_file_or_an_earlier_release_get_their_links(group):
    cast, _ = news(group, by_cosmos, "name-only")
    rolled = group.gm.post(f"{group.url}/roll", {"dice": "1d6"})["event"]
    group.gm.post(f"/events/{rolled['id']}/undo")
    telling, undone, undo = (Event.objects.get(kind=kind) for kind in ("harm", "roll", "undo"))
    expected = {cast["seq"]: telling.seq, undo.seq: undone.seq}
    events = telling.campaign.events.all()
    assert log.links(events) == expected

    imported = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    assert log.links(Event.objects.filter(campaign=imported["id"])) == expected

    Mention.objects.filter(subject__startswith=log.LINK).delete()
    import_module("campaign.migrations.0010_links").link_events(apps, SimpleNamespace(connection=connection))
    assert log.links(events) == expected
