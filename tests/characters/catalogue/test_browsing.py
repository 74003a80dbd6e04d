"""Filtering and sorting the catalogue, and changing several spells at once."""

import re

import pytest

from spells.models import Spell
from tests.factories import id_of
from tests.html_parsing import filled_in, words_of

BURN = [{"kind": "damage", "dice": "1d4"}]
COSMOS = {
    "Ash": {"level": 3, "school": "Wind", "effect": "damage", "dice": 1},
    "Brine": {"level": 1, "school": "tide", "parts": BURN},
    "Cloak": {"level": 2, "school": "Tide", "effect": "shield", "dice": 1},
    "Dusk": {"level": 1, "parts": [{"kind": "condition", "name": '"kind": "damage"'}]},
}


def stock(group, system, spells):
    Spell.objects.all().delete()
    return {
        name: group.gm.post(f"{group.url}/spells", {"system": system, "name": name, **fields})["id"]
        for name, fields in spells.items()
    }


def medium(group, person, name, magic, knows, **fields):
    address = group.character(person, name, cosmos={}, **fields)
    group.gm.patch(address, {"cosmos": {"magic": magic}})
    for spell in knows:
        group.gm.post(f"{address}/cosmos/learn", {"spell": spell, "method": "known"})
    return id_of(address)


def listed(group, person, query, system="cosmos"):
    """Returns the names that the API lists, which the page must list too."""
    address = f"{group.url}/spells?system={system}&{query}"
    names = [each["name"] for each in person.get(address)["items"]]
    assert re.findall(r'aria-label="Tick (?!all)(.*?)"', person.page(address)) == names
    return " ".join(names)


@pytest.fixture
def ids(group):
    return stock(group, "cosmos", COSMOS)


@pytest.mark.slow
def test_spells_are_filtered_and_sorted_by_what_they_say(group, ids):
    for query, names in {
        "": "Brine Dusk Cloak Ash",
        "level=1": "Brine Dusk",
        "school=TIDE": "Brine Cloak",
        "school=Fire": "",
        "does=damage": "Brine Ash",
        "does=shield": "Cloak",
        "does=damage&school=tide&q=bri": "Brine",
        "sort=name": "Ash Brine Cloak Dusk",
        "sort=newest": "Dusk Cloak Brine Ash",
        "sort=school": "Brine Cloak Ash Dusk",
        "sort=does": "Brine Ash Dusk Cloak",
    }.items():
        assert listed(group, group.player, query) == names, query
    assert "does: Give one of" in group.gm.get(f"{group.url}/spells?system=cosmos&does=x", 422)["message"]
    assert "system" in group.gm.get(f"{group.url}/spells?level=1", 422)["message"]


@pytest.mark.slow
def test_spells_are_filtered_and_sorted_by_who_knows_or_could_learn_them(group, ids):
    mika = medium(group, group.player, "Mika", 2, [ids["Cloak"], ids["Dusk"]])
    rin = medium(group, group.other, "Rin", 1, [ids["Dusk"]])
    medium(group, group.gm, "Witch", 3, [ids["Ash"]], visibility="open")
    for query, names in {
        f"known_by={rin}": "Dusk",
        "known_by=party": "Dusk Cloak",
        f"learnable_by={mika}": "Brine",
        f"known_by={mika}&learnable_by=party": "",
        "sort=known": "Dusk Cloak Brine Ash",
        "sort=learnable": "Brine Dusk Cloak Ash",
    }.items():
        assert listed(group, group.player, query) == names, query
    assert "Known by Mika and Rin" in words_of(group.player.page(f"{group.url}/spells?system=cosmos"))


@pytest.mark.slow
@pytest.mark.parametrize(("visibility", "status"), [("hidden", 404), ("name-only", 403)])
def test_no_filter_tells_of_a_closed_sheet_or_a_secret_spell(group, ids, visibility, status):
    group.gm.patch(f"/spells/{ids['Ash']}", {"secret": True})
    spy = medium(group, group.other, "Spy", 2, [ids["Cloak"]])
    medium(group, group.other, "Rin", 3, [ids["Ash"]])
    group.gm.patch(f"/characters/{spy}", {"visibility": visibility})
    assert listed(group, group.gm, "known_by=party") == "Cloak Ash"
    assert listed(group, group.player, "known_by=party") == ""
    assert listed(group, group.player, "sort=known") == "Brine Dusk Cloak"
    for name in ("known_by", "learnable_by"):
        group.player.get(f"{group.url}/spells?system=cosmos&{name}={spy}", status)
    page = group.player.page(f"{group.url}/spells?system=cosmos&spell={ids['Ash']}")
    assert [word for word in ("Spy", "Wind", "Level 3", "Ash") if word in page] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spellbook", "known", "learnable"), [(True, "Bolt", "Mend"), (False, "Mend Bolt", "")]
)
def test_sorcerys_levels_and_learning_follow_its_rules(group, spellbook, known, learnable):
    spells = {
        "Bolt": {"gp": 4, "gp_per_step": 2, "damage": "1d6"},
        "Mend": {"healing": "1d4"},
        "Nova": {"gp": 3},
    }
    ids = stock(group, "sorcery", spells)
    mika = group.character(group.player, sorcery={"gp_total": 30})
    for _ in range(2):
        group.player.post(f"{mika}/sorcery/buy-level")
    if spellbook:
        group.gm.post(f"{mika}/sorcery/learn", {"spell": ids["Bolt"]})
    group.options(sorcery_spellbook=spellbook)
    expected = {
        "level=2": "Bolt",
        "does=heal": "Mend",
        "known_by=party": known,
        "learnable_by=party": learnable,
    }
    assert {query: listed(group, group.player, query, "sorcery") for query in expected} == expected


