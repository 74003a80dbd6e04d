"""Ready-made characters: ours, and the NPCs that a GM offers."""

from collections import Counter

import pytest

from characters.newcomers.guides import all_guides
from tests.factories import id_of

RECIPES = [(system, recipe) for system, guide in all_guides().items() for recipe in guide.recipes]


def offered(group, person=None):
    return [each["key"] for each in (person or group.player).get(f"{group.url}/ready-made")["items"]]


def pick(group, key, person=None, **body):
    return (person or group.player).post(f"{group.url}/ready-made/{key}", body, 201)


def test_each_game_has_three(group):
    listed = group.player.get(f"{group.url}/ready-made")["items"]
    assert Counter(each["system"] for each in listed) == {"sorcery": 3, "cosmos": 3, "bridge": 3}
    assert all(each["name"] and each["description"] for each in listed)


@pytest.mark.parametrize(("system", "recipe"), RECIPES, ids=[recipe.key for _, recipe in RECIPES])
def test_each_is_typical_and_casts_its_first_spell_without_the_gm(group, system, recipe):
    group.options(approve_characters=True)
    made = pick(group, recipe.key)
    assert (made["owner"], made["approved"], made["systems"]) == (group.player.user.pk, True, [system])
    spells = [group.spell(name) for name in recipe.spells]
    if system != "bridge":
        assert made[system]["spellbook" if system == "sorcery" else "ready"] == spells
    sheet = f"/characters/{made['id']}"
    assert f"Try {recipe.spells[0]}" in group.player.page(sheet)
    body = {"spell": spells[0], **({"shortfall": "fail"} if system == "cosmos" else {})}
    assert group.player.post(f"/characters/{made['id']}/{system}/cast", body)["event"]["status"] == "done"
    assert "first-spell" not in group.player.page(sheet)
    assert group.gm.get(f"{group.url}/requests")["count"] == 0
    assert [each["unusual"] for each in group.gm.get(f"{group.url}/newcomers")["items"]] == [[]]


def test_a_sorcerer_pays_the_usual_prices(group):
    sheet = pick(group, "akane")["sorcery"]
    assert (sheet["level"], sheet["gp_spent"], sheet["gp_free"]) == (5, 6 + 4 * 4, 8)


@pytest.mark.parametrize(
    ("options", "gone"),
    [
        ({"sorcery_starting_gp": 21}, {"akane", "kit"}),
        ({"sorcery_starting_gp": 13}, {"akane", "kit", "haru"}),
        ({"cosmos_starting_magic": 0}, {"dessa", "oren", "ilse"}),
        ({"sorcery_spellbook": False}, set()),
        ({"ready_made_characters": False}, {recipe.key for _, recipe in RECIPES}),
    ],
)
def test_one_that_the_options_forbid_is_not_offered(group, options, gone):
    group.options(**options)
    for person in (group.player, group.gm):
        assert {recipe.key for _, recipe in RECIPES} - set(offered(group, person)) == gone
    for key in gone:
        group.player.post(f"{group.url}/ready-made/{key}", status=404)


@pytest.mark.parametrize("change", [{"gp": 6}, {"secret": True}, {"archived": True}, {"name": "Big Blast"}])
def test_one_that_the_catalogue_forbids_is_not_offered(group, change):
    group.gm.patch(f"/spells/{group.spell('Blast Attack')}", change)
    assert {"akane", "haru"} & set(offered(group)) == {"haru"}


def test_a_bridge_casters_spells_follow_the_gms_words_and_are_added_once(group):
    first, second = pick(group, "wren"), pick(group, "wren", group.other)
    assert (first["name"], second["name"]) == ("Wren Ashdown", "Wren Ashdown 2")
    assert pick(group, "wren", name="Pip")["name"] == "Pip"
    saved = group.player.get(f"{group.url}/spells?system=bridge")["items"]
    assert {each["name"]: each["needed"] for each in saved} == {"Smell of Sorcery": 1, "Snuff": 2}
    group.gm.patch(f"/spells/{group.spell('Snuff')}", {"archived": True})
    assert "wren" not in offered(group)


@pytest.mark.slow
def test_the_gm_offers_an_npc_and_keeps_their_notes(group):
    fields = {"visibility": "hidden", "gm_notes": "A traitor", "gear": "A spear", "sorcery": {"gp_total": 90}}
    guard = group.character(group.gm, "Guard", **fields)
    spell = group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Halt", "secret": True})["id"]
    group.gm.post(f"{guard}/sorcery/buy-level")
    group.gm.post(f"{guard}/sorcery/learn", {"spell": spell})
    group.options(ready_made_characters=False, approve_characters=True)
    key = group.gm.post(f"{guard}/offer", {"description": "Stands firm.", "secrets": True})["key"]
    assert offered(group) == [key]

    made = pick(group, key)
    assert (made["name"], made["visibility"], made["gear"], made["approved"]) == (
        "Guard",
        "open",
        "A spear",
        True,
    )
    assert (made["sorcery"]["gp_total"], made["sorcery"]["spellbook"]) == (90, [spell])
    assert group.gm.get(f"/characters/{made['id']}")["gm_notes"] == ""
    assert "Halt" not in str(group.events(group.other))
    group.player.get(guard, 404)

    file = group.gm.get(f"{group.url}/export")
    copy = group.gm.post("/campaigns/import", file, 201)["id"]
    assert group.gm.get(f"/campaigns/{copy}/export")["features"] == file["features"]
    assert [each["key"] for each in group.gm.get(f"/campaigns/{copy}/ready-made")["items"]] == [key]

    group.gm.submit(f"{guard}/offer", {"stop": "1"})
    assert offered(group) == []


def test_only_an_npc_in_play_is_offered(group):
    mika, guard = group.character(group.player, sorcery={}), group.character(group.gm, "Guard", sorcery={})
    assert group.gm.post(f"{mika}/offer", {"description": "Bold"}, 422)["code"] == "not-an-npc"
    group.gm.submit(f"{guard}/offer", {"description": "Stands firm."})
    assert "Stands firm." in group.player.page(f"{group.url}/characters/start")
    group.gm.post(f"/characters/{id_of(guard)}/hand-over", {"owner": group.other.user.pk})
    assert "Stands firm." not in group.player.page(f"{group.url}/characters/start")
