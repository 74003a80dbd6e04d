"""A fight that format 2 left half fought: what ran, waited or could be undone is as that release showed it."""

import json

import pytest

from campaign.models import Campaign
from tests.factories import MemberFactory
from tests.transfer.factories import FIXTURES, characters_of, holds

pytestmark = pytest.mark.slow

SEEN = json.loads((FIXTURES / "running-2-seen.json").read_bytes())


@pytest.fixture
def campaign(group):
    return group.gm.post("/campaigns/import", json.loads((FIXTURES / "running-2.json").read_bytes()))["id"]


def events(group, campaign):
    return group.gm.get(f"/campaigns/{campaign}/events?limit=1000")["items"]


def test_each_undo_brings_back_what_the_release_showed(group, campaign):
    *done, waiting = events(group, campaign)
    *earlier, now = SEEN["before_each_step"]
    assert holds(characters_of(group.gm, campaign), now)
    group.gm.post(f"/events/{waiting['id']}/cancel")
    for event, before in zip(reversed(done), reversed(earlier), strict=False):
        group.gm.post(f"/events/{event['id']}/undo")
        assert holds(characters_of(group.gm, campaign), before), event["summary"]


def test_the_waiting_cast_meets_its_shield_and_the_waiting_wounds_land(group, campaign):
    waiting = events(group, campaign)[-1]
    group.gm.post(f"/events/{waiting['id']}/answer", {"pay": True, "rolls": {"damage": [4]}})
    [fight] = group.gm.get(f"/campaigns/{campaign}/fights")["items"]
    for _ in range(3):
        group.gm.post(f"/fights/{fight['id']}/next")
    assert holds(characters_of(group.gm, campaign), SEEN["played_on"])


def test_what_a_secret_cast_left_is_secret_from_now_on(group, campaign):
    MemberFactory(campaign=Campaign.objects.get(pk=campaign), user=group.player.user)
    seen = characters_of(group.player, campaign)
    assert [each["name"] for each in seen["Rin"]["affected_by"]] == [
        "Mend",
        "Natural Armor",
        "a secret spell",
    ]
    assert seen["Witch"]["sorcery"]["hits"] == []
