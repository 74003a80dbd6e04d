"""Opening a downtime, lining up steps, and resolving it, through the API."""

from decimal import Decimal
from fractions import Fraction

import pytest

from tests.characters.cosmos.factories import Medium
from tests.factories import id_of
from tests.gamenight.downtime.factories import (
    DAMAGE,
    FAIL,
    PASS,
    SHIELD,
    account,
    allowed_to_study,
    chances,
    line_up,
    open_downtime,
    resolve,
    step,
    teacher,
)

DAY = 12_000
LOW, HIGH = [1, 1, 1], [6, 6, 6]


@pytest.fixture
def mika(group):
    return Medium(group)


def spans(taken):
    return [[(each["start"], each["days"], each["works"]) for each in one["tries"]] for one in taken]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("days", "chance", "tries"), [(45, "103/108", ["13/18", "5/6"]), (39, "13/18", ["13/18"])]
)
def test_a_level_1_spell_under_instructor_3_until_it_works(group, mika, days, chance, tries):
    open_downtime(group, days)
    spell = allowed_to_study(mika, teacher=teacher(group)[0].id)
    [lined_up] = line_up(mika, step("study", True, spell=spell))["steps"]
    assert (lined_up["chance"], lined_up["tries"], lined_up["body"]) == (chance, tries, {"spell": spell})


@pytest.mark.slow
def test_training_and_study_both_run_in_45_days_and_are_undone_as_one(group, mika):
    downtime = open_downtime(group)
    spell = allowed_to_study(mika, instructor=3)
    mika.do("damage", amount=3)
    mika.do("adjust", downtime=12)
    lined_up = line_up(mika, step("train"), step("study", True, spell=spell))
    assert [each["chance"] for each in lined_up["steps"]] == ["1/2", "103/108"]
    before, count = mika.sheet, len(group.events(group.gm))

    event = resolve(group, downtime, train=LOW, study=[1, 4, 1, 4])
    sheet = mika.sheet
    assert (sheet["for_max"], sheet["for_now"], sheet["known"], sheet["wounds"]["end"]) == (
        10,
        10,
        [spell],
        0,
    )
    assert (sheet["downtime"], group.campaign.rounds, len(group.events(group.gm))) == (
        12,
        45 * DAY,
        count + 1,
    )
    assert spans(account(mika)) == [[(0, 45, True)], [(0, 20, False), (20, 20, True)]]
    assert group.player.get(downtime)["status"] == "resolved"

    group.gm.post(f"/events/{event['id']}/undo")
    assert (mika.sheet, group.campaign.rounds) == (before, 0)
    assert group.player.get(f"{mika.url}/downtime") == lined_up


def test_training_leaves_no_days_for_study_afterwards(group, mika):
    downtime = open_downtime(group)
    spell = allowed_to_study(mika)
    line_up(mika, step("train"))
    resolve(group, downtime)
    assert mika.do("study", by=group.player, spell=spell, status=422)["code"] == "no-downtime"


@pytest.mark.slow
def test_steps_wait_for_those_that_they_dont_go_with_and_one_that_doesnt_fit_takes_no_days(group, mika):
    downtime = open_downtime(group, 130)
    first, second = allowed_to_study(mika, method="invention"), allowed_to_study(mika, SHIELD)
    skills = [step("study-skill", skill=name) for name in ("physics", "MAGIC", "Pilot")]
    steps = [*skills, step("study", spell=first), step("train"), step("study", spell=second)]
    assert chances(mika, *steps) == ["1", "1", "1", "0", "0", "5/18"]
    resolve(group, downtime, study=FAIL)
    assert spans(account(mika)) == [
        [(0, 45, True)],
        [(0, 45, True)],
        [(45, 45, True)],
        [],
        [],
        [(90, 20, False)],
    ]


@pytest.mark.slow
def test_a_skill_ends_in_a_request_that_waits_for_the_gm(group, mika):
    downtime = open_downtime(group, 180)
    names = ("Physics", "MAGIC", "Pilot", "physics")
    assert chances(mika, *(step("study-skill", skill=name) for name in names)) == ["1", "1", "1", "0"]
    resolve(group, downtime)
    assert (mika.sheet["magic"], mika.sheet["skills"]["Physics"]) == (1, 1)
    waiting = group.gm.get(f"{group.url}/requests?status=pending")["items"]
    for each in waiting:
        group.gm.post(f"/requests/{each['id']}/approve")
    sheet = mika.sheet
    assert (len(waiting), sheet["magic"], sheet["skills"]["Physics"], sheet["skills"]["Pilot"]) == (
        3,
        2,
        2,
        0,
    )


