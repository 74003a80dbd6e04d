"""Who is in the scene: the `present` and `tags` fields, and what fights, undo and files do with them."""

import pytest

from campaign.models import Event
from characters.cosmos import reading
from characters.engine.characters import Characters
from characters.engine.world import World
from spellwright.backups import files
from spellwright.installation import migrating
from tests.characters.cosmos.factories import Medium
from tests.characters.factories import at
from tests.characters.sorcery.factories import Sorcerer, new_spell
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies, npc
from tests.transfer.factories import unpack


def names(group, person, query=""):
    return [each["name"] for each in person.get(f"{group.url}/characters?{query}")["items"]]


def absent(group):
    return names(group, group.gm, "present=false")


def undo_last(group, status=200):
    return group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo", status=status)


@pytest.mark.slow
def test_an_absent_npc_is_nowhere_for_players_until_they_are_brought_back(group):
    mika, smith = group.character(group.player, sorcery={}), npc(group, "Smith", "open")
    group.gm.post(f"{smith}/sorcery/damage", {"amount": 1})
    before = group.events(group.player)
    assert group.gm.patch(smith, {"present": False})["present"] is False

    assert names(group, group.player) == ["Mika"]
    assert names(group, group.player, "present=false") == names(group, group.player, "q=smith") == []
    assert (absent(group), names(group, group.gm, "present=true")) == (["Smith"], ["Mika"])
    group.player.get(smith, 404)
    group.player.page(smith, 404)
    cast = f"{mika}/do/sorcery/cast?spell={group.spell('Minor Blast')}"
    assert not any("Smith" in person.page(cast) for person in (group.gm, group.player))
    group.gm.post(f"{smith}/sorcery/damage", {"amount": 1})
    assert [each["summary"] for each in group.events(group.player)] == [each["summary"] for each in before]

    group.gm.patch(smith, {"present": True})
    assert group.events(group.gm)[-1]["summary"] == "gm brings Smith into the scene."
    assert group.player.get(smith)["sorcery"]["hp"] == 3
    undo_last(group)
    group.player.get(smith, 404)


def test_only_a_gm_sends_away_and_only_an_npc_goes(group):
    mika, smith = group.character(group.player), npc(group, "Smith", "open", present=False)
    for patch in ({"present": False}, {"tags": ["hero"]}):
        group.player.patch(mika, patch, 403)
    assert group.gm.patch(mika, {"present": False}, 422)["code"] == "not-an-npc"
    group.gm.post(f"{smith}/hand-over", {"owner": group.other.user.pk})
    assert names(group, group.player) == ["Mika", "Smith"]


def test_tags_are_the_gms_and_find_an_npc(group):
    thug = npc(group, "Thug", "open", tags=["Docks", "docks", " Émigré  gang "])
    npc(group, "Dockmaster", "open")
    assert group.gm.get(thug)["tags"] == ["Docks", "Émigré gang"]
    assert "tags" not in group.player.get(thug)
    assert names(group, group.gm, "tag=DOCKS") == names(group, group.gm, "q=emigre+thu") == ["Thug"]
    assert names(group, group.gm, "q=dock") == ["Thug", "Dockmaster"]
    assert names(group, group.player, "q=dock") == ["Dockmaster"]
    assert names(group, group.player, "tag=docks") == []
    for tags in (["a,b"], ["x" * 41], [""], "docks", list("abcdefghijklmnopqrstu")):
        group.gm.patch(thug, {"tags": tags}, 422)
    group.gm.patch(thug, {"tags": ["Traitor"], "notes": "Tall"})
    assert "Traitor" not in str(group.events(group.player))


@pytest.mark.slow
def test_a_fight_brings_its_foes_in_but_not_the_original_of_its_copies(group):
    guard, ogre = npc(group, "Guard", "open", present=False), npc(group, "Ogre")
    cultist, smith = npc(group, "Cultist"), npc(group, "Smith", "open")
    fight = Battle(group, guard, ogre, smith, copies(cultist, 2), start=False)
    kept = ["Guard", "Ogre", "Cultist", "Cultist 1", "Cultist 2"]
    assert absent(group) == kept
    started = fight.do("start")
    assert absent(group) == ["Cultist"]
    assert group.gm.patch(ogre, {"present": False}, 422)["code"] == "in-a-fight"
    fight.undo(started)
    assert absent(group) == kept
    preparing = next(each for each in group.events(group.gm) if each["kind"] == "prepare-fight")
    group.gm.post(f"/events/{preparing['id']}/undo")
    assert absent(group) == ["Guard"]


def test_a_reinforcement_comes_in_and_an_undo_sends_no_fighter_away(group):
    wolf, bear = npc(group, "Wolf", present=False), npc(group, "Bear", present=False)
    group.gm.patch(bear, {"present": True})
    entrance = group.events(group.gm)[-1]
    fight = Battle(group, "Rat")
    for beast in (wolf, bear):
        fight.do("fighters", character=id_of(beast))
    assert absent(group) == []
    assert group.gm.post(f"/events/{entrance['id']}/undo", status=422)["code"] == "in-a-fight"
    fight.do("reset")
    assert absent(group) == []


