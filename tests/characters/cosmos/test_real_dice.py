"""What is asked of someone who rolls their own dice, and who is asked."""

import pytest

from tests.characters.cosmos.factories import Medium


def enter(person, event, status=None, **rolls):
    return person.post(f"/events/{event['id']}/answer", {"rolls": rolls}, status).get("event")


def test_each_roll_says_what_it_is_for_and_whether_order_matters(group):
    group.options(manual_rolls=True)
    mika = Medium(group, "Damage 1")
    target = {"name": "Thug", "force": 8}
    event = mika.do("cast", by=group.player, spell=mika.spells["Damage 1"], target=target, by_hand=True)
    assert event["question"]["prompt"] == "Roll 2d6 for the cast."
    event = enter(group.player, event, cast=[4, 5])
    assert (
        event["question"]["prompt"] == "Roll 2d6 for the Force matrix, one die at a time: the order matters."
    )
    event = enter(group.player, event, matrix=[1, 2])
    assert event["question"]["prompt"] == "Roll 1d6 for the damage."


@pytest.mark.slow
@pytest.mark.parametrize("reply", [{"rolls": {"flux": [3, 4]}}, {"by_hand": False}], ids=["real", "server"])
def test_the_flux_is_the_gms_to_roll_and_the_control_stays_the_players(group, reply):
    group.options(manual_rolls=True)
    mika = Medium(group, "Time Shift", magic=5)
    event = mika.do("cast", by=group.player, spell=mika.spells["Time Shift"], by_hand=True)
    event = enter(group.player, event, cast=[4, 5])
    assert event["question"]["prompt"] == "Roll 2d6 for the GM’s flux."
    enter(group.player, event, 403, flux=[1, 1])
    event = group.gm.post(f"/events/{event['id']}/answer", reply)["event"]
    assert event["question"]["prompt"] == "Roll 2d6 for control, against the flux."
    assert enter(group.player, event, control=[6, 6])["status"] == "done"


def test_a_skill_roll_is_asked_for_by_its_name(group):
    group.options(manual_rolls=True)
    event = Medium(group).do("skill", by=group.player, skill="Physics", by_hand=True)
    assert event["question"]["prompt"] == "Roll 2d6 for “Physics roll”."
