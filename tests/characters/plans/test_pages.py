"""The plan's pages, without scripts."""

import re

import pytest

from tests.characters.plans.factories import gimmick, kept_titles, level, plan, send, starter
from tests.characters.sorcery.factories import new_spell


def version(who):
    return re.search(r'name="version" value="(\w+)"', who.person.page(f"{who.url}/plan"))[1]


def test_ticked_spells_bring_the_one_level_that_they_need(mika):
    picker = f"{mika.url}/plan/spells/sorcery"
    assert "Tick the spells that you want first." in mika.person.submit(picker, {}, 422)
    leap, blast = mika.spell("Anime Leap"), mika.spell("Blast Attack")
    assert "10 GP and 1 free pick" in mika.person.submit(f"{picker}?quote=1", {"spells": [leap]})
    found = mika.person.submit(picker, {"spells": [leap], "search": 1, "q": "blast attack"})
    assert re.search(rf'value="{leap}"\s+checked', found)
    assert f'name="spells" value="{blast}"' in " ".join(found.split())
    assert kept_titles(mika) == []
    for spells in ([leap], [blast, leap]):
        mika.person.submit(picker, {"spells": spells})
    assert kept_titles(mika) == ["Sorcery 5", "Anime Leap", "Blast Attack"]


def test_a_search_that_finds_nothing_says_so_beside_what_is_ticked(mika):
    picker, ticks = f"{mika.url}/plan/spells/sorcery", {"spells": [mika.spell("Anime Leap")], "search": 1}
    nothing = "No spell is left to add that matches this search."
    assert nothing in mika.person.submit(picker, {**ticks, "q": "xylophone"})
    assert nothing not in mika.person.submit(picker, {**ticks, "q": "blast attack"})


def test_the_pickers_cached_rows_follow_a_spell(group, mika):
    picker, leap = f"{mika.url}/plan/spells/sorcery", mika.spell("Anime Leap")
    assert "Anime Leap" in mika.person.page(picker)
    group.gm.patch(f"/spells/{leap}", {"description": "Over the moon."})
    assert "Over the moon." in mika.person.page(picker)
    group.gm.patch(f"/spells/{leap}", {"secret": True})
    assert ["Anime Leap" in each.page(picker) for each in (group.gm, mika.person)] == [True, False]


@pytest.mark.slow
def test_a_step_that_more_gp_would_not_mend_is_not_added(group, mika):
    new_spell(group, "Zap", gp=1)
    assert "only Sorcery gives spells" in mika.person.submit(f"{mika.url}/plan/gimmick", {"name": "Zap"}, 422)
    assert "Add a spell first." in mika.person.page(f"{mika.url}/plan/metamagic")
    mika.person.submit(f"{mika.url}/plan/gimmick", {"name": "<b>Tank</b>", "gp": 99})
    assert "&lt;b&gt;Tank" in mika.person.page(f"{mika.url}/plan")
    plan(mika, [gimmick(f"G{n}", 0) for n in range(100)], "/saved")
    assert "at most 100 steps" in mika.person.submit(f"{mika.url}/plan/level", {"level": 1}, 422)


def test_an_outdated_page_neither_removes_nor_sends(mika):
    plan(mika, starter(mika), "/saved")
    old = version(mika)
    mika.person.submit(f"{mika.url}/plan/remove", {"step": 3, "version": old})
    for route in ("remove", "send"):
        mika.person.submit(f"{mika.url}/plan/{route}", {"step": 3, "version": old}, 409)
    assert kept_titles(mika) == ["Sorcery 3", "Minor Blast", "Range Boost for Minor Blast", "Wings"]
    mika.person.submit(f"{mika.url}/plan/remove", {"step": "all", "version": version(mika)})
    assert kept_titles(mika) == []


def test_the_queue_approves_a_plan_whole_in_one_tap(group, mika):
    request = send(mika, [level(2), gimmick("Wings", 2)])
    assert "Sorcery 2 · Wings" in group.gm.page(f"{group.url}/queue")
    group.gm.submit(request)
    assert mika.sheet["gp_spent"] == 12
    assert "strike" not in group.gm.page(request)


def undo_offered(who, route, fields):
    """Sends a form as the page's script does, and returns the address that its message's Undo posts to."""
    toast = who.person.browser.post(f"{who.url}/plan/{route}", fields, headers={"HX-Request": "true"})
    return re.search(r'action="(/events/\d+/undo)"', toast.content.decode())[1]


@pytest.mark.slow
def test_each_change_can_be_undone_latest_first_whatever_was_played_since(group, mika):
    added = undo_offered(mika, "level", {"level": 2})
    mika.person.submit(f"{mika.url}/plan/gimmick", {"name": "Wings", "gp": 2})
    removed = undo_offered(mika, "remove", {"step": 1, "version": version(mika)})
    emptied = undo_offered(mika, "remove", {"step": "all", "version": version(mika)})
    mika.person.post(f"{mika.url}/sorcery/buy-level")
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    mika.person.submit(removed, {}, 409)
    mika.person.submit(emptied)
    assert kept_titles(mika) == ["Wings"]
    mika.person.submit(removed)
    mika.person.submit(added, {}, 409)
    assert (kept_titles(mika), mika.sheet["level"]) == (["Sorcery 2", "Wings"], 1)


@pytest.mark.slow
def test_a_change_is_logged_for_the_player_and_the_gm_and_blocks_no_undo(group, mika):
    bought = mika.person.post(f"{mika.url}/sorcery/buy-level")["event"]["id"]
    public = group.events(group.other)
    plan(mika, [level(2), gimmick("Wings", 2)], "/saved")
    group.gm.submit(f"{mika.url}/plan/remove", {"step": 2, "version": version(mika)})
    removal = max(group.events(mika.person), key=lambda event: event["seq"])
    assert removal["summary"] == f"{group.gm.user.name} removes 1 step from Mika’s plan."
    assert "Removed: Wings." in mika.person.page(f"/events/{removal['id']}")
    group.gm.post(f"/events/{removal['id']}/undo")
    assert group.events(group.other) == public
    mika.person.post(f"/events/{bought}/undo")
    assert (kept_titles(mika), mika.sheet["level"]) == (["Sorcery 2", "Wings"], 0)