def test_a_skill_can_be_studied_with_granted_days_too(group, mika):
    assert mika.do("study-skill", by=group.player, skill="Math", status=422)["code"] == "no-downtime"
    mika.do("adjust", downtime=90)
    mika.do("study-skill", by=group.player, skill="Math")
    assert (mika.sheet["downtime"], mika.sheet["skills"]["Math"]) == (45, 1)
    mika.do("study-skill", by=group.player, skill="Math", status=409)
    mika.do("study-skill", skill="History")
    assert mika.sheet["skills"]["History"] == 2


@pytest.mark.slow
def test_a_spell_that_waits_can_be_lined_up_and_is_passed_over(group, mika):
    downtime = open_downtime(group)
    waits, approved = group.spell(DAMAGE), group.spell(SHIELD)
    asked = [mika.do("learn", by=group.player, spell=each, instructor=3) for each in (waits, approved)]
    assert "No days, as a downtime is open" in group.gm.page(downtime)
    group.gm.post(f"/requests/{asked[1]['result']['request']}/approve")
    assert mika.sheet["downtime"] == 0
    steps = line_up(mika, step("study", spell=waits), step("study", spell=approved))["steps"]
    assert [(each["chance"], each["waiting"]) for each in steps] == [("13/18", True), ("13/18", False)]
    resolve(group, downtime, study=PASS)
    assert spans(account(mika)) == [[], [(0, 20, True)]]
    assert "hasn’t approved" in account(mika)[0]["passed_over"]


@pytest.mark.slow
def test_a_spell_that_waits_in_a_plan_or_as_a_draft_has_its_chance_too(group, mika):
    open_downtime(group, 90)
    planned = group.spell(DAMAGE)
    group.player.post(
        f"{mika.url}/plan/submit", {"steps": [{"action": "cosmos/learn", "body": {"spell": planned}}]}
    )
    draft = group.player.post(f"{group.url}/spells", {"system": "cosmos", "name": "Glow"})["id"]
    mika.do("learn", by=group.player, spell=draft, method="invention")
    assert chances(mika, step("study", spell=planned), step("study", spell=draft)) == ["5/18", "5/18"]


def test_the_gm_can_still_grant_days_with_a_spell(group, mika):
    open_downtime(group)
    asked = mika.do("learn", by=group.player, spell=group.spell(DAMAGE))["result"]["request"]
    group.gm.post(f"/requests/{asked}/approve", {"study_days": 7})
    assert mika.sheet["downtime"] == 7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("harm", "lost"),
    [({"lost_end": 7}, 1), ({"lost_end": 7, "lost_dex": 5}, 6), ({"out_cold": 4 * DAY + 1}, 5)],
)
def test_the_unconscious_lose_the_days_until_they_wake(group, mika, harm, lost):
    downtime = open_downtime(group, 45)
    spell = allowed_to_study(mika, instructor=3)
    mika.do("adjust", **harm)
    assert chances(mika, step("train"), step("study", True, spell=spell)) == [
        "0",
        "103/108" if lost <= 5 else "13/18",
    ]
    resolve(group, downtime, study=PASS)
    assert spans(account(mika)) == [[], [(lost, 20, True)]]


@pytest.mark.parametrize(("damage", "rate"), [(21, 1), (7, 0)], ids=["dead", "no healing"])
def test_whoever_never_wakes_does_nothing(group, mika, damage, rate):
    group.options(cosmos_healing_per_day=rate)
    downtime = open_downtime(group, 90)
    mika.do("damage", amount=damage)
    assert chances(mika, step("train")) == ["0"]
    resolve(group, downtime)
    assert (spans(account(mika)), mika.sheet["conscious"]) == ([[]], False)


def test_a_failed_ritual_leaves_the_rest_of_the_days_for_a_school_which_is_joined(group):
    novice, (master, school) = Medium(group, magic=None), teacher(group)
    downtime = open_downtime(group, 30)
    line_up(
        novice, step("ritual", reason="A dream."), step("awaken", days=45, teacher=master.id), step("ritual")
    )
    resolve(group, downtime, save=LOW + HIGH + HIGH + LOW * 3, soc=LOW)
    assert spans(account(novice)) == [[(0, 2, False)], [(2, 2, True)], []]
    assert (novice.sheet["magic"], novice.sheet["school"]) == (0, school["name"])


