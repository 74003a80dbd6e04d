"""Undoing the import of a pack, a spell list or the house spells."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from spells import importing
from tests.characters.cosmos.factories import Medium
from tests.factories import id_of
from tests.gamenight.downtime.factories import line_up, open_downtime, resolve, step
from tests.transfer.factories import open_pages
from tests.transfer.packs.conftest import counts
from tests.transfer.packs.test_importing import edit_everything


def send_list(place, content, query=""):
    file = {"file": SimpleUploadedFile("list.csv", content.encode())}
    return place.gm.api.post(f"/api/v1{place.url}/spells/import?system=sorcery{query}", file).json()


def without_counters(value):
    if isinstance(value, dict):
        return {
            name: without_counters(item)
            for name, item in value.items()
            if name not in ("version", "approved_at")
        }
    return list(map(without_counters, value)) if isinstance(value, list) else value


@pytest.mark.slow
@pytest.mark.parametrize("moved", [False, True])
def test_each_undo_leaves_the_campaign_as_it_was(group, home, away, docks, moved):
    group.options(initiative_dice="2d6")
    empty = home.state()
    group.gm.patch(away.url, {"options": {"initiative_dice": "1d20"}})
    first = away.pack(**docks, options=True, secrets=True)
    home.bring(first)
    once = home.state()
    edit_everything(away, "Newer")
    group.gm.post(
        f"{away.sheet('Thug')}/sorcery/learn", {"spell": id_of(away.spell("Lure")), "overrule": "A gift"}
    )
    second = away.pack(**docks)
    home.bring(second)
    home = home.moved() if moved else home
    older, newer = ({"event": event} for event in group.gm.get(f"{home.url}/events")["items"][-2:])

    assert "imports the pack “Docks”, which updates" in home.undo(older, 409)["message"]
    home.undo(newer)
    assert without_counters(home.state()) == without_counters(once)
    assert counts(home.bring(second, "?preview=true"))[1::2] == (5, 0)
    assert "Deletes 4 spells, 2 NPCs and 2 notes" in group.gm.page(
        f"/events/{older['event']['id']}/undo-back"
    )
    home.undo(older)
    assert home.state() == empty
    open_pages(group.gm, home.moved().id)
    assert counts(home.bring(first)) == (9, 2, 0, 0)


def learn(group, home):
    mika = group.character(group.player, sorcery={})
    group.gm.post(f"{mika}/sorcery/learn", {"spell": id_of(home.spell("Frost Dart")), "overrule": "A gift"})


def join(group, home):
    group.character(group.player, "Vex", cosmos={"school": "Tide"})


def plan(group, home):
    mika, wave = Medium(group), id_of(home.spell("Wave"))
    group.player.post(
        f"{mika.url}/plan/saved", {"steps": [{"action": "cosmos/learn", "body": {"spell": wave}}]}
    )
    return mika


def send_plan(group, home):
    group.player.post(f"{plan(group, home).url}/plan/submit")


def study(group, home):
    mika, downtime = Medium(group), open_downtime(group)
    line_up(mika, step("study", spell=id_of(home.spell("Wave"))))
    return downtime


def awaken(group, home):
    novice, _ = Medium(group, magic=None), open_downtime(group)
    line_up(novice, step("awaken", school="Tide"))


USES = {
    "Mika’s plan has Wave": plan,
    "Mika asks": send_plan,
    "Mika’s downtime has Wave": study,
    "Mika’s account of a downtime has Wave": lambda group, home: resolve(group, study(group, home)),
    "Mika’s downtime has a step at Tide": awaken,
    "edits the school Tide": lambda group, home: group.gm.patch(
        f"{home.url}/schools/{home.schools['Tide']['id']}", {"description": "Hours of work"}
    ),
    "Mika": learn,
    "Vex belongs to Tide": join,
    "edits Thug": lambda group, home: group.gm.patch(home.sheet("Thug"), {"notes": "Hours of work"}),
    "Thug (copy) has": lambda group, home: group.gm.post(f"{home.sheet('Thug')}/duplicate"),
    "Ambush": lambda group, home: home.add(
        "fights", name="Ambush", fighters=[{"character": id_of(home.sheet("Sage")), "copies": 2}]
    ),
    "adds the school Reef": lambda group, home: home.add(
        "schools", name="Reef", teachers=[id_of(home.sheet("Thug"))]
    ),
    "edits Wave": lambda group, home: group.gm.patch(home.spell("Wave"), {"level": 2}),
    "Tolls": lambda group, home: group.player.patch(
        f"/notes/{home.notes['Tolls']['id']}", {"text": "Three."}
    ),
    "God of Luck": lambda group, home: group.gm.patch(f"{home.url}/bridge/deities/7C", {"boon": "Mine"}),
}


@pytest.mark.slow
@pytest.mark.parametrize("named", USES)
def test_a_use_of_what_it_made_is_named_and_nothing_is_undone(group, home, away, docks, named):
    group.gm.patch(away.sheet("Thug"), {"visibility": "hidden"})
    answer = home.bring(away.pack(**docks))
    USES[named](group, home)
    before = home.export()
    assert named in home.undo(answer, 409)["message"]
    assert home.export() == before


@pytest.mark.slow
@pytest.mark.parametrize("written", ["Surf", "Tide"])
def test_a_member_is_found_by_any_name_that_the_school_goes_by(group, home, away, docks, written):
    group.gm.patch(f"{away.url}/schools/{away.schools['Tide']['id']}", {"name": "Ebb / Surf"})
    answer = home.bring(away.pack(**docks))
    vex = Medium(group, name="Vex", school=written)
    assert vex.id in home.schools["Ebb / Surf"]["members"]
    assert "Vex belongs to" in home.undo(answer, 409)["message"]


def test_a_list_can_be_undone_once_its_spell_has_left_the_plan(group, home):
    answer, mika = send_list(home, "name,gp\nHail,1\n"), group.character(group.player, sorcery={})
    steps = [{"action": "sorcery/learn", "body": {"spell": id_of(home.spell("Hail"))}}]
    group.player.post(f"{mika}/plan/saved", {"steps": steps})
    assert home.undo(answer, 409)["message"] == "Mika’s plan has Hail, which this import made."
    group.player.post(f"{mika}/plan/saved", {"steps": []})
    home.undo(answer)
    assert "Hail" not in home.spells


@pytest.mark.slow
def test_an_npc_whose_cast_was_undone_is_archived(group, home, away, docks):
    answer = home.bring(away.pack(**docks))
    group.gm.post(f"{home.sheet('Thug')}/sorcery/cast", {"spell": id_of(home.spell("Moon Door"))})
    group.gm.post(f"/events/{answer['event']['id']}/undo-back")
    assert (home.npcs, "Moon Door" in home.spells) == ({}, False)
    assert [each["name"] for each in home.export()["characters"]] == ["Thug"]
    open_pages(group.gm, home.moved().id)
    assert counts(home.bring(away.pack(**docks))) == (7, 1, 0, 0)


@pytest.mark.slow
def test_a_spell_list_is_undone_until_it_is_used(group, home):
    content, before = "name,gp,secret\nFrost Dart,1,no\nLure,7,yes\n", without_counters(home.state())
    assert send_list(home, content, "&preview=true")["event"] is None
    answer = send_list(home, content)
    assert send_list(home, content)["event"] is None
    group.player.post(f"/events/{answer['event']['id']}/undo", status=404)
    moved = home.moved()
    moved.undo({"event": group.gm.get(f"{moved.url}/events")["items"][-1]})
    home.undo(answer)
    assert without_counters(home.state()) == without_counters(moved.state()) == before

    answer = send_list(home, content)
    learn(group, home)
    assert "Frost Dart" in home.undo(answer, 409)["message"]


@pytest.mark.slow
def test_a_spell_that_was_deleted_meanwhile_stays_deleted(group, home):
    answer = send_list(home, "name,gp\nFrost Dart,1\nLure,7\nHail,1\n")
    for name in ("Frost Dart", "Lure"):
        group.gm.delete(home.spell(name))
    home.moved()
    home.undo(answer)
    assert not home.spells.keys() & {"Frost Dart", "Lure", "Hail"}


@pytest.mark.slow
def test_archiving_or_hiding_its_spells_is_no_use_of_them_and_lasts(group, home):
    answer = send_list(home, "name,gp\nHail,1\nLure,7\nMinor Blast,7\n")
    hail, lure, blast = (home.spells[name] for name in ("Hail", "Lure", "Minor Blast"))
    group.gm.post(f"{home.url}/spells/change", {"spells": [hail["id"], lure["id"]], "secret": True})
    group.gm.post(f"{home.url}/spells/change", {"spells": [hail["id"], blast["id"]], "archived": True})
    home.undo(answer)
    group.gm.get(f"/spells/{hail['id']}", 404)
    after = [group.gm.get(f"/spells/{each['id']}") for each in (lure, blast)]
    assert [(each["gp"] == 7, each["secret"], each["archived"]) for each in after] == [
        (False, True, False),
        (False, False, True),
    ]
    home.moved()


def test_a_refusal_does_not_ask_for_an_undo_that_there_is_not(group, home):
    answer = send_list(home, "name,gp\nHail,1\n")
    group.gm.patch(home.spell("Hail"), {"gp": 2})
    assert home.undo(answer, 409)["message"] == "“gm edits Hail” came later and can’t be undone."


def test_the_preview_says_if_it_is_too_large_to_undo(home, away, docks, monkeypatch):
    monkeypatch.setattr(importing, "MOST_UNDOABLE", 1)
    content, pack = "name\nHail\nSleet\n", away.pack(**docks)
    for preview in (send_list(home, content, "&preview=true"), home.bring(pack, "?preview=true")):
        assert "can’t be undone" in preview["warnings"][-1]
    for answer in (send_list(home, content), home.bring(pack)):
        assert home.undo(answer, 422)["code"] == "not-undoable"


def test_adding_the_house_spells_can_be_undone(group, away):
    before = away.state()
    assert group.gm.post(f"{away.url}/spells/add-house", {"system": "bridge"}) == {"added": 4}
    away.undo({"event": group.gm.get(f"{away.url}/events")["items"][-1]})
    assert away.state() == before


def test_a_house_spell_leaves_the_tables_archived_namesake_alone(group, away):
    own = away.add("spells", system="bridge", name="Forge Fever", description="Mine")
    group.gm.patch(f"/spells/{own}", {"archived": True})
    group.gm.post(f"{away.url}/spells/add-house", {"system": "bridge"})
    mine = group.gm.get(f"/spells/{own}")
    assert (mine["archived"], mine["description"], "Forge Fever" in away.spells) == (True, "Mine", True)