def test_several_spells_change_as_one_entry_in_the_log(group, ids):
    before, two = len(group.events(group.gm)), [ids["Brine"], ids["Ash"]]
    assert group.gm.post(f"{group.url}/spells/change", {"spells": two, "secret": True}) == {"changed": 2}
    assert group.gm.post(f"{group.url}/spells/change", {"spells": two, "secret": True}) == {"changed": 0}
    events = group.events(group.gm)
    assert len(events) == before + 1
    assert "gm makes Ash and Brine secret." in [event["summary"] for event in events]
    assert listed(group, group.player, "") == "Dusk Cloak"


def test_a_clash_or_a_missing_spell_changes_none(group, ids):
    change, two = f"{group.url}/spells/change", [ids["Brine"], ids["Ash"]]
    group.gm.post(change, {"spells": [*two, 10**9], "archived": True}, 404)
    assert group.gm.post(change, {"spells": two, "archived": True}) == {"changed": 2}
    twin = group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "brine"})["id"]
    assert "called Brine" in group.gm.post(change, {"spells": two, "archived": False}, 422)["message"]
    group.gm.post(change, {"spells": [twin], "archived": True})
    assert group.gm.post(change, {"spells": [*two, twin], "archived": False}, 422)["code"] == "duplicate-name"
    assert listed(group, group.gm, "") == "Dusk Cloak"
    assert group.gm.post(change, {"spells": two, "archived": False}) == {"changed": 2}


def test_ticking_all_changes_what_matched_when_the_gm_was_asked(group, ids):
    address = f"{group.url}/spells/cosmos/change"
    asked = filled_in(group.gm.page(f"{address}?all=on&level=1"))
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Late"})
    group.gm.browser.post(address, asked | {"archived": "true"})
    assert listed(group, group.gm, "") == "Late Cloak Ash"


def test_printing_what_matches_leaves_out_a_secret_spell_unless_it_is_ticked(group, ids):
    group.gm.patch(f"/spells/{ids['Dusk']}", {"secret": True})
    address = f"{group.url}/spells/cosmos/print"
    assert filled_in(group.gm.page(f"{address}?level=1"))["spell"] == [str(ids["Brine"])]
    assert filled_in(group.gm.page(f"{address}?spell={ids['Dusk']}"))["spell"] == [str(ids["Dusk"])]


@pytest.mark.slow
def test_a_school_is_one_choice_whichever_of_its_names_a_spell_gives(group):
    school = group.gm.post(f"{group.url}/schools", {"name": "Wind / Tide"})
    stock(group, "cosmos", COSMOS | {"Eddy": {"school": "Sun"}})
    group.gm.patch(f"{group.url}/schools/{school['id']}", {"name": "Storm"})
    for name in ("Storm", "wind"):
        assert listed(group, group.gm, f"school={name}") == "Brine Cloak Ash"
    assert listed(group, group.gm, "sort=school") == "Brine Cloak Ash Eddy Dusk"
    page = group.gm.page(f"{group.url}/spells?system=cosmos&school=wind")
    [select] = re.findall(r'(?s)<select[^>]* name="school".*?</select>', page)
    assert words_of(select).endswith("Storm Sun")
    assert re.search(r'value="wind"\s+selected', select)


def test_the_cached_filters_follow_the_choice_and_drop_what_becomes_secret(group, ids):
    address = f"{group.url}/spells?system=cosmos"
    chosen = [re.findall(r'"(\w+)"\s+selected', group.player.page(address + q)) for q in ("", "&level=3")]
    assert chosen == [[], ["3"]]
    group.gm.patch(f"/spells/{ids['Ash']}", {"secret": True})
    assert ["sieve-school-Wind" in each.page(address) for each in (group.gm, group.player)] == [True, False]
