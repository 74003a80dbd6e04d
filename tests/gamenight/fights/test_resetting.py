"""What a reset and a reinforcement make of a fight that is under way."""

import pytest

from tests.characters.factories import at, damage, hero
from tests.gamenight.fights.factories import Battle, copies, npc
from tests.rolls import MISS


@pytest.mark.slow
def test_a_reset_cancels_a_cast_that_waits_at_a_foe(group):
    group.options(manual_rolls=True)
    mika = hero(group, group.player)
    battle = Battle(group, mika, copies(npc(group, "Ghoul", "name-only"), 1))
    event = damage(group, group.player, mika, target=at(battle.sheet("Ghoul 1")), rolls=MISS)["event"]
    panel = f"{mika}/do/sorcery/cast?spell={group.spell('Minor Blast')}"
    assert "last action still waits for an answer" in group.player.page(panel)
    assert "Mika casts Damage 1 at Ghoul 1” still waits" in group.gm.submit(f"{battle.url}/reset", status=422)
    group.gm.submit(f"{battle.url}/reset", {"asked": "on"})
    assert group.player.post(f"/events/{event['id']}/answer", {"pay": True}, 409)["code"] == "not-waiting"


def test_one_more_of_a_foe_whose_copies_fight_is_the_next_copy(group):
    ghoul = npc(group, "Ghoul")
    battle = Battle(group, copies(ghoul, 2))
    battle.do("fighters", **at(ghoul))
    assert sorted(battle.names()) == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


def test_a_cosmos_wound_that_fells_says_so(group):
    felled = group.gm.post(f"{hero(group, group.player)}/cosmos/damage", {"amount": 7})
    assert felled["event"]["summary"] == "Mika takes 7 damage and is unconscious."