def test_an_older_start_that_says_nothing_of_presence_takes_its_copies_back(group):
    fight = Battle(group, copies(npc(group, "Guard", "open"), 1), start=False)
    started = fight.do("start")
    assert [part["kind"] for part in Event.objects.get(pk=started["event"]["id"]).snapshots] == ["fight"]
    fight.undo(started)
    assert names(group, group.player) == ["Guard"]


def test_an_absent_npc_is_loaded_only_while_something_runs_on_them(group):
    idle, poisoned = npc(group, "Idle", present=False), npc(group, "Poisoned", present=False)
    group.gm.post(f"{poisoned}/add-condition", {"name": "Poisoned"})
    assert [each.name for each in Characters(group.id).loaded] == ["Poisoned"]
    undo_last(group)
    assert Characters(group.id).loaded == []
    assert group.gm.get(idle)["name"] == "Idle"


@pytest.mark.slow
def test_a_spell_goes_on_and_runs_out_while_its_caster_is_away(group):
    witch = Sorcerer(group, group.gm, "Witch", 1)
    mika = Sorcerer(group, group.player, "Mika", 1)
    hexing = {"reach": "others", "range_m": 9, "duration": "turns", "turns": 1}
    spell = new_spell(group, "Hex", gp=1, pp=1, **hexing)
    group.gm.post(f"{witch.knows('Hex').url}/sorcery/cast", {"spell": spell, "targets": [at(mika.url)]})
    group.gm.patch(witch.url, {"present": False})
    assert [each["name"] for each in group.player.get(mika.url)["affected_by"]] == ["Hex"]
    assert "Witch" not in str(group.player.get(mika.url))
    for _ in range(2):
        group.player.post(f"{mika.url}/sorcery/end-turn")
    assert group.player.get(mika.url)["affected_by"] == []


def test_a_cast_still_meets_the_spell_of_a_medium_who_is_away(group):
    witch, vex = Medium(group, name="Witch", visibility="open"), Medium(group)
    ward = {"system": "cosmos", "name": "Ward", "duration_step": 5, "resisted": False}
    ward["parts"] = [{"kind": "modify", "stat": "dex", "by": 1}]
    spell = group.gm.post(f"{group.url}/spells", ward)["id"]
    cast = {
        "spell": spell,
        "target": at(vex.url),
        "duration": 1,
        "rolls": {"cast": [5, 5]},
        "overrule": "Unready",
    }
    group.gm.post(f"{witch.url}/hand-over", {"owner": None})
    group.gm.post(f"{witch.url}/cosmos/learn", {"spell": spell, "method": "known"})
    group.gm.post(f"{witch.url}/cosmos/cast", cast)
    group.gm.patch(witch.url, {"present": False})
    met = reading.around(World(group.gm.user.seats.get(campaign_id=group.id)))
    assert [(each.name, len(each.effects)) for each in met] == [("Witch", 1)]
    group.gm.post(f"{group.url}/advance", {"days": 400})
    assert group.gm.get(vex.url)["affected_by"] == []


@pytest.mark.slow
def test_files_keep_presence_and_tags_and_an_older_one_keeps_its_foes_back(group):
    ogre = npc(group, "Ogre", tags=["Hills"])
    npc(group, "Lurker")
    Battle(group, ogre, copies(npc(group, "Guard", "open"), 1), start=False)
    file = group.gm.get(f"{group.url}/export")
    older = file | {"characters": [dict(each) for each in file["characters"]], "events": []}
    for each in older["characters"]:
        del each["present"], each["tags"]
    for sent, tags in ((file, ["Hills"]), (older, [])):
        made = group.gm.post("/campaigns/import", sent, 201)["id"]
        found = group.gm.get(f"/campaigns/{made}/characters?present=false")["items"]
        assert [(each["name"], each["tags"]) for each in found] == [("Ogre", tags), ("Guard 1", [])]

    alone = group.gm.get(f"{ogre}/export")
    again = group.gm.post(f"{group.url}/characters/import", alone, 201)["character"]
    assert (again["present"], again["tags"]) == (False, ["Hills"])
    assert group.player.post(f"{group.url}/characters/import", alone, 201)["character"]["present"] is True


@pytest.mark.slow
def test_the_upgrade_sends_away_only_those_whom_a_fight_held_back(tmp_path, django_db_blocker):
    unpack("database-2.sqlite3.gz", path := tmp_path / "released.sqlite3")
    with django_db_blocker.unblock(), files.opened(path) as database:
        migrating.migrate(database, [("characters", "0012_earlier_returns")])
        rows = migrating.models_of(database).get_model("characters", "Character").objects.using("backup")
        campaign = rows.first().campaign_id
        for name, offstage, visibility in (
            ("*copy", "copy", "open"),
            ("*hidden foe", "foe", "hidden"),
            ("*open foe", "foe", "open"),
            ("*lurker", "", "hidden"),
        ):
            kit = {"running": [{"name": "Prone"}]} if name == "*lurker" else {"armor": 1}
            rows.create(campaign_id=campaign, name=name, offstage=offstage, visibility=visibility, combat=kit)
        migrating.migrate(database)
        rows = migrating.models_of(database).get_model("characters", "Character").objects.using("backup")
        assert list(rows.filter(name__startswith="*").order_by("pk").values_list("present", "busy")) == [
            (False, False),
            (False, False),
            (True, False),
            (True, True),
        ]
