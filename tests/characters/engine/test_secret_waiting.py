"""A secret action that waits is the GM's to answer. It neither blocks the player nor tells them anything."""

import pytest

from campaign.models import Member
from characters.templatetags.play import count_waiting
from tests.characters.factories import blast, blast_without_dice, damage, hero

pytestmark = pytest.mark.slow


def check_with_a_real_deck(group, mika):
    group.gm.patch(mika, {"bridge": {"real_deck": True}})
    return lambda: group.gm.post(f"{mika}/bridge/check", {"attribute": "int", "secret": True})


def cast_with_real_dice(group, mika):
    return lambda: damage(group, group.gm, mika, by_hand=True, secret=True)


@pytest.mark.parametrize("prepare", [check_with_a_real_deck, cast_with_real_dice])
def test_a_secret_action_waits_on_the_gm_alone(group, prepare):
    group.options(manual_rolls=True)
    mika = hero(group, group.player)
    act_in_secret = prepare(group, mika)
    earlier = blast_without_dice(group, group.player, mika)["event"]
    before = group.events(group.player), group.player.get(mika)

    secret = act_in_secret()["event"]
    assert (secret["status"], secret["question"]["for"]) == ("waiting", "gm")
    assert count_waiting(Member.objects.get(user=group.gm.user)) == 1
    assert f"/events/{secret['id']}" in group.gm.page(f"{group.url}/queue")
    assert (group.events(group.player), group.player.get(mika)) == before

    group.player.post(f"/events/{earlier['id']}/undo")
    blast(group, group.player, mika)
    blast(group, group.gm, mika, status=409)
    call = secret["question"]["call"]
    faces = [5, 5] if call["sides"] else ["2C"]
    group.gm.post(f"/events/{secret['id']}/answer", {"rolls": {call["name"]: faces}})
    group.player.get(f"/events/{secret['id']}", 404)
