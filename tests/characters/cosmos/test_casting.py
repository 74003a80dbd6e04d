import json
import re
from fractions import Fraction

import pytest

from tests.characters.cosmos.factories import Medium
from tests.rolls import CLEAN, CRITICAL, FUMBLE, HIT

DAMAGE, SHIELD, COUNTER = "Damage 1", "Force Shield 1", "Counter Force"


@pytest.mark.parametrize(
    ("rolls", "shortfall", "outcome", "force"),
    [
        (HIT, "ask", "success", 8),
        ({"cast": [3, 3]}, "pay", "forced", 3),
        ({"cast": [3, 3]}, "fail", "failed", 8),
        ({"cast": [6, 6], "confirm": [5, 5], "critical": [3, 4]}, "ask", "critical", 14),
        ({"cast": [1, 1], "confirm": [2, 2], "fumble": [5, 6]}, "ask", "fumble", 1),
    ],
)
def test_the_worked_casts(group, rolls, shortfall, outcome, force):
    mika = Medium(group, DAMAGE)
    result = mika.cast(DAMAGE, rolls, range=1, power=1, shortfall=shortfall)["result"]
    assert (result["outcome"], result["range_m"], result["power"], result["rounds"]) == (outcome, 6, 2, 1)
    assert mika.sheet["for_now"] == force


def test_a_miss_waits_and_its_answer_wounds_the_target(group):
    group.options(manual_rolls=True)
    mika, rin = Medium(group, DAMAGE), Medium(group, name="Rin", owner=group.other, for_max=7)
    rolls = {"cast": [3, 3], "matrix": [4, 3], "damage": [5]}
    event = mika.cast(DAMAGE, rolls, by=group.player, target=rin.target)
    assert (event["status"], event["question"]["for"], event["question"]["kind"]) == (
        "waiting",
        "player",
        "shortfall",
    )
    mika.cast(DAMAGE, HIT, status=409)
    group.gm.patch(f"/spells/{mika.spells[DAMAGE]}", {"dice": 3, "unity": 2})

    done = group.player.post(f"/events/{event['id']}/answer", {"pay": True})
    assert (done["event"]["result"]["overcame"], done["character"]["cosmos"]["for_now"]) == (True, 5)
    assert done["event"]["summary"] == "Mika casts Damage 1 at Rin: forced through, for 5 damage."
    assert rin.sheet["wounds"] == {"end": 5, "dex": 0, "str": 0}

    group.gm.patch(f"/spells/{mika.spells[DAMAGE]}", {"dice": 1})
    assert group.gm.get(f"/events/{event['id']}")["result"]["damage"] == 5


@pytest.mark.slow
def test_undo_restores_both_sheets(group):
    mika, rin = Medium(group, DAMAGE), Medium(group, SHIELD, name="Rin")
    rin.cast(SHIELD, HIT | {"strength": [3]})
    before = mika.sheet, rin.sheet
    event = mika.cast(DAMAGE, {"cast": [4, 5], "matrix": [1, 1], "damage": [6]}, power=1, target=rin.target)
    assert (rin.sheet["shields"], rin.sheet["wounds"]["end"]) == ([], 6)
    group.gm.post(f"/events/{event['id']}/undo")
    assert (mika.sheet, rin.sheet) == before


def test_the_gm_gives_a_missing_for_and_players_never_read_it(group):
    mika = Medium(group, DAMAGE)
    event = mika.cast(DAMAGE, HIT, target={"name": "Hydra"})
    assert event["question"]["for"] == "gm"
    group.player.post(f"/events/{event['id']}/answer", {"force": 1}, status=403)
    assert (
        group.gm.post(f"/events/{event['id']}/answer", {"force": 4321})["event"]["result"]["overcame"]
        is False
    )
    assert "4321" in json.dumps([each["steps"] for each in group.events(group.gm)])
    assert "against 4" not in json.dumps(group.events(group.player))


def test_a_thing_without_for_makes_no_matrix_roll(group):
    event = Medium(group, DAMAGE).cast(DAMAGE, HIT | {"damage": [2]}, target={"name": "Door", "force": None})
    assert ([roll["name"] for roll in event["rolls"]], event["result"]["damage"]) == (["cast", "damage"], 2)


