"""The fight's pages and panels, as they work without a script."""

import re

import pytest

from tests.characters.factories import hero
from tests.characters.sheets.views.test_queries import queries_of
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies, npc


def test_one_form_prepares_players_copies_a_boss_and_bare_names(group):
    mika, cultist, boss = hero(group, group.player), npc(group, "Cultist"), npc(group, "Ogre")
    typed = {"name": "Crypt", "players": id_of(mika), f"npc{id_of(cultist)}": 2, f"npc{id_of(boss)}": 1}
    refused = group.gm.submit(f"{group.url}/fights/new", {**typed, "others": "99 x Rat"}, 422)
    assert "at most 100 fighters" in refused
    assert "99 x Rat" in refused
    group.gm.submit(f"{group.url}/fights/new", {**typed, "others": "2 × Rat, Door"})
    [fight] = group.gm.get(f"{group.url}/fights")["items"]
    names = ["Mika", "Cultist 1", "Cultist 2", "Ogre", "Rat 1", "Rat 2", "Door"]
    assert [each["name"] for each in fight["fighters"]] == names
    for page in (f"{group.url}/fights", f"/fights/{fight['id']}"):
        assert "Cultist 2" in group.gm.page(page)


@pytest.mark.slow
def test_a_row_takes_damage_and_healing_and_its_panel_moves_it(group):
    mika = hero(group, group.player)
    fight = Battle(group, mika, "Rat")
    row = fight.row("Mika")
    group.gm.submit(f"{mika}/health", {"system": "sorcery", "amount": "7"})
    group.gm.submit(f"{mika}/health", {"system": "sorcery", "amount": "2", "heal": "1"})
    assert group.gm.get(mika)["sorcery"]["hp"] == 15
    assert "Type a number" in group.gm.submit(f"{mika}/health", {"system": "sorcery", "amount": ""}, 422)
    assert "Minor Blast" in group.gm.page(row)
    group.gm.submit(row, {"do": "down"})
    assert (fight.names(), fight.where()) == (["Rat", "Mika"], (1, "Mika"))
    group.gm.submit(row, {"do": "remove"})
    assert fight.where() == (1, "Rat")


def test_a_phone_says_whose_turn_it_is(group):
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    Battle(group, mika, rin)
    assert "<title>Your turn · Mika" in group.player.page(mika)
    waiting = group.other.page(rin)
    assert "You are next" in waiting
    assert "End turn" not in waiting
    cast = f"do/sorcery/cast?spell={group.spell('Minor Blast')}"
    assert "It isn’t Rin’s turn." in group.other.page(f"{rin}/{cast}")
    assert "It isn’t" not in group.player.page(f"{mika}/{cast}")


@pytest.mark.slow
def test_a_players_other_sheet_leads_to_the_one_who_acts(group):
    mika, sol = hero(group, group.player), hero(group, group.player, "Sol")
    Battle(group, mika, sol)
    assert "End turn" in group.player.page(mika)
    assert "End turn" in group.player.page(group.url)
    other = group.player.page(sol)
    assert "End turn" not in other
    assert "Mika’s turn" in other
    assert re.search(rf'href="{mika}"\s+aria-label="Go to Mika"', other)


@pytest.mark.slow
def test_queries_do_not_grow_with_the_fighters(group):
    mika, imp = hero(group, group.player), hero(group, group.gm, "Imp")
    fight = Battle(group, mika, copies(imp, 1))
    visits = [(group.gm, f"{group.url}/screen"), (group.player, mika)]
    for person, page in visits:
        person.page(page)
    with_two = [queries_of(*visit) for visit in visits]
    fight.do("fighters", **copies(imp, 6, initiative=1))
    assert [queries_of(*visit) for visit in visits] == with_two
