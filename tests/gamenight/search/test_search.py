"""One search over all that a member may see."""

from urllib.parse import quote

import pytest

from tests.characters.factories import at, hero
from tests.factories import id_of


def hits(person, group, words, kind=None):
    found = person.get(f"{group.url}/search?q={quote(words)}")["items"]
    return [hit for hit in found if kind in (None, hit["kind"])]


def titles(person, group, words, kind=None):
    return [hit["title"] for hit in hits(person, group, words, kind)]


def test_every_kind_is_found_whatever_its_accents_and_word_order(group):
    hero(group, group.other, "Zoë Frost")
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Éclair Noir"})
    note = {"title": "The mill", "text": "A **rusty** key.", "audience": "everyone"}
    group.gm.post(f"{group.url}/notes", note)
    for words, kind, title in [
        ("frost zoe", "character", "Zoë Frost"),
        ("eclairnoir", "spell", "Éclair Noir"),
        ("rusty key", "note", "The mill"),
        ("concentration", "rule", "Concentration"),
        ("game nig", "page", "Game nights"),
        ("new note", "action", "New note"),
    ]:
        first = hits(group.player, group, words)[0]
        assert (first["kind"], first["title"].split(" and ")[0]) == (kind, title)
        assert first["title"] in group.player.page(f"{group.url}/search?q={quote(words)}")
    assert "Nothing matches “qqq”" in group.player.page(f"{group.url}/search?q=qqq")


def test_a_name_comes_before_any_number_of_descriptions(group):
    for number in range(10):
        group.gm.post(
            f"{group.url}/spells", {"system": "sorcery", "name": f"A{number}", "description": "Quill"}
        )
    group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Zed’s Quill"})
    assert titles(group.player, group, "quill") == ["Zed’s Quill", *(f"A{number}" for number in range(7))]


def test_pages_are_those_of_the_viewers_own_menu(group):
    assert titles(group.gm, group, "discord", "page") == ["Discord"]
    assert titles(group.player, group, "discord", "page") == []
    assert titles(group.gm, group, "notes", "page") == ["Notes"]


@pytest.mark.slow
def test_ones_own_spell_is_cast_before_it_is_read_about(group):
    mika = hero(group, group.player)
    cast, read = hits(group.player, group, "minor blast")[:2]
    assert cast["url"] == f"{mika}/do/sorcery/cast?spell={group.spell('Minor Blast')}"
    assert (read["kind"], read["id"]) == ("spell", group.spell("Minor Blast"))
    assert titles(group.other, group, "mika minor", "action") == []
    assert titles(group.gm, group, "minor", "action") == []
    assert titles(group.gm, group, "mika minor", "action") == ["Cast Minor Blast"]
    assert titles(group.gm, group, "mika") == ["Mika"]


def test_a_saved_bridge_spell_can_be_cast_by_anyone_with_a_deck(group):
    hero(group, group.player)
    group.gm.post(
        f"{group.url}/spells", {"system": "bridge", "name": "Quill", "verb": "sense", "noun": "mind"}
    )
    assert titles(group.player, group, "quill") == ["Cast Quill", "Quill"]
    assert titles(group.other, group, "quill") == ["Quill"]


def test_with_no_words_the_gm_gets_the_current_fighters_choices(group):
    thug = group.character(group.gm, "Thug", sorcery={})
    group.gm.patch(thug, {"saved_rolls": [{"name": "Club", "damage": 1}]})
    assert titles(group.gm, group, "", "action") == []
    fight = group.gm.post(f"{group.url}/fights", {"fighters": [at(thug)]})
    group.gm.post(f"/fights/{fight['id']}/start")
    assert titles(group.gm, group, "") == ["Roll Club"]
    assert titles(group.player, group, "", "action") == []


def test_an_archived_character_is_found_by_those_who_could_bring_it_back(group):
    mika = group.character(group.player, sorcery={})
    group.player.patch(mika, {"archived": True})
    assert [(hit["id"], hit["detail"]) for hit in hits(group.player, group, "mika")] == [
        (id_of(mika), "Archived")
    ]
    assert hits(group.other, group, "mika") == []


@pytest.mark.slow
@pytest.mark.parametrize("role", ["gm", "player"])
def test_every_action_that_is_offered_opens(group, role, monkeypatch):
    monkeypatch.setattr("gamenight.search.finding.MOST", 1000)
    person, mika = getattr(group, role), hero(group, group.player)
    offered = {
        hit["url"]: hit["title"]
        for letter in "aeio"
        for hit in person.get(f"{group.url}/search?q={letter}&character={id_of(mika)}&limit=1000")["items"]
        if hit["kind"] in ("action", "page")
    }
    assert {"Rest", "Learn a spell", "Edit the sheet", "Roll a save"} <= set(offered.values())
    assert ("Award GP" in offered.values()) == (role == "gm")
    assert [url for url in offered if person.browser.get(url, follow=True).status_code != 200] == []
