"""The numbers that a GM can change, healing by rest, and the days that come with a spell."""

import re

import pytest

from tests.characters.cosmos.factories import Medium
from tests.pdf_parsing import Printed

DAMAGE, SHIELD = "Damage 1", "Force Shield 1"


def rest(who, days=0, hours=0):
    who.group.gm.post(f"{who.group.url}/advance", {"days": days, "hours": hours, "rest": [who.id]})
    return who.sheet


def test_end_7_wounded_to_0_is_3_after_3_days_of_rest_and_7_after_10_more(group):
    mika = Medium(group)
    mika.do("damage", amount=7)
    sheet = rest(mika, days=3)
    assert (sheet["wounds"]["end"], sheet["conscious"]) == (4, True)
    assert rest(mika, days=10)["wounds"]["end"] == 0


def test_hours_carry_to_the_next_rest_but_not_to_the_next_wound(group):
    mika = Medium(group)
    mika.do("damage", amount=2)
    mika.do("rest", hours=19)
    assert mika.sheet["wounds"]["end"] == 2
    assert rest(mika, hours=16)["wounds"]["end"] == 1
    mika.do("heal", amount=1)
    mika.do("damage", amount=1)
    assert rest(mika, hours=19)["wounds"]["end"] == 1


@pytest.mark.parametrize(
    ("rate", "damage", "left"),
    [(1, 16, (7, 6, 0)), (4, 16, (4, 0, 0)), (0, 3, (3, 0, 0)), (1, 21, (7, 7, 7))],
    ids=["strength first", "faster", "never", "dead"],
)
def test_three_days_heal_at_the_campaigns_rate(group, rate, damage, left):
    group.options(cosmos_healing_per_day=rate)
    mika = Medium(group)
    mika.do("damage", amount=damage)
    wounds = rest(mika, days=3)["wounds"]
    assert (wounds["end"], wounds["dex"], wounds["str"]) == left


@pytest.mark.parametrize(
    ("rate", "damage", "hours", "said"),
    [
        (2, 7, 19, ["wounds heal 2 points each 20 hours"]),
        (2, 7, 40, ["heals 4 points"]),
        (0, 7, 40, []),
        (1, 0, 19, []),
    ],
)
def test_the_rest_panel_tells_healing_from_regaining_for(group, rate, damage, hours, said):
    group.options(cosmos_healing_per_day=rate)
    mika = Medium(group)
    if damage:
        mika.do("damage", amount=damage)
    quote = group.player.submit(f"{mika.panel('rest')}?quote=1", {"hours": hours})
    assert "1 FOR each 5 hours" in quote
    assert re.findall(r"(?:wounds )?heals? \d+ points?(?: each \d+ hours)?", quote) == said


def test_time_without_rest_heals_nothing(group):
    mika = Medium(group)
    mika.do("damage", amount=3)
    group.gm.post(f"{group.url}/advance", {"days": 3})
    assert mika.sheet["wounds"]["end"] == 3


def test_the_casting_target_decides_the_odds_the_panel_and_the_roll(group):
    group.options(cosmos_cast_target=8)
    mika = Medium(group, SHIELD)
    spell = mika.spells[SHIELD]
    assert "needs 7, not 8" in group.player.page(f"{mika.panel('cast')}?spell={spell}")
    # With MAGIC-1 the dice need 7, or 6 when calm.
    odds = [mika.do("cast/odds", spell=spell, calm=calm)["figures"]["outright"] for calm in (False, True)]
    assert odds == ["7/12", "13/18"]
    assert mika.cast(SHIELD, {"cast": [3, 4]})["result"]["outcome"] == "success"


def test_a_waiting_cast_keeps_its_target(group):
    group.options(cosmos_cast_target=12)
    mika = Medium(group, SHIELD)
    event = mika.cast(SHIELD, {"cast": [4, 5]})
    group.options(cosmos_cast_target=6)
    group.gm.post(f"/events/{event['id']}/answer", {"pay": True})
    assert mika.sheet["for_now"] == 9 - 1 - 2


@pytest.mark.slow
def test_study_and_training_take_the_campaigns_days(group):
    group.options(cosmos_school_days=7, cosmos_invent_days=30, cosmos_training_days=11)
    mika = Medium(group)
    for name, method, days in ((DAMAGE, "school", 7), (SHIELD, "invention", 30)):
        mika.do("learn", spell=group.spell(name), method=method)
        assert f"{days} days a try" in group.player.page(mika.url)
        assert mika.do("study", spell=group.spell(name))["result"]["days"] == days
    assert mika.do("train")["result"]["days"] == 11
    assert "an invention, 30; raising FOR, 11" in group.player.page(mika.panel("ask-downtime"))


def test_the_reference_and_its_handout_follow_the_options(group):
    group.options(cosmos_cast_target=8, cosmos_invent_days=30, cosmos_school_days=1, cosmos_healing_per_day=2)
    page = group.player.page(f"{group.url}/rules?system=cosmos")
    for words in (
        "You need 8, or 7",
        "takes 30 days a try, and learning one in a school 1 day.",
        "heals 2 points",
    ):
        assert words in page
    assert "{options" not in page
    handout = Printed(group.player, f"{group.url}/reference.pdf?system=cosmos")
    assert "8; 7" in handout
    assert "Healing 2 points" in handout


@pytest.mark.parametrize(
    ("has", "card", "then"), [(45, "No days", 45), (5, "15 days", 20), (0, "20 days", 20)]
)
def test_approving_a_spell_grants_only_the_days_that_are_lacking(group, has, card, then):
    mika = Medium(group)
    mika.do("adjust", downtime=has)
    asked = mika.do("learn", by=group.player, spell=group.spell(DAMAGE))["result"]["request"]
    assert f"<b>Grants:</b> {card}" in group.gm.page(f"{group.url}/queue")
    group.gm.post(f"/requests/{asked}/approve")
    assert mika.sheet["downtime"] == then


def test_each_spell_that_is_yet_to_be_learned_counts(group):
    mika = Medium(group)
    mika.do("learn", spell=group.spell(DAMAGE))
    mika.do("learn", spell=group.spell(SHIELD), method="invention")
    assert mika.sheet["downtime"] == 20 + 45
