import json
import re
from fractions import Fraction

import pytest

from tests.characters.cosmos.mediums import Medium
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
def test_the_worked_casts(table, rolls, shortfall, outcome, force):
    mika = Medium(table, DAMAGE)
    result = mika.cast(DAMAGE, rolls, range=1, power=1, shortfall=shortfall)["result"]
    assert (result["outcome"], result["range_m"], result["power"], result["rounds"]) == (outcome, 6, 2, 1)
    assert mika.sheet["for_now"] == force


def test_a_miss_waits_and_its_answer_wounds_the_target(table):
    table.options(manual_rolls=True)
    mika, rin = Medium(table, DAMAGE), Medium(table, name="Rin", owner=table.other, for_max=7)
    rolls = {"cast": [3, 3], "matrix": [4, 3], "damage": [5]}
    event = mika.cast(DAMAGE, rolls, by=table.player, target=rin.target)
    assert (event["status"], event["question"]["for"], event["question"]["kind"]) == (
        "waiting",
        "player",
        "shortfall",
    )
    mika.cast(DAMAGE, HIT, status=409)
    table.gm.patch(f"/spells/{mika.spells[DAMAGE]}", {"dice": 3, "unity": 2})

    done = table.player.post(f"/events/{event['id']}/answer", {"pay": True})
    assert (done["event"]["result"]["overcame"], done["character"]["cosmos"]["for_now"]) == (True, 5)
    assert done["event"]["summary"] == "Mika casts Damage 1 at Rin: forced through, for 5 damage."
    assert rin.sheet["wounds"] == {"end": 5, "dex": 0, "str": 0}

    table.gm.patch(f"/spells/{mika.spells[DAMAGE]}", {"dice": 1})
    assert table.gm.get(f"/events/{event['id']}")["result"]["damage"] == 5


def test_undo_restores_both_sheets(table):
    mika, rin = Medium(table, DAMAGE), Medium(table, SHIELD, name="Rin")
    rin.cast(SHIELD, HIT | {"strength": [3]})
    before = mika.sheet, rin.sheet
    event = mika.cast(DAMAGE, {"cast": [4, 5], "matrix": [1, 1], "damage": [6]}, power=1, target=rin.target)
    assert (rin.sheet["shields"], rin.sheet["wounds"]["end"]) == ([], 6)
    table.gm.post(f"/events/{event['id']}/undo")
    assert (mika.sheet, rin.sheet) == before


def test_the_gm_gives_a_missing_for_and_players_never_read_it(table):
    mika = Medium(table, DAMAGE)
    event = mika.cast(DAMAGE, HIT, target={"name": "Hydra"})
    assert event["question"]["for"] == "gm"
    table.player.post(f"/events/{event['id']}/answer", {"force": 1}, status=403)
    assert (
        table.gm.post(f"/events/{event['id']}/answer", {"force": 4321})["event"]["result"]["overcame"]
        is False
    )
    assert "4321" in json.dumps([each["steps"] for each in table.events(table.gm)])
    assert "against 4" not in json.dumps(table.events(table.player))


def test_a_thing_without_for_makes_no_matrix_roll(table):
    event = Medium(table, DAMAGE).cast(DAMAGE, HIT | {"damage": [2]}, target={"name": "Door", "force": None})
    assert ([roll["name"] for roll in event["rolls"]], event["result"]["damage"]) == (["cast", "damage"], 2)


def test_a_veiled_targets_numbers_stay_out_of_the_log_and_the_odds(table):
    mika, ogre = Medium(table, DAMAGE), Medium(table, name="Ogre", visibility="name-only", for_max=23)
    body = {"spell": mika.spells[DAMAGE], "target": ogre.target, "shortfall": "fail"}
    assert table.player.post(f"{mika.url}/cosmos/cast/odds", body)["works"] == "5/18"
    assert Fraction(table.gm.post(f"{mika.url}/cosmos/cast/odds", body)["works"]) == Fraction(5 * 4, 18 * 36)
    mika.cast(DAMAGE, HIT | {"matrix": [1, 1], "damage": [3]}, target=ogre.target)
    seen = table.events(table.player)[-1]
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
def test_a_refused_cast_changes_nothing(table, body, status):
    mika = Medium(table, DAMAGE)
    mika.cast(DAMAGE, {}, by=table.player, status=status, **body)
    assert mika.sheet["for_now"] == 9


