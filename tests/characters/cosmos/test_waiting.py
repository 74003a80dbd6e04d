"""An action that waits is decided against what it met, and lands on the sheets as they are by then."""

import json

import pytest

from campaign.models import Event
from tests.characters.cosmos.factories import Medium
from tests.rolls import HIT, MISS
from tests.transfer.factories import FIXTURES


@pytest.fixture
def mika(group):
    return Medium(group, "Damage 1", "Counter Force")


@pytest.fixture
def rin(group):
    return Medium(group, "Force Shield 1", name="Rin", owner=group.other, for_max=7)


def lines(event):
    return [step["text"] for step in event["steps"]]


def answer(group, event, **reply):
    """Answers, and checks that every line that was shown is still there."""
    assert event["status"] == "waiting"
    after = group.gm.post(f"/events/{event['id']}/answer", reply)["event"]
    assert lines(after)[: len(lines(event))] == lines(event)
    return after


def raise_shield(rin, power=2):
    """One round, with 4 strength for each point of power."""
    return rin.cast("Force Shield 1", HIT | {"strength": [4] * power}, power=power - 1)["result"]["effect"]


@pytest.mark.slow
def test_a_shield_that_has_run_out_still_stops_the_spell_and_the_damage_is_lost(group, mika, rin):
    raise_shield(rin)
    event = mika.cast("Damage 1", HIT, target=rin.target, by_hand=True)
    group.gm.post(f"{group.url}/advance", {"rounds": 1})
    done = answer(group, event, rolls={"damage": [5]})
    assert (done["result"]["overcame"], lines(done)[-1]) == (
        False,
        "The shield has gone since, so the damage is lost.",
    )
    assert (rin.sheet["wounds"]["end"], rin.sheet["shields"]) == (0, [])


def test_damage_lands_on_the_shield_as_it_now_is(group, mika, rin):
    shield = raise_shield(rin)
    event = mika.cast("Damage 1", HIT, target=rin.target, by_hand=True)
    rin.do("damage", shield=shield, amount=2)
    answer(group, event, rolls={"damage": [5]})
    assert [(each["power"], each["strength"]) for each in rin.sheet["shields"]] == [(2, 8 - 2 - 5)]


def test_a_win_on_the_matrix_stays_a_win_and_adds_to_later_wounds(group, mika, rin):
    event = mika.cast("Damage 1", HIT | {"matrix": [4, 3]}, target=rin.target, by_hand=True)
    group.gm.patch(rin.url, {"name": "Renamed", "cosmos": {"for_max": 12, "for_now": 12}})
    group.gm.patch(mika.url, {"cosmos": {"for_now": 3}})
    rin.do("damage", amount=1)
    assert answer(group, event, rolls={"damage": [5]})["result"]["overcame"] is True
    assert (rin.sheet["wounds"]["end"], rin.sheet["for_now"]) == (6, 12)
    assert mika.sheet["for_now"] == 3 - 1 + 2


def test_a_shield_raised_while_a_shortfall_waits_is_ignored(group, mika, rin):
    event = mika.cast("Damage 1", MISS | {"matrix": [4, 3], "damage": [5]}, target=rin.target)
    raise_shield(rin)
    answer(group, event, pay=True)
    assert (rin.sheet["wounds"]["end"], rin.sheet["shields"][0]["strength"]) == (5, 8)


def test_a_spell_breaks_only_the_shields_that_it_met(group, mika, rin):
    raise_shield(rin, power=1)
    event = mika.cast("Damage 1", MISS, target=rin.target)
    later = raise_shield(rin, power=1)
    answer(group, event, pay=True)
    assert [each["id"] for each in rin.sheet["shields"]] == [later]


def test_a_counter_goes_by_the_power_that_it_met(group, mika, rin):
    shield = raise_shield(rin)
    event = mika.cast("Counter Force", MISS, shield=shield, power=1)
    rin.do("adjust-effect", effect=shield, power=9)
    answer(group, event, pay=True)
    assert rin.sheet["shields"] == []


def test_a_shortfall_is_paid_from_present_force_or_not_at_all(group, mika, rin):
    event = mika.cast("Damage 1", MISS, target=rin.target)
    group.gm.patch(mika.url, {"cosmos": {"for_now": 3}})
    assert (answer(group, event, pay=True)["result"]["outcome"], mika.sheet["for_now"]) == ("failed", 2)