def test_a_veiled_targets_numbers_stay_out_of_the_log_and_the_odds(group):
    mika, ogre = Medium(group, DAMAGE), Medium(group, name="Ogre", visibility="name-only", for_max=23)
    body = {"spell": mika.spells[DAMAGE], "target": ogre.target, "shortfall": "fail"}
    assert group.player.post(f"{mika.url}/cosmos/cast/odds", body)["works"] == "5/18"
    assert Fraction(group.gm.post(f"{mika.url}/cosmos/cast/odds", body)["works"]) == Fraction(5 * 4, 18 * 36)
    mika.cast(DAMAGE, HIT | {"matrix": [1, 1], "damage": [3]}, target=ogre.target)
    seen = group.events(group.player)[-1]
    lines = " ".join(line["text"] for line in seen["steps"] + seen["changes"])
    assert "Ogre is overcome. Damage: 3. Ogre takes 3 damage." in lines
    assert "23" not in lines
    assert "END" not in lines


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"duration": 1}, 422),
        ({"power": 9}, 422),
        ({"against": 2}, 403),
        ({"target": {}}, 422),
        ({"shield": 99}, 422),
    ],
)
def test_a_refused_cast_changes_nothing(group, body, status):
    mika = Medium(group, DAMAGE)
    mika.cast(DAMAGE, {}, by=group.player, status=status, **body)
    assert mika.sheet["for_now"] == 9


def test_the_gm_overrules_a_cast(group):
    mika = Medium(group, DAMAGE, for_now=0)
    event = mika.cast(DAMAGE, {"cast": [4, 5]}, overrule="A last gasp")
    assert (event["forced"]["reason"], event["result"]["works"], mika.sheet["for_now"]) == (
        "A last gasp",
        True,
        0,
    )


@pytest.mark.slow
def test_a_shield_takes_damage_is_countered_and_runs_out(group):
    mika, rin = Medium(group, DAMAGE, COUNTER, for_max=20), Medium(group, SHIELD, name="Rin", for_max=20)

    def shields():
        return [(each["power"], each["strength"]) for each in rin.sheet["shields"]]

    rin.cast(SHIELD, HIT | {"strength": [1, 1, 2]}, power=2)
    mika.cast(DAMAGE, HIT | {"damage": [5]}, target=rin.target)
    assert (shields(), rin.sheet["wounds"]["end"]) == ([(2, 0)], 0)
    mika.cast(COUNTER, HIT, shield=rin.sheet["shields"][0]["id"])
    assert shields() == [(2, 0)]
    mika.cast(COUNTER, HIT, shield=rin.sheet["shields"][0]["id"], power=1)
    assert shields() == []

    rin.cast(SHIELD, CLEAN, power=2)
    rin.cast(SHIELD, CRITICAL, power=2)
    assert shields() == [(3, 18), (6, 18)]
    rin.do("damage", amount=20, shield=rin.sheet["shields"][1]["id"])
    group.gm.post(f"{group.url}/advance", {"rounds": 1})
    assert shields() == [(4, 0)]
    group.gm.post(f"{group.url}/advance")
    assert shields() == []


@pytest.mark.slow
def test_a_hidden_makers_shield_shelters_without_being_named(group):
    mika, rin = Medium(group, DAMAGE, COUNTER), Medium(group, name="Rin")
    ghost = Medium(group, SHIELD, name="Ghost", visibility="hidden")
    shield = ghost.cast(SHIELD, CLEAN, power=2)["result"]["effect"]
    ghost.do("shelter", effect=shield, inside=[rin.id])
    mika.cast(COUNTER, {}, by=group.player, shield=shield, status=422)
    assert mika.cast(DAMAGE, HIT, target=rin.target)["result"]["overcame"] is False
    page = group.player.page(f"{mika.panel('cast')}?spell={mika.spells[COUNTER]}")
    assert "Ghost" not in page + json.dumps(group.events(group.player))


