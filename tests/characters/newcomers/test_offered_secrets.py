"""An offered NPC's secret spells go to whoever picks it only if the GM has said so."""

import json

import pytest

from tests.characters.factories import hero

SECRETS = ["Halt", "Nightveil"]


def teach(group, npc, name, system="sorcery", secret=True):
    spell = group.gm.post(f"{group.url}/spells", {"system": system, "name": name, "secret": secret})["id"]
    terms = {"method": "known"} if system == "cosmos" else {"pay": "gp"}
    group.gm.post(f"{npc}/{system}/learn", {"spell": spell, **terms})
    return spell


@pytest.fixture
def guard(group):
    npc = hero(group, group.gm, "Guard", visibility="hidden")
    halt = teach(group, npc, "Halt")
    group.gm.post(f"{npc}/sorcery/buy-metamagic", {"spell": halt, "kind": "range-boost", "overrule": "Yes"})
    teach(group, npc, "Nightveil", "cosmos")
    return npc


def pick(group):
    """Picks the NPC as the player. Returns the sheet, and the secret names that they can then read anywhere."""
    key = group.player.get(f"{group.url}/ready-made")["items"][0]["key"]
    made = group.player.post(f"{group.url}/ready-made/{key}")
    paths = [f"/characters/{made['id']}", f"{group.url}/spells?limit=1000", f"{group.url}/events"]
    text = json.dumps([group.player.get(path) for path in paths])
    return made, [name for name in (*SECRETS, "Later") if name in text]


@pytest.mark.slow
def test_they_are_left_out_and_named_unless_asked_for(group, guard):
    assert group.gm.post(f"{guard}/offer", {"description": "Firm."})["left_out"] == SECRETS
    made, readable = pick(group)
    assert readable == []
    assert made["sorcery"]["spellbook"] == [group.spell("Minor Blast")]
    plain = group.gm.get(hero(group, group.gm, "Plain"))
    assert (made["sorcery"]["gp_free"], made["cosmos"]["known"]) == (
        plain["sorcery"]["gp_free"],
        [group.spell("Damage 1")],
    )
    assert len(group.gm.get(guard)["sorcery"]["spellbook"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("made_secret_later", [False, True])
def test_agreeing_covers_only_the_spells_that_the_gm_was_shown(group, guard, made_secret_later):
    assert group.gm.post(f"{guard}/offer", {"description": "Firm.", "secrets": True})["left_out"] == []
    later = teach(group, guard, "Later", secret=not made_secret_later)
    group.gm.patch(f"/spells/{later}", {"secret": True})
    assert pick(group)[1] == SECRETS


@pytest.mark.slow
def test_the_panel_asks_about_them_by_name(group, guard):
    assert "Include 2 secret spells: Halt and Nightveil" in group.gm.page(f"{guard}/offer")
    assert 'name="secrets"' not in group.gm.page(f"{hero(group, group.gm, 'Plain')}/offer")
    group.gm.submit(f"{guard}/offer", {"description": "Firm."})
    assert pick(group)[1] == []
    group.gm.submit(f"{guard}/offer", {"description": "Firm.", "secrets": "on"})
    assert pick(group)[1] == SECRETS