def test_a_shortfall_that_was_paid_stays_paid(group, mika):
    event = mika.cast("Damage 1", MISS, target={"name": "Crate", "force": None}, by_hand=True)
    event = answer(group, event, pay=True)
    group.gm.patch(mika.url, {"cosmos": {"for_now": 2}})
    result = answer(group, event, rolls={"damage": [5]})["result"]
    assert (result["outcome"], result["damage"], mika.sheet["for_now"]) == ("forced", 5, 0)


def test_a_correction_that_was_paid_stays_paid(group):
    traveller = Medium(group, "Time Shift", magic=5)
    rolls = HIT | {"flux": [4, 4], "control": [3, 3], "direction": [1]}
    event = answer(group, traveller.cast("Time Shift", rolls, slot=35, by_hand=True), correct=1)
    group.gm.patch(traveller.url, {"cosmos": {"for_now": 0}})
    group.gm.patch(traveller.url, {"cosmos": {"for_max": 0}})
    assert answer(group, event, rolls={"distance": [1]})["result"]["slot"] == 34


@pytest.mark.parametrize(
    ("action", "body", "rolls", "magic"),
    [
        ("save", {"characteristic": "FOR"}, {"save": [3, 3, 3]}, 1),
        ("ritual", {"days": 2}, {"save": [3, 3, 3] * 2, "soc": [1, 1, 1]}, None),
        ("awaken", {}, {"save": [3, 3, 3] * 3}, None),
        ("train", {}, {"train": [3, 3, 4]}, 1),
        ("improvise", {}, {"cast": [5, 5]}, 0),
        ("skill", {"skill": "Math"}, {"skill": [4, 5]}, 1),
    ],
)
def test_any_roll_goes_by_the_sheet_that_it_met(group, action, body, rolls, magic):
    who = Medium(group, magic=magic)
    event = who.do(action, by_hand=True, **body)
    group.gm.patch(who.url, {"cosmos": {"for_max": 2, "for_now": 0, "skills": {"Math": 0}}})
    assert answer(group, event, rolls=rolls)["result"]["works"] is True
    assert who.sheet["for_max"] == (3 if action == "train" else 2)


def test_study_goes_by_the_magic_that_it_met(group):
    who, spell = Medium(group, magic=2), group.spell("Damage 1")
    who.do("learn", spell=spell, method="school")
    event = who.do("study", spell=spell, by_hand=True)
    group.gm.patch(who.url, {"cosmos": {"magic": 1}})
    assert answer(group, event, rolls={"study": [3, 4]})["result"]["total"] == 7 + 2 + 1
    assert (who.sheet["known"], who.sheet["magic"]) == ([spell], 1)


def test_the_page_warns_before_the_clock_passes_a_waiting_cast(group, mika, rin):
    advance = f"{group.url}/do/cosmos/advance"
    group.gm.submit(advance, {"rounds": 1})
    raise_shield(rin)
    mika.cast("Damage 1", MISS, target=rin.target)
    page = group.gm.submit(advance, {"rounds": 1}, 422)
    assert "Mika casts Damage 1 at Rin." in page
    assert 'name="warned"' in page
    assert len(rin.sheet["shields"]) == 1
    group.gm.submit(advance, {"rounds": 1, "warned": 1})
    assert rin.sheet["shields"] == []


def test_a_shortfall_says_whom_it_waits_for_and_a_forced_cast_can_still_be_stopped(group, mika, rin):
    event = mika.cast("Damage 1", MISS, target=rin.target)
    assert "Waiting for you" in group.player.page(mika.url)
    assert "Waiting for the player" in group.gm.page(mika.url)
    done = answer(group, event, pay=True, rolls={"matrix": [6, 6]})
    assert done["summary"] == "Mika casts Damage 1 at Rin: forced through, but it is resisted."


@pytest.mark.slow
def test_a_cast_that_waits_in_a_file_of_the_first_release_still_resolves(group):
    file = json.loads((FIXTURES / "campaign-1.json").read_bytes())
    campaign = group.gm.post("/campaigns/import", file)["id"]
    row = Event.objects.get(campaign_id=campaign, system="cosmos", status="waiting")
    done = answer(group, group.gm.get(f"/events/{row.pk}"), pay=True, rolls={"damage": [5]})
    assert done["summary"] == "Vex casts Damage 1 at Guard: forced through, for 5 damage."
