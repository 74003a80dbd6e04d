"""The plan's pages, without scripts."""

import re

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
