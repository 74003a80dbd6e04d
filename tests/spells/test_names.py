"""Searching and sorting the catalogue, and lookalike names."""

from urllib.parse import quote

import pytest
from django.contrib.auth import authenticate

from campaign import name_keys
from campaign.accounts import users
from campaign.errors import Conflict
from campaign.models import User
from tests.factories import PASSWORD

STRAIGHT, CURLY = "Wyvern's Roar", "Wyvern’s Roar"


def add(group, name, status=201):
    body = {"system": "sorcery", "name": name, "gp": 1, "pp": 1, "description": "Marker."}
    return group.gm.post(f"{group.url}/spells", body, status)


def found(person, url, search):
    return {each["name"]: each["id"] for each in person.get(f"{url}/spells?q={quote(search)}")["items"]}


@pytest.mark.parametrize(
    "search", ["winter's éclair", "ECLAIR winters", "aether", "fire-ball", "fireball", "“winter’s”  æther"]
)
def test_a_search_ignores_how_a_name_is_typed(group, search):
    add(group, "Winter’s Éclair of Æther Fire Ball")
    assert "Winter’s Éclair of Æther Fire Ball" in found(group.gm, group.url, search)
    assert "Lure" not in found(group.gm, group.url, search)
    assert len(group.gm.get(f"{group.url}/events?q=eclair+winter's")["items"]) == 1


def test_the_catalogue_is_in_a_persons_order(group):
    for name in ("Zephyr", "Bolt 10", "Éclair", "Bolt 2", "bolter"):
        add(group, name)
    assert list(found(group.gm, group.url, "marker")) == ["Bolt 2", "Bolt 10", "bolter", "Éclair", "Zephyr"]


def test_a_lookalike_is_the_same_spell(group):
    add(group, CURLY)
    assert add(group, STRAIGHT, 422)["code"] == "duplicate-name"
    veteran = {"name": "Rin", "sorcery": {"level": 1, "spells": [{"name": STRAIGHT}]}}
    group.gm.post(f"{group.url}/veterans", veteran)
    assert list(found(group.gm, group.url, "wyvern roar")) == [CURLY]


@pytest.fixture
def twins(group):
    """The address of a campaign from a file that holds twin spells and twin schools."""
    add(group, STRAIGHT)
    add(group, "Other")
    file = group.gm.get(f"{group.url}/export")
    file["spells"][-1]["revisions"][0]["text"]["name"] = CURLY
    for school, name in zip(file["games"]["cosmos"]["schools"], (STRAIGHT, CURLY), strict=False):
        school["name"] = name
    return f"/campaigns/{group.gm.post('/campaigns/import', file)['id']}"


@pytest.mark.slow
def test_stored_twins_can_both_be_edited_archived_and_exported(group, twins):
    both = found(group.gm, twins, "wyvern roar")
    assert set(both) == {STRAIGHT, CURLY}
    for pk in both.values():
        for change in ({"description": "Loud."}, {"archived": True}, {"archived": False}):
            group.gm.patch(f"/spells/{pk}", change)
    group.gm.patch(f"/spells/{both[CURLY]}", {"name": STRAIGHT}, 422)
    for school in group.gm.get(f"{twins}/schools")["items"][:2]:
        group.gm.patch(f"{twins}/schools/{school['id']}", {"color": "Red"})
    file = group.gm.get(f"{twins}/export")
    assert group.gm.get(f"/campaigns/{group.gm.post('/campaigns/import', file)['id']}/export") == file


@pytest.mark.slow
def test_a_character_with_both_twins_keeps_both_through_a_file(group, twins):
    veteran = {"name": "Rin", "sorcery": {"level": 1, "spells": [{"name": CURLY}, {"name": STRAIGHT}]}}
    group.gm.post(f"{twins}/veterans", veteran)
    [rin] = group.gm.get(f"{twins}/characters")["items"]
    file = group.gm.get(f"/characters/{rin['id']}/export")
    assert [spell["text"]["name"] for spell in file["spells"]] == [CURLY, STRAIGHT]
    group.gm.post(f"{twins}/characters/import", file)
    assert set(found(group.gm, twins, "wyvern roar")) == {STRAIGHT, CURLY}


@pytest.mark.slow
def test_the_twin_that_is_left_still_holds_the_name(group, twins):
    group.gm.delete(f"/spells/{found(group.gm, twins, 'wyvern roar')[STRAIGHT]}")
    group.gm.post(f"{twins}/spells", {"system": "sorcery", "name": STRAIGHT, "gp": 1, "pp": 1}, 422)


def test_an_account_signs_in_with_either_quote_unless_it_has_a_twin(db):
    first = users.create_account("O’Brien", PASSWORD)
    assert authenticate(username="o'brien", password=PASSWORD) == first

    User.objects.update(name_key=name_keys.twin_key("O’Brien"))
    second = User.objects.create(
        name="O'Brien", name_key=name_keys.twin_key("O'Brien"), password=first.password
    )
    assert authenticate(username="o’brien", password=PASSWORD) == first
    assert authenticate(username="o'brien", password=PASSWORD) == second
    with pytest.raises(Conflict):
        users.create_account("O‘Brien", PASSWORD)


def test_an_event_that_names_someone_now_hidden_is_found_by_its_other_names(group):
    group.character(group.player, "Éa’s Heir", bridge={})
    zed = group.character(group.gm, "Zed", bridge={}, visibility="open")
    group.gm.post(f"{group.url}/rest-decks")
    group.gm.patch(zed, {"visibility": "hidden"})
    searches = (f"{group.url}/events?kind=rest-decks&q={word}" for word in ("eas", "zed"))
    assert [len(group.player.get(search)["items"]) for search in searches] == [1, 0]
