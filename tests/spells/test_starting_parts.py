"""The starting spells' parts, and offering them to a campaign that began without them."""

import json
from pathlib import Path

import pytest

from rulebook.parts.kinds import KINDS
from spells.kinds import kind_of
from tests.html_parsing import words_of
from tests.rolls import HIT
from tests.spells.older import as_before_parts

OFFER = "See the update"
ARMOR = {"kind": "modify", "on": "target", "scales": True, "stat": "armor", "by": 1}


@pytest.fixture
def older(group):
    return as_before_parts(group)


def update(group, system="sorcery", by=None, status=None, **more):
    return (by or group.gm).post(f"{group.url}/spells/update-starting", {"system": system, **more}, status)


@pytest.mark.parametrize("system", ["sorcery", "cosmos"])
def test_each_kind_of_part_has_an_example(system):
    starting = (*kind_of(system).game_spells, *kind_of(system).house_spells)
    assert {part.kind for text in starting for part in text.parts} == set(KINDS)


def test_natural_armor_adds_three_at_level_six(group):
    gm, spell = group.gm, {"spell": group.spell("Natural Armor")}
    caster = group.character(gm, sorcery={"gp_total": 50})
    gm.patch(caster, {"armor": 1})
    for action, body in ("buy-level", {"level": 6}), ("learn", spell), ("cast", spell):
        gm.post(f"{caster}/sorcery/{action}", body)
    assert (gm.get(caster)["armor"], gm.get(caster)["modifiers"]) == (1, {"armor": 3})


@pytest.mark.parametrize(
    ("system", "body"), [("sorcery", {"resolve": None}), ("cosmos", {"force": 0, "rolls": HIT})]
)
def test_trying_a_starting_spell_shows_each_of_its_parts(group, system, body):
    spells = [each for each in group.gm.get(f"{group.url}/spells?system={system}")["items"] if each["parts"]]
    shown = [len(group.gm.post(f"/spells/{each['id']}/try", body)["parts"]) for each in spells]
    assert shown == [len(text["parts"]) for text in spells] != []


def test_a_gimmick_can_be_used_once_a_scene(group):
    gimmick = group.gm.get(f"/spells/{group.spell('Not Done Yet')}")
    assert (gimmick["is_spell"], gimmick["uses"]) == (False, 1)


def test_a_new_campaign_is_offered_nothing(group):
    assert OFFER not in group.gm.page(f"{group.url}/spells")
    assert update(group) == update(group, "cosmos") == {"updated": [], "added": []}


def test_the_update_spares_what_the_gm_edited_or_removed_and_is_offered_once(older):
    gm, catalogue = older.gm, f"{older.url}/spells"
    ribbons = f"/spells/{older.spell('Binding Ribbons')}"
    gm.patch(ribbons, {"pp": 3})
    gm.call("delete", f"/spells/{older.spell('Petal Fall')}")
    own = gm.post(catalogue, {"system": "sorcery", "name": "wasp needle"})
    assert (OFFER in gm.page(catalogue), OFFER in older.player.page(catalogue)) == (True, False)
    assert "Natural Armor Raises armour by 1" in words_of(gm.page(f"{catalogue}/sorcery/update-starting"))
    update(older, by=older.player, status=403)

    offer = update(older, preview=True)
    assert "Natural Armor" in offer["updated"]
    assert "Binding Ribbons" not in offer["updated"]
    assert set(offer["added"]) == set(kind_of("sorcery").newer) - {"Wasp Needle"}
    assert update(older) == offer
    armor = f"/spells/{older.spell('Natural Armor')}"
    assert [gm.get(each)["parts"] for each in (armor, ribbons, f"/spells/{own['id']}")] == [[ARMOR], [], []]
    assert "Natural Armor" in gm.get(f"{older.url}/events")["items"][-1]["summary"]

    gm.patch(armor, {"parts": []})
    gm.call("delete", f"/spells/{older.spell('Clear Spring')}")
    assert OFFER not in gm.page(catalogue)
    assert update(older) == {"updated": [], "added": []}


def test_a_campaign_without_house_spells_gets_none(older):
    older.gm.post(f"{older.url}/spells/remove-house", {"system": "sorcery"})
    assert update(older) == {"updated": ["Natural Armor"], "added": []}


@pytest.mark.slow
def test_a_campaign_from_a_released_file_is_offered_the_update(group):
    file = json.loads((Path(__file__).parents[1] / "fixtures" / "campaign-2.json").read_bytes())
    campaign = group.gm.post("/campaigns/import", file)["id"]
    taken = group.gm.post(f"/campaigns/{campaign}/spells/update-starting", {"system": "sorcery"})
    assert "Natural Armor" in taken["updated"]


def test_the_bridge_hacks_examples_come_only_when_the_gm_asks(group):
    catalogue = f"{group.url}/spells?system=bridge"
    assert group.gm.get(catalogue)["items"] == []
    assert ["Add 4 example spells" in each.page(catalogue) for each in (group.gm, group.player)] == [
        True,
        False,
    ]
    group.gm.browser.post(f"{group.url}/spells/bridge/add-house")
    assert [bool(spell["parts"]) for spell in group.gm.get(catalogue)["items"]] == [True] * 4
    assert "example spells" not in group.gm.page(catalogue)
