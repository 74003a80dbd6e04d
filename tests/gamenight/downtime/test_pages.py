"""The panels and buttons of a downtime, sent as a browser sends them."""

import re

import pytest

from tests.characters.cosmos.factories import Medium
from tests.gamenight.downtime.factories import (
    DAMAGE,
    SHIELD,
    allowed_to_study,
    line_up,
    open_downtime,
    step,
    teacher,
)


@pytest.fixture
def mika(group):
    return Medium(group)


def steps_of(who):
    shown = who.group.gm.get(f"{who.url}/downtime")["steps"]
    return [{name: each[name] for name in ("action", "body", "repeat")} for each in shown]


@pytest.mark.slow
def test_each_panel_lines_up_its_real_body(group, mika):
    novice, (master, school) = Medium(group, name="Tam", magic=None), teacher(group)
    open_downtime(group, 360)
    spell = allowed_to_study(mika)
    for who, panel, typed in (
        (novice, "ritual", {"reason": "<b>A dream</b>"}),
        (novice, "awaken", {"teacher": master.id, "school": school["id"], "repeat": "on"}),
        (mika, "study", {"spell": spell}),
        (mika, "train", {"teacher": "", "instructor": 2, "repeat": "on"}),
        (mika, "study-skill", {"skill": "MAGIC"}),
    ):
        assert "adds a step" in group.player.submit(f"{who.url}/downtime/add/{panel}", typed)
    assert steps_of(novice) == [
        step("ritual", reason="<b>A dream</b>"),
        step("awaken", True, days=45, teacher=master.id, school=school["name"]),
    ]
    assert steps_of(mika) == [
        step("study", spell=spell),
        step("train", True, instructor=2),
        step("study-skill"),
    ]
    assert "&lt;b&gt;A dream" in group.gm.page(f"{group.url}/downtime")


def test_a_gms_quote_grants_nothing_and_their_request_is_lined_up_approved(group, mika):
    open_downtime(group)
    panel, typed = f"{mika.url}/downtime/add/learn", {"spell": group.spell(DAMAGE), "method": "school"}
    assert "28% to finish" in group.gm.submit(f"{panel}?quote=1", typed)
    assert mika.sheet["spells"] == []
    group.gm.submit(panel, typed)
    [lined_up] = group.player.get(f"{mika.url}/downtime")["steps"]
    assert (lined_up["chance"], lined_up["waiting"]) == ("5/18", False)


@pytest.mark.parametrize("junk", ["", "-1", "a, b", "9" * 30, "+"])
def test_junk_in_a_panel_gets_a_message(group, mika, junk):
    downtime = open_downtime(group)
    typed = dict.fromkeys(("spell", "days", "teacher", "instructor", "new_skill", "characters"), junk) | {
        "skill": "+"
    }
    if junk in ("-1", "9" * 30, "+"):
        typed["new_skill"] = "x" * 121
    for address in [
        f"{mika.url}/downtime/add/{name}"
        for name in ("study", "learn", "train", "awaken", "ritual", "study-skill")
    ]:
        group.gm.submit(f"{address}?quote=1", typed)
        group.gm.submit(address, typed, 422)
    group.gm.submit(f"{downtime}/change", typed, 422)
    assert steps_of(mika) == []


def test_a_stale_page_changes_no_step(group, mika):
    open_downtime(group)
    line_up(mika, step("train"), step("study-skill"))
    version = re.search(r'name="version" value="(\w+)"', group.player.page(f"{mika.url}/downtime"))[1]
    removal = {"step": 1, "change": "remove", "version": version}
    group.player.submit(f"{mika.url}/downtime/change", removal)
    group.player.submit(f"{mika.url}/downtime/change", removal, 409)
    assert steps_of(mika) == [step("study-skill")]


def test_a_panel_that_was_left_open_says_that_the_downtime_has_closed(group, mika):
    group.gm.submit(f"{open_downtime(group)}/cancel")
    assert "in no open downtime" in group.player.submit(f"{mika.url}/downtime/add/train", {}, 409)


@pytest.mark.slow
def test_a_school_and_a_sheet_lead_to_the_steps_only_of_those_who_are_in_it(group, mika):
    novice, late = Medium(group, name="Tam", magic=None), Medium(group, name="Rin")
    master, school = teacher(group)
    open_downtime(group, characters=[mika.id, novice.id])
    for who, panel in (
        (mika, "downtime/add/learn"),
        (novice, "downtime/add/awaken"),
        (late, "do/cosmos/learn"),
    ):
        page = group.player.page(f"{group.url}/schools/{school['id']}?student={who.id}")
        assert f'action="{who.url}/{panel}"' in page
    picked = f"teacher={master.id}&spell={group.spell(DAMAGE)}"
    assert "95% to finish" in group.player.page(f"{mika.url}/downtime/add/learn?{picked}")
    assert "Line up: Raise FOR" in group.player.page(mika.url)
    assert "Ask for days: Raise FOR" in group.player.page(late.url)


def test_a_travellers_place_comes_after_the_open_downtime(group, mika):
    group.gm.post(f"{group.url}/move-in-time", {"characters": [mika.id], "days_ahead": 8})
    open_downtime(group)
    page = group.player.page(mika.url)
    assert page.index("days is open") < page.index("8 days ahead, on")


@pytest.mark.slow
def test_a_hidden_teacher_is_never_where_the_gms_choice_for_a_player_starts(group):
    mika, (master, school) = Medium(group, school="Time"), teacher(group)
    shade = Medium(group, name="The Shade", visibility="hidden", skills={"Instructor": 4})
    url = f"{group.url}/schools/{school['id']}"
    group.gm.patch(url, {"teachers": [master.id, shade.id]})
    open_downtime(group)
    panel = f"{mika.url}/downtime/add/train"
    assert re.findall(r'name="teacher"\s+value="(\d+)"\s+checked', group.gm.page(url)) == [str(master.id)]
    assert re.findall(r'<option value="(\d+)" selected', group.gm.page(panel)) == [str(master.id)]
    refusal = "The Shade is hidden, so can’t teach Mika"
    assert refusal in group.gm.submit(f"{panel}?quote=1", {"teacher": shade.id})
    assert refusal in group.gm.submit(panel, {"teacher": shade.id}, 422)
    assert steps_of(mika) == []


def test_only_a_request_that_will_wait_is_quoted_with_an_if(group, mika):
    open_downtime(group)
    panels, typed = f"{mika.url}/downtime/add", {"spell": group.spell(DAMAGE), "method": "school"}
    assert "if the GM approves it" in group.player.submit(f"{panels}/learn?quote=1", typed)
    assert "approve" not in group.gm.submit(f"{panels}/learn?quote=1", typed)
    group.player.post(f"{mika.url}/cosmos/learn", typed)
    assert "if you approve it" in group.gm.submit(f"{panels}/study?quote=1", typed)


def test_the_sheet_says_what_is_lined_up_and_asks_for_no_days(group, mika):
    open_downtime(group)
    damage, _ = allowed_to_study(mika), allowed_to_study(mika, SHIELD)
    line_up(mika, step("study", spell=damage), step("train"))
    page = group.player.page(mika.url)
    labels = re.findall(r'aria-label="(Lined? up: [^"]+)"', page)
    assert labels == [f"Lined up: {DAMAGE}", f"Line up: {SHIELD}", "Lined up: Raise FOR"]
    assert "of downtime from the GM" not in page
