"""Preparing, starting, ending and resetting a fight."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.characters.factories import at, damage, hero
from tests.characters.sorcery.factories import Sorcerer, new_spell
from tests.gamenight.fights.factories import Battle, copies, npc
from tests.rolls import FUMBLE


def test_initiative_is_typed_or_rolled_and_ties_keep_the_order_of_adding(group):
    group.options(initiative_dice="1d20")
    fight = Battle(
        group,
        {"name": "Rolled", "initiative": None, "modifier": 2},
        {"name": "Typed", "initiative": 7},
        {"name": "Rat", "copies": 2, "together": True, "initiative": None},
        {"name": "Bat", "copies": 2, "initiative": None},
        start=False,
    )
    started = fight.do("start", rolls={"initiative": [5, 9, 1, 20]})["fight"]
    order = [(each["name"], each["initiative"]) for each in started["fighters"]]
    assert order == [("Bat 2", 20), ("Rat 1", 9), ("Rat 2", 9), ("Rolled", 7), ("Typed", 7), ("Bat 1", 1)]
    assert fight.where() == (1, "Bat 2")


@pytest.mark.slow
def test_a_prepared_fight_and_its_foes_stay_out_of_sight_until_it_starts(group):
    mika, guard, boss = hero(group, group.player), npc(group, "Guard", "open"), npc(group, "Ogre")
    fight = Battle(group, mika, copies(guard, 2), boss, start=False)
    copy = fight.sheet("Guard 2")
    pages = [f"{group.url}/screen", f"{mika}/do/sorcery/cast?spell={group.spell('Minor Blast')}"]
    assert group.gm.get(copy)["visibility"] == "open"
    assert not any(
        name in group.gm.page(page).split('class="box screen-log"')[0]
        for page in pages
        for name in ("Guard 2", "Ogre")
    )
    assert group.player.get(f"{group.url}/fights")["count"] == 0
    for address in (fight.url, copy):
        group.player.get(address, 404)

    started = fight.do("start")
    assert all(name in group.gm.page(page) for page in pages for name in ("Guard 2", "Ogre"))
    assert group.player.get(copy)["sorcery"]["hp"] == 5
    fight.undo(started)
    group.player.get(copy, 404)
    group.gm.delete(fight.url, 204)
    group.player.get(copy, 404)
    assert group.gm.get(boss)["present"] is False


def test_only_one_fight_runs_even_through_undo(group):
    first, second = Battle(group, "Rat"), Battle(group, "Bat", start=False)
    assert second.do("start", 409)["code"] == "fight-running"
    second.do("next", 409)
    ended = first.do("end")
    second.do("start")
    assert first.undo(ended, 409)["code"] == "fight-running"


@pytest.mark.slow
def test_ending_archives_the_copies_and_keeps_their_damage_waiting(group):
    mika, imp = Sorcerer(group, group.player, "Mika", 1), Sorcerer(group, group.gm, "Imp", 3, "name-only")
    new_spell(group, "Sting", gp=1, pp=1, reach="others", range_m=9, damage="1d6")
    new_spell(group, "Glow", gp=1, pp=1, duration="scene")
    imp.knows("Sting")
    mika.knows("Glow").cast("Glow")
    fight = Battle(group, copies(imp.url, 1), mika.url)
    copy = fight.sheet("Imp 1")
    body = {"spell": group.spell("Sting"), "targets": [mika.target], "rolls": {"damage": [4]}}
    group.gm.post(f"{copy}/sorcery/cast", body)
    ended = fight.do("end", end_scene=True)
    assert (ended["fight"]["status"], group.gm.get(copy)["archived"], mika.sheet["effects"]) == (
        "ended",
        True,
        [],
    )
    assert "4 damage" in group.gm.page(f"{group.url}/screen")
    [hit] = group.gm.get(copy)["sorcery"]["hits"]
    group.gm.post(f"{group.url}/apply-hits", {"hits": [hit["id"]]})
    assert mika.sheet["hp"] == 16


@pytest.mark.slow
def test_a_copys_explosion_still_waits_once_the_fight_has_ended(group):
    fight = Battle(group, copies(Medium(group, "Damage 1", name="Imp", visibility="hidden").url, 1))
    rolls = FUMBLE | {"fumble": [2, 2], "explosion": [4], "radius": [3]}
    damage(group, group.gm, fight.sheet("Imp 1"), rolls=rolls)
    fight.do("end")
    assert "Imp 1’s fumble explodes for 4 damage" in group.gm.page(f"{group.url}/screen")


@pytest.mark.slow
def test_a_reset_restores_the_order_and_fresh_copies_and_no_other_sheet(group):
    mika, imp = hero(group, group.player), npc(group, "Imp", armor=2)
    fight = Battle(group, mika, copies(imp, 2), "Rat")
    hurt = fight.sheet("Imp 1")
    for each in (mika, hurt):
        group.gm.post(f"{each}/sorcery/damage", {"amount": 3})
    group.gm.delete(fight.row("Imp 2"), 204)
    group.gm.patch(fight.row("Mika"), {"initiative": 1})
    fight.do("fighters", name="Bat")
    before, sheet = fight.seen(), group.gm.get(mika)

    reset = fight.do("reset")
    assert (reset["fight"]["status"], fight.names()) == ("prepared", ["Mika", "Imp 1", "Imp 2", "Rat"])
    fresh = group.gm.get(fight.sheet("Imp 1"))
    assert (fresh["sorcery"]["hp"], fresh["armor"], group.gm.get(hurt)["archived"]) == (5, 2, True)
    assert group.gm.get(mika) == sheet
    fight.undo(reset)
    assert (fight.seen(), group.gm.get(hurt)["archived"]) == (before, False)


def test_bad_fighters_are_refused_and_leave_no_copy(group):
    imp, url = npc(group, "Imp"), f"{group.url}/fights"
    for fighters, words in (
        ([copies(imp, 100), {"name": "Rat"}], "at most 100 fighters"),
        ([copies(imp, 2), at(imp), at(imp)], "already in this fight"),
        ([{}], "either a character or a name"),
    ):
        assert words in group.gm.post(url, {"fighters": fighters}, 422)["message"]
    assert group.gm.get(f"{group.url}/characters")["count"] == 1
    assert Battle(group, start=False).do("start", 422)["code"] == "no-fighters"


@pytest.mark.slow
def test_fights_survive_export_and_can_still_be_undone(group):
    imp = npc(group, "Imp", "open")
    Battle(group, copies(imp, 1), start=False, name="Later")
    fight = Battle(group, "Rat", copies(imp, 2), hero(group, group.player))
    fight.do("next")
    exported = group.gm.get(f"{group.url}/export")
    url = f"/campaigns/{group.gm.post('/campaigns/import', exported)['id']}"
    assert group.gm.get(f"{url}/export")["features"]["fights"] == exported["features"]["fights"]
    assert "Round 1" in group.gm.page(f"{url}/screen")
    events = group.gm.get(f"{url}/events?limit=1000")["items"]
    group.gm.post(f"/events/{next(each['id'] for each in events if each['kind'] == 'next-turn')}/undo")
    running = group.gm.get(f"{url}/fights")["items"][1]
    assert running["current"] == running["fighters"][0]["id"]

    [*_, state] = exported["features"]["fights"]["states"].values()
    state["current"] = 1
    assert "current" in group.gm.post("/campaigns/import", exported, 422)["message"]