def test_the_gm_overrules_a_cast(table):
    mika = Medium(table, DAMAGE, for_now=0)
    event = mika.cast(DAMAGE, {"cast": [4, 5]}, overrule="A last gasp")
    assert (event["forced"]["reason"], event["result"]["works"], mika.sheet["for_now"]) == (
        "A last gasp",
        True,
        0,
    )


def test_a_shield_takes_damage_is_countered_and_runs_out(table):
    mika, rin = Medium(table, DAMAGE, COUNTER, for_max=20), Medium(table, SHIELD, name="Rin", for_max=20)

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
    table.gm.post(f"{table.url}/advance", {"rounds": 1})
    assert shields() == [(4, 0)]
    table.gm.post(f"{table.url}/advance")
    assert shields() == []


def test_a_hidden_makers_shield_shelters_without_being_named(table):
    mika, rin = Medium(table, DAMAGE, COUNTER), Medium(table, name="Rin")
    ghost = Medium(table, SHIELD, name="Ghost", visibility="hidden")
    shield = ghost.cast(SHIELD, CLEAN, power=2)["result"]["effect"]
    ghost.do("shelter", effect=shield, inside=[rin.id])
    mika.cast(COUNTER, {}, by=table.player, shield=shield, status=422)
    assert mika.cast(DAMAGE, HIT, target=rin.target)["result"]["overcame"] is False
    page = table.player.page(f"{mika.panel('cast')}?spell={mika.spells[COUNTER]}")
    assert "Ghost" not in page + json.dumps(table.events(table.player))


def test_creation_and_time_shift(table):
    mika = Medium(table, "Atomic Creation", "Time Shift", magic=5, for_max=20)
    grams = [
        mika.cast("Atomic Creation", HIT, power=2, elements=[e])["result"]["grams"] for e in ("helium", "C")
    ]
    assert grams == [1200, 600]
    mika.cast("Atomic Creation", HIT, elements=["iron"], status=422)

    event = mika.cast("Time Shift", HIT | {"flux": [4, 5], "control": [3, 3], "direction": [5]}, slot=10)
    result = table.player.post(f"/events/{event['id']}/answer", {"correct": 1})["event"]["result"]
    assert (result["slot"], result["days"]) == (12, 512)
    split = mika.cast(
        "Time Shift", HIT | {"flux": [5, 5], "control": [3, 4], "direction": [1]}, slot=2, correct=0
    )
    assert split["result"]["timeline_split"]
    assert mika.cast("Time Shift", CRITICAL | {"distance": [6, 6]}, slot=35)["result"]["days"] == 2**67


def test_an_invented_heal_takes_its_die_under_either_name(table):
    table.gm.post(f"{table.url}/spells", {"system": "cosmos", "name": "Mend", "effect": "heal"})
    mika, rin = Medium(table, "Mend"), Medium(table, name="Rin")
    rin.do("damage", amount=9)
    assert rin.sheet["conscious"] is False
    mika.cast("Mend", HIT | {"healing": [1]}, target=rin.target)
    mika.cast("Mend", HIT | {"damage": [3]}, target=rin.target)
    assert (rin.sheet["wounds"], rin.sheet["conscious"]) == ({"end": 5, "dex": 0, "str": 0}, True)


def test_a_lock_runs_out_with_the_clock_or_by_the_gms_edit(table):
    mika = Medium(table, DAMAGE)
    locking = FUMBLE | {"fumble": [4, 4], "form": [1], "lockout": [2]}
    mika.cast(DAMAGE, locking)
    table.gm.post(f"{table.url}/advance", {"days": 1, "hours": 19.5})
    assert mika.cast(DAMAGE, HIT, status=422)["code"] == "locked"
    table.gm.post(f"{table.url}/advance", {"hours": 0.5, "rest": [mika.id]})
    mika.cast(DAMAGE, locking)
    mika.do("adjust-spell", spell=mika.spells[DAMAGE], locked=0, by=table.player, status=403)
    mika.do("adjust-spell", spell=mika.spells[DAMAGE], locked=0)
    assert mika.sheet["spells"][0]["locked"] == 0


def test_the_gm_picks_who_else_an_explosion_hits(table):
    mika, rin = Medium(table, DAMAGE), Medium(table, name="Rin")
    event = mika.cast(DAMAGE, FUMBLE | {"fumble": [2, 2], "explosion": [4], "radius": [3]})
    assert "Pick who else was within 3 m" in table.gm.page(f"/events/{event['id']}")
    table.gm.post(f"{table.url}/explosion", {"amount": 4, "characters": [rin.id]})
    assert (mika.sheet["wounds"]["end"], rin.sheet["wounds"]["end"]) == (4, 4)