@pytest.mark.slow
def test_a_step_is_passed_over_once_its_teacher_is_hidden(group, mika):
    master, _ = teacher(group)
    downtime = open_downtime(group)
    # The teacher's roll is made 7 times in 12, and then 3D must come to 13 or less, not 10.
    assert chances(mika, step("train", teacher=master.id)) == ["1807/2592"]
    group.gm.patch(master.url, {"visibility": "hidden"})
    for reader in (group.player, group.gm):
        assert reader.get(f"{mika.url}/downtime")["steps"][0]["chance"] == "0"
    assert group.player.get(f"{mika.url}/downtime")["steps"][0]["body"] == {"teacher": None}
    resolve(group, downtime)
    assert spans(account(mika)) == [[]]
    assert "Oru" not in group.player.page(downtime)


@pytest.mark.slow
def test_everyone_in_it_rests_and_nobody_else(group, mika):
    kit = group.character(group.player, "Kit", sorcery={})
    wren = group.character(group.other, "Wren", bridge={})
    left_out = Medium(group, name="Rin")
    group.gm.post(f"{kit}/sorcery/damage", {"amount": 2})
    group.gm.post(f"{wren}/bridge/damage", {"amount": 7})
    left_out.do("damage", amount=2)
    downtime = open_downtime(group, 3, characters=[mika.id, id_of(kit), id_of(wren)])
    assert group.player.post(f"{kit}/downtime", {"steps": [step("train")]}, 422)["code"] == "no-sheet"
    line_up(left_out, step("train"), status=409)
    resolve(group, downtime)
    sorcerer = group.gm.get(kit)["sorcery"]
    assert sorcerer["hp"] == sorcerer["hp_max"]
    assert group.gm.get(wren)["bridge"]["draw_count"] == 52
    assert left_out.sheet["wounds"]["end"] == 2


@pytest.mark.slow
def test_one_is_open_at_a_time_and_closes_once(group, mika):
    downtime = open_downtime(group)
    assert group.player.get(downtime)["characters"] == [mika.id]
    group.gm.post(f"{group.url}/downtimes", {"days": 5}, 409)
    line_up(mika, step("train"))
    cancelled = group.gm.post(f"{downtime}/cancel")
    assert (cancelled["status"], group.campaign.rounds) == ("cancelled", 0)
    for deed in ("resolve", "cancel"):
        group.gm.post(f"{downtime}/{deed}", status=409)
    line_up(mika, step("train"), status=409)

    opened = group.gm.post(f"{group.url}/downtimes", {"days": 5})["event"]
    assert group.player.get(f"{mika.url}/downtime")["steps"] == []
    group.gm.post(f"/events/{cancelled['event']['id']}/undo", status=409)
    for event in (opened, cancelled["event"]):
        group.gm.post(f"/events/{event['id']}/undo")
    assert len(group.player.get(f"{mika.url}/downtime")["steps"]) == 1


def test_changing_the_days_keeps_the_steps(group, mika):
    downtime = open_downtime(group, 44)
    assert chances(mika, step("train")) == ["0"]
    assert group.gm.patch(downtime, {"days": 45})["characters"] == [mika.id]
    assert group.player.get(f"{mika.url}/downtime")["steps"][0]["chance"] == "1/2"


def test_someone_who_was_archived_meanwhile_is_left_as_they_were(group, mika):
    downtime = open_downtime(group)
    line_up(mika, step("train"))
    group.gm.patch(mika.url, {"archived": True})
    resolve(group, downtime, train=LOW)
    assert (mika.sheet["for_max"], account(mika)) == (9, [])


@pytest.mark.slow
def test_it_waits_for_a_fight_and_for_a_question_and_refuses_a_bad_die(group, mika):
    downtime = open_downtime(group)
    line_up(mika, step("train"))
    assert group.gm.post(f"{downtime}/resolve", {"rolls": {"train": [7]}}, 422)["code"] == "bad-roll"
    waiting = mika.do("train", by_hand=True)
    assert group.gm.post(f"{downtime}/resolve", status=409)["code"] == "waiting"
    group.gm.post(f"/events/{waiting['id']}/cancel")
    fight = group.gm.post(f"{group.url}/fights", {"fighters": [{"name": "Imp"}]})
    group.gm.post(f"/fights/{fight['id']}/start")
    assert group.gm.post(f"{downtime}/resolve", status=409)["code"] == "fight-running"
    assert group.campaign.rounds == 0


