"""`AnyPlayer` sees what a player with nothing of their own does, and never what only one player may."""

import json

import pytest

from campaign.models import AnyPlayer, Campaign
from characters.engine import history
from characters.models import Character
from spells import entries
from tests.characters.factories import at, blast, hero


@pytest.mark.slow
def test_any_player_reads_the_log_of_a_player_who_owns_nothing(group):
    mika, warden = hero(group, group.player), hero(group, group.gm, "Warden", visibility="name-only")
    lurker = hero(group, group.player, "Lurker")
    group.gm.patch(lurker, {"visibility": "hidden"})
    blast(group, group.player, mika, targets=[at(warden)])
    blast(group, group.player, lurker)
    blast(group, group.gm, warden)
    group.gm.post(f"{group.url}/roll", {"secret": True})
    anyone = AnyPlayer(Campaign.objects.get(pk=group.id))

    def without_times(events):
        return [{**event, "at": None} for event in events]

    events = history.shown(anyone, list(history.events(anyone).reverse()))
    shown = without_times(json.loads(event.as_response().content) for event in events)
    assert shown == without_times(group.events(group.other))
    assert len(shown) < len(group.events(group.player))
    characters = Character.objects.filter(campaign=anyone.campaign).order_by("pk")
    assert [each.name for each in characters if each.is_known_to(anyone)] == ["Mika", "Warden"]
    assert [each.name for each in characters if each.shows_numbers_to(anyone)] == ["Mika"]


def test_any_player_reads_no_draft_and_no_secret_spell(group):
    anyone = AnyPlayer(Campaign.objects.get(pk=group.id))
    before = entries.visible(anyone).count()
    group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Draft"})
    group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Secret", "secret": True})
    group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Open"})
    assert entries.visible(anyone).count() == before + 1