def exploded(medium, **body):
    twice = {"fumble": [1, 1, 2, 2], "explosion": [1, 2], "radius": [3, 5], "unconscious": [1]}
    return medium.cast(DAMAGE, FUMBLE | twice, **body)


def test_each_explosion_waits_on_the_gms_screen_until_it_is_settled(table):
    mika, rin = Medium(table, DAMAGE), Medium(table, name="Rin")
    event = exploded(mika)
    first, second = event["result"]["blasts"]
    pages = [f"{table.url}/screen", f"{table.url}/queue", f"/events/{event['id']}"]

    def offered():
        return [re.findall(r"within (\d) m</a>", table.gm.page(page)) for page in pages]

    assert offered() == [["3", "5"]] * 3
    assert all('<span class="count">2</span>' in table.gm.page(page) for page in pages)
    panel = f"{table.url}/do/cosmos/explosion"
    assert "Mika" not in table.gm.page(f"{panel}?blast={first}")
    table.gm.submit(panel, {"blast": first, "amount": 1, "characters": [rin.id]})
    assert (offered(), rin.sheet["wounds"]["end"]) == ([["5"]] * 3, 1)
    assert table.gm.post(f"{table.url}/explosion", {"blast": first}, 422)["code"] == "no-such-blast"
    table.gm.submit(panel, {"blast": second})
    assert (offered(), rin.sheet["wounds"]["end"]) == ([[]] * 3, 1)
    table.gm.post(f"/events/{table.events(table.gm)[-1]['id']}/undo")
    assert offered() == [["5"]] * 3


def test_an_explosion_dealt_by_its_amount_alone_is_settled_too(table):
    mika, rin = Medium(table, DAMAGE), Medium(table, name="Rin")
    exploded(mika)
    table.gm.post(f"{table.url}/explosion", {"amount": 2, "characters": [rin.id]})
    assert [(blast["damage"], blast["radius_m"]) for blast in mika.sheet["blasts"]] == [(1, 3)]


def test_a_waiting_explosion_is_the_gms_alone_and_travels_with_the_campaign(table):
    mika = Medium(table, DAMAGE)
    exploded(mika, secret=True)
    assert table.player.get(mika.url)["cosmos"]["blasts"] == []
    assert table.gm.post(f"{mika.url}/duplicate")["cosmos"]["blasts"] == []
    moved = table.gm.post("/campaigns/import", table.gm.get(f"{table.url}/export"))
    assert table.gm.page(f"/campaigns/{moved['id']}/screen").count("Nobody else") == 2
    table.gm.post(f"{table.url}/explosion", {"blast": mika.sheet["blasts"][0]["id"]})
    assert "explosion" not in str(table.events(table.player))


def test_the_party_rests_in_one_event_that_undo_takes_back(table):
    mika, rin = Medium(table, for_now=1), Medium(table, name="Rin", for_now=1)
    table.player.post(f"{table.url}/advance", {"hours": 1}, status=403)
    event = table.gm.post(f"{table.url}/advance", {"hours": 12, "rest": [mika.id]})["event"]
    assert (mika.sheet["for_now"], mika.sheet["hours_until_full"], rin.sheet["for_now"]) == (3, 28, 1)
    assert "Day 1 · 12:00" in table.gm.page(f"{table.url}/screen")
    table.gm.post(f"/events/{event['id']}/undo")
    assert mika.sheet["for_now"] == 1
    assert "Day 1 · 0:00" in table.gm.page(f"{table.url}/screen")


def test_saves_skill_rolls_and_the_matrix_stand_alone(table):
    mika = Medium(table)
    assert mika.do("save", characteristic="EDU", dice="3D+3", rolls={"save": [2, 2, 2]})["result"]["works"]
    assert not mika.do("skill", skill="physics", rolls={"skill": [4, 4]})["result"]["works"]
    assert table.player.post(f"{mika.url}/cosmos/skill/odds", {"skill": "Physics"})["works"] == "5/18"
    result = table.player.post(f"{table.url}/matrix", {"attack": "K", "defence": 1})["event"]["result"]
    assert (result["wins"], result["units"]) == (True, 2)
    assert table.player.post(f"{table.url}/matrix/odds", {})["works"] == "37/72"


def test_a_shift_with_no_slot_goes_a_day_ahead_and_the_log_says_so(table):
    event = Medium(table, "Time Shift", magic=5).cast("Time Shift", HIT | {"flux": [1, 1], "control": [3, 3]})
    assert event["summary"] == "Mika casts Time Shift: it works, 1 day into the future."
