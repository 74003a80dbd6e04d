"""What players can't read of a veiled medium, and of secret spells."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.rolls import HIT


def test_a_veiled_mediums_levels_stay_out_of_the_log(group):
    ogre = Medium(group, "Time Shift", name="Ogre", visibility="name-only", magic=5)
    ogre.do("raise-magic", level=6)
    assert group.events(group.player)[-1]["summary"] == "Ogre changes ready spells."


@pytest.mark.slow
def test_a_secret_spell_stays_off_other_players_views(group):
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Nightveil", "secret": True})
    mika = Medium(group, "Nightveil")
    mika.cast("Nightveil", HIT)
    assert "Nightveil" in group.player.page(mika.url)
    assert group.other.get(mika.url)["cosmos"]["known"] == []
    seen = [group.other.page(mika.url), group.other.page(group.url), group.other.get(mika.url)]
    group.gm.post(f"{group.url}/advance")
    assert "Nightveil" not in str([seen, group.events(group.other)])


def test_a_secret_spell_that_the_gm_forces_on_a_medium_can_be_cast(group):
    spell = group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Nightveil", "secret": True})[
        "id"
    ]
    mika = Medium(group)
    mika.do("study", spell=spell, overrule="A dream", rolls={"study": [6, 6]})
    assert group.player.get(mika.url)["cosmos"]["known"] == [spell]
