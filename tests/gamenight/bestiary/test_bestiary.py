"""The bestiary's page, as it works without a script."""

import re

import pytest

from characters.models import Character
from tests.characters.sheets.views.test_queries import queries_of
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies, npc
from tests.html_parsing import filled_in


def listed(group, query=""):
    return re.findall(r'aria-label="Tick ([^"]+)"', group.gm.page(f"{group.url}/bestiary?{query}"))


def crowd(group, count):
    Character.objects.bulk_create(
        Character(campaign_id=group.id, name=f"Extra {number}", present=False) for number in range(count)
    )


@pytest.mark.slow
def test_it_lists_npcs_by_name_and_finds_them_by_word_tag_and_place(group):
    group.character(group.player, "Mika")
    npc(group, "Wraith", present=False, tags=["Docks", "Undead"])
    npc(group, "Émile", tags=["docks"])
    group.gm.patch(npc(group, "Gone"), {"archived": True})
    Battle(group, copies(npc(group, "Guard", "open"), 2), start=False)
    assert listed(group) == ["Émile", "Guard", "Wraith"]
    assert listed(group, "q=emi") == ["Émile"]
    assert listed(group, "tag=docks") == ["Émile", "Wraith"]
    assert listed(group, "tag=docks&place=away") == listed(group, "q=undead") == ["Wraith"]
    assert re.search(r"[Dd]ocks \(2\)", group.gm.page(f"{group.url}/bestiary"))


def test_one_tap_brings_an_npc_in_or_sends_them_away(group):
    smith = npc(group, "Smith", "open")
    pages = [(group.gm, f"{group.url}/screen"), (group.gm, group.url), (group.player, group.url)]

    def shown():
        return [f'id="npc-{id_of(smith)}"' in person.page(page) for person, page in pages]

    assert "gm sends Smith away." in group.gm.submit(f"{smith}/presence")
    assert shown() == [False] * 3
    assert "Bring into the scene" in group.gm.page(smith)
    group.gm.submit(f"{smith}/presence", {"bring": "1"})
    assert shown() == [True] * 3


def test_tags_are_edited_with_the_name(group):
    smith = npc(group, "Smith", tags=["Town"], present=False)
    typed = filled_in(group.gm.page(f"{smith}/edit"))
    assert typed["tags"] == ["Town"]
    group.gm.submit(f"{smith}/edit", typed | {"tags": "Town, , ally"})
    saved = group.gm.get(smith)
    assert (saved["tags"], saved["present"]) == (["Town", "ally"], False)


@pytest.mark.slow
def test_a_tick_outlasts_a_search_and_starts_a_fight_from_a_long_bestiary(group):
    ogre = id_of(npc(group, "Ogre", present=False))
    crowd(group, 60)
    assert filled_in(group.gm.page(f"{group.url}/bestiary?q=extra&characters={ogre}"))["characters"] == [
        str(ogre)
    ]
    assert listed(group, "page=2")[-2:] == ["Extra 59", "Ogre"]
    assert "Ogre" not in group.gm.page(f"{group.url}/fights/new")
    typed = filled_in(group.gm.page(f"{group.url}/fights/new?characters={ogre}"))
    group.gm.submit(f"{group.url}/fights/new", typed | {"start": "1"})
    [fight] = group.gm.get(f"{group.url}/fights")["items"]
    assert [each["name"] for each in fight["fighters"]] == ["Ogre"]
    assert "In the fight" in group.gm.page(f"{group.url}/bestiary?q=ogre")


def test_queries_do_not_grow_with_the_bestiary(group):
    npc(group, "First", present=False)
    page = f"{group.url}/bestiary"
    group.gm.page(page)
    with_one = queries_of(group.gm, page)
    for number in range(4):
        npc(group, f"Extra {number}", present=False)
    assert queries_of(group.gm, page) == with_one