def test_what_a_step_cant_have(group, mika):
    open_downtime(group)
    for bad in (step("cast"), step("train", rolls={}), step("study"), step("study-skill", skill="a, b")):
        assert group.player.call("post", f"{mika.url}/downtime", {"steps": [bad]}).status_code in (400, 422)
    line_up(mika, step("study", spell=group.spell("Minor Blast")), status=422)
    line_up(mika, step("study", spell=10**9), status=404)
    line_up(mika, step("ritual", days=1), status=403)
    line_up(mika, step("ritual", days=1), by=group.gm)
    line_up(mika, step("ritual", days=1), step("train"))


@pytest.mark.slow
def test_a_downtime_has_at_most_360_days_and_20_steps_each(group, mika):
    assert "360" in group.gm.post(f"{group.url}/downtimes", {"days": 361}, 422)["message"]
    downtime = open_downtime(group, 360)
    assert "360" in group.gm.patch(downtime, {"days": 361}, 422)["message"]
    assert "20" in line_up(mika, *[step("train")] * 21, status=422)["message"]
    line_up(mika, *[step("train")] * 20)
    assert "at most 20 steps" in group.player.page(f"{mika.url}/downtime/add/train")


def test_a_step_that_awakening_would_allow_is_passed_over_for_its_days(group):
    novice = Medium(group, magic=None)
    open_downtime(group)
    [alone] = line_up(novice, step("study-skill"))["steps"]
    _, after = line_up(novice, step("awaken", True), step("study-skill"))["steps"]
    assert "isn’t a medium" in alone["passed_over"]
    assert after["passed_over"] == "Too few days are left for it."


def test_lining_up_blocks_no_undo_and_can_be_undone_by_its_player(group, mika):
    open_downtime(group)
    hurt = mika.do("damage", amount=1)
    line_up(mika, step("train"))
    edit = max(group.events(group.player), key=lambda each: each["seq"])
    group.gm.post(f"/events/{hurt['id']}/undo")
    group.player.post(f"/events/{edit['id']}/undo")
    assert group.player.get(f"{mika.url}/downtime")["steps"] == []


@pytest.mark.parametrize(
    ("lasting", "chance"), [({"duration_base": 99}, "3/8"), ({"permanent": True}, "20/27")]
)
def test_only_a_modifier_that_outlasts_it_counts(group, lasting, chance):
    novice = Medium(group, magic=None)
    focus = {
        "system": "cosmos",
        "name": "Focus",
        "parts": [{"kind": "modify", "stat": "for", "by": 3}],
        **lasting,
    }
    group.gm.post(f"{novice.url}/put-spell", {"spell": group.gm.post(f"{group.url}/spells", focus)["id"]})
    downtime = open_downtime(group)
    assert [each["chance"] for each in line_up(novice, step("ritual", days=1), by=group.gm)["steps"]] == [
        chance
    ]
    resolve(group, downtime, save=[4, 4, 4])
    assert account(novice)[0]["works"] == ("permanent" in lasting)


def test_spells_and_conditions_that_count_turns_end(group, mika):
    hold = {
        "system": "sorcery",
        "name": "Hold",
        "duration": "turns",
        "turns": 3,
        "parts": [{"kind": "condition", "name": "Held", "helpless": True}],
    }
    group.gm.post(f"{mika.url}/put-spell", {"spell": group.gm.post(f"{group.url}/spells", hold)["id"]})
    group.gm.post(f"{mika.url}/add-condition", {"name": "Dazed", "turns": 2})
    group.gm.post(f"{mika.url}/add-condition", {"name": "Cursed"})
    downtime = open_downtime(group)
    assert chances(mika, step("train")) == ["1/2"]
    resolve(group, downtime)
    assert len(account(mika)[0]["tries"]) == 1
    assert [each["name"] for each in group.gm.get(mika.url)["conditions"]] == ["Cursed"]


@pytest.mark.slow
def test_a_year_in_a_school_are_counted_exactly_and_their_pages_open(group):
    novice = Medium(group, magic=None, for_max=3)
    downtime = open_downtime(group, 360)
    [chance] = chances(novice, step("awaken", True))
    expected = 1 - (1 - Fraction(1, 216) ** 3) ** 360
    assert [Decimal(each) for each in chance.split("/")] == [
        Decimal(expected.numerator),
        Decimal(expected.denominator),
    ]
    event = resolve(group, downtime, save=HIGH * 333)
    assert [each["days"] for each in account(novice)[0]["tries"][:7]] == [45] * 7
    assert "Days 46–90" in group.player.page(downtime)
    assert "without awakening" in group.other.page(f"/events/{event['id']}")