@pytest.mark.slow
def test_creation_and_time_shift(group):
    mika = Medium(group, "Atomic Creation", "Time Shift", magic=5, for_max=20)
    grams = [
        mika.cast("Atomic Creation", HIT, power=2, elements=[e])["result"]["grams"] for e in ("helium", "C")
    ]
    assert grams == [1200, 600]
    mika.cast("Atomic Creation", HIT, elements=["iron"], status=422)

    event = mika.cast("Time Shift", HIT | {"flux": [4, 5], "control": [3, 3], "direction": [5]}, slot=10)
    result = group.player.post(f"/events/{event['id']}/answer", {"correct": 1})["event"]["result"]
    assert (result["slot"], result["days"]) == (12, 512)
    split = mika.cast(
        "Time Shift", HIT | {"flux": [5, 5], "control": [3, 4], "direction": [1]}, slot=2, correct=0
    )
    assert split["result"]["timeline_split"]
    assert mika.cast("Time Shift", CRITICAL | {"distance": [6, 6]}, slot=35)["result"]["days"] == 2**67


def test_an_invented_heal_takes_its_die_under_either_name(group):
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Mend", "effect": "heal"})
    mika, rin = Medium(group, "Mend"), Medium(group, name="Rin")
    rin.do("damage", amount=9)
    assert rin.sheet["conscious"] is False
    mika.cast("Mend", HIT | {"healing": [1]}, target=rin.target)
    mika.cast("Mend", HIT | {"damage": [3]}, target=rin.target)
    assert (rin.sheet["wounds"], rin.sheet["conscious"]) == ({"end": 5, "dex": 0, "str": 0}, True)


def test_a_lock_runs_out_with_the_clock_or_by_the_gms_edit(group):
    mika = Medium(group, DAMAGE)
    locking = FUMBLE | {"fumble": [4, 4], "form": [1], "lockout": [2]}
    mika.cast(DAMAGE, locking)
    group.gm.post(f"{group.url}/advance", {"days": 1, "hours": 19.5})
    assert mika.cast(DAMAGE, HIT, status=422)["code"] == "locked"
    group.gm.post(f"{group.url}/advance", {"hours": 0.5, "rest": [mika.id]})
    mika.cast(DAMAGE, locking)
    mika.do("adjust-spell", spell=mika.spells[DAMAGE], locked=0, by=group.player, status=403)
    mika.do("adjust-spell", spell=mika.spells[DAMAGE], locked=0)
    assert mika.sheet["spells"][0]["locked"] == 0


def test_the_gm_picks_who_else_an_explosion_hits(group):
    mika, rin = Medium(group, DAMAGE), Medium(group, name="Rin")
    event = mika.cast(DAMAGE, FUMBLE | {"fumble": [2, 2], "explosion": [4], "radius": [3]})
    assert "Pick who else was within 3 m" in group.gm.page(f"/events/{event['id']}")
    group.gm.post(f"{group.url}/explosion", {"amount": 4, "characters": [rin.id]})
    assert (mika.sheet["wounds"]["end"], rin.sheet["wounds"]["end"]) == (4, 4)


def exploded(medium, **body):
    twice = {"fumble": [1, 1, 2, 2], "explosion": [1, 2], "radius": [3, 5], "unconscious": [1]}
    return medium.cast(DAMAGE, FUMBLE | twice, **body)


@pytest.mark.slow
def test_each_explosion_waits_on_the_gms_screen_until_it_is_settled(group):
    mika, rin = Medium(group, DAMAGE), Medium(group, name="Rin")
    event = exploded(mika)
    first, second = event["result"]["blasts"]
    pages = [f"{group.url}/screen", f"{group.url}/queue", f"/events/{event['id']}"]

    def offered():
        return [re.findall(r"within (\d) m</a>", group.gm.page(page)) for page in pages]

    assert offered() == [["3", "5"]] * 3
    assert all('<span class="nav-badge">2</span>' in group.gm.page(page) for page in pages)
    panel = f"{group.url}/do/cosmos/explosion"
    assert "Mika" not in group.gm.page(f"{panel}?blast={first}")
    group.gm.submit(panel, {"blast": first, "amount": 1, "characters": [rin.id]})
    assert (offered(), rin.sheet["wounds"]["end"]) == ([["5"]] * 3, 1)
    assert group.gm.post(f"{group.url}/explosion", {"blast": first}, 422)["code"] == "no-such-blast"
    group.gm.submit(panel, {"blast": second})
    assert (offered(), rin.sheet["wounds"]["end"]) == ([[]] * 3, 1)
    group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo")
    assert offered() == [["5"]] * 3


