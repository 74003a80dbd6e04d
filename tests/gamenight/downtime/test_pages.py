"""The panels and buttons of a downtime, sent as a browser sends them."""

import re

import pytest

from tests.characters.cosmos.factories import Medium
from tests.gamenight.downtime.factories import DAMAGE, allowed_to_study, line_up, open_downtime, step, teacher


@pytest.fixture
def mika(group):
    return Medium(group)


def steps_of(who):
    shown = who.group.gm.get(f"{who.url}/downtime")["steps"]
    return [{name: each[name] for name in ("action", "body", "repeat")} for each in shown]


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
