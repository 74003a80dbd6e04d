"""A spell keeps its parts wherever it is taken or copied."""

import pytest

from tests.characters.approvals.test_proposals import review
from tests.characters.bridge.helpers import WREN
from tests.spells.parts.examples import BURN, CURE, EACH_KIND, LASTING, SLOW, write

PARTS = EACH_KIND[:8]


def embers(person, campaign_id):
    spells = person.get(f"/campaigns/{campaign_id}/spells?limit=1000")["items"]
    return {spell["system"]: spell for spell in spells if spell["name"] == "Ember"}


@pytest.mark.slow
def test_a_campaigns_file_keeps_parts_uses_and_turns(group):
    for system in LASTING:
        write(group, system, PARTS, **({"uses": 2} if system == "sorcery" else {}))
    file = group.gm.get(f"{group.url}/export")
    there = embers(group.outsider, group.outsider.post("/campaigns/import", file)["id"])
    assert {system: spell["parts"] for system, spell in there.items()} == dict.fromkeys(LASTING, PARTS)
    assert (there["sorcery"]["uses"], there["bridge"]["turns"]) == (2, 3)


@pytest.mark.slow
@pytest.mark.parametrize(("was", "status"), [([SLOW], 201), (["nonsense"], 422), (None, 422)])
def test_a_files_proposal_says_what_the_parts_were(group, was, status):
    spell = f"/spells/{write(group, 'sorcery', [SLOW], by=group.player)['id']}"
    group.player.post(f"{spell}/submit")
    review(group)
    group.player.patch(spell, {"parts": [SLOW, CURE]})
    file = group.gm.get(f"{group.url}/export")
    assert file["requests"][-1]["terms"] == {"was": {"parts": [SLOW]}}
    file["requests"][-1]["terms"]["was"]["parts"] = was
    group.outsider.post("/campaigns/import", file, status)


@pytest.mark.slow
def test_a_character_from_paper_brings_parts_and_takes_them_along_in_a_file(group):
    paper = {"level": 1, "spells": [{"name": "Ember", "gp": 1, "turns": 3, "uses": 2, "parts": PARTS}]}
    kit = group.gm.post(f"{group.url}/veterans", {"name": "Kit", "sorcery": paper})["character"]["id"]
    file = group.gm.get(f"/characters/{kit}/export")
    away = group.outsider.post("/campaigns", {"name": "Away", "systems": ["sorcery"]})["id"]
    group.outsider.post(f"/campaigns/{away}/characters/import", file)
    brought = embers(group.outsider, away)["sorcery"]
    assert (brought["parts"], brought["uses"]) == (PARTS, 2)


def test_the_ruling_of_a_saved_spells_cast_is_saved_with_its_parts(group):
    spell, wren = write(group, "bridge", [BURN, SLOW]), group.character(group.player, bridge=WREN)
    cast = group.gm.post(f"{wren}/bridge/cast", {"spell": spell["id"], "needed": 2})["event"]
    saved = group.gm.post(f"/events/{cast['id']}/save-spell", {"name": "Harder Ember"})
    assert (saved["needed"], saved["parts"], saved["turns"]) == (2, [BURN, SLOW], 3)