def test_an_explosion_dealt_by_its_amount_alone_is_settled_too(group):
    mika, rin = Medium(group, DAMAGE), Medium(group, name="Rin")
    exploded(mika)
    group.gm.post(f"{group.url}/explosion", {"amount": 2, "characters": [rin.id]})
    assert [(blast["damage"], blast["radius_m"]) for blast in mika.sheet["blasts"]] == [(1, 3)]


@pytest.mark.slow
def test_a_waiting_explosion_is_the_gms_alone_and_travels_with_the_campaign(group):
    mika = Medium(group, DAMAGE)
    exploded(mika, secret=True)
    assert group.player.get(mika.url)["cosmos"]["blasts"] == []
    assert group.gm.post(f"{mika.url}/duplicate")["cosmos"]["blasts"] == []
    moved = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))
    assert group.gm.page(f"/campaigns/{moved['id']}/screen").count("Nobody else") == 2
    group.gm.post(f"{group.url}/explosion", {"blast": mika.sheet["blasts"][0]["id"]})
    assert "explosion" not in str(group.events(group.player))


def test_the_party_rests_in_one_event_that_undo_takes_back(group):
    mika, rin = Medium(group, for_now=1), Medium(group, name="Rin", for_now=1)
    group.player.post(f"{group.url}/advance", {"hours": 1}, status=403)
    event = group.gm.post(f"{group.url}/advance", {"hours": 12, "rest": [mika.id]})["event"]
    assert (mika.sheet["for_now"], mika.sheet["hours_until_full"], rin.sheet["for_now"]) == (3, 28, 1)
    assert "Day 1 · 12:00" in group.gm.page(f"{group.url}/screen")
    group.gm.post(f"/events/{event['id']}/undo")
    assert mika.sheet["for_now"] == 1
    assert "Day 1 · 0:00" in group.gm.page(f"{group.url}/screen")


def test_a_skill_roll_takes_a_target_and_may_be_untrained(group):
    mika = Medium(group)

    def odds(**body):
        return group.player.post(f"{mika.url}/cosmos/skill/odds", body)["works"]

    # Physics-1 needs 7 on 2D to reach 8. Untrained, it takes 11.
    assert odds(skill="Physics", against=8) == odds(skill="Physics", against=8, untrained=True) == "7/12"
    assert odds(skill="Pilot", against=8, untrained=True) == "1/12"
    assert odds(skill="Pilot", untrained=True) == "0"
    assert odds(skill="Physics", against=0) == "35/36"
    assert mika.do("skill", status=422, skill="Pilot")["code"] == "no-such-skill"
    for faces, result in ([5, 6], {"works": True, "total": 8}), ([5, 5], {"works": False, "total": 7}):
        event = mika.do("skill", skill="Pilot", against=8, untrained=True, rolls={"skill": faces})
        assert event["result"] == result


def test_saves_skill_rolls_and_the_matrix_stand_alone(group):
    mika = Medium(group)
    assert mika.do("save", characteristic="EDU", dice="3D+3", rolls={"save": [2, 2, 2]})["result"]["works"]
    assert not mika.do("skill", skill="physics", rolls={"skill": [4, 4]})["result"]["works"]
    assert group.player.post(f"{mika.url}/cosmos/skill/odds", {"skill": "Physics"})["works"] == "5/18"
    result = group.player.post(f"{group.url}/matrix", {"attack": "K", "defence": 1})["event"]["result"]
    assert (result["wins"], result["units"]) == (True, 2)
    assert group.player.post(f"{group.url}/matrix/odds", {})["works"] == "37/72"


def test_a_shift_with_no_slot_goes_a_day_ahead_and_the_log_says_so(group):
    event = Medium(group, "Time Shift", magic=5).cast("Time Shift", HIT | {"flux": [1, 1], "control": [3, 3]})
    assert event["summary"] == "Mika casts Time Shift: it works, 1 day into the future."
