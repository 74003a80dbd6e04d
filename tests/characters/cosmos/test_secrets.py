"""What players can't read of a veiled medium, and of secret spells."""

from tests.characters.cosmos.mediums import Medium
from tests.rolls import HIT


def test_a_veiled_mediums_levels_stay_out_of_the_log(table):
    ogre = Medium(table, "Time Shift", name="Ogre", visibility="name-only", magic=5)
    ogre.do("raise-magic", level=6)
    assert [event["summary"] for event in table.events(table.player)[-2:]] == [
        "Ogre changes ready spells.",
        "gm approves more MAGIC for Ogre.",
    ]


def test_a_secret_spell_stays_off_other_players_views(table):
    table.gm.post(f"{table.url}/spells", {"system": "cosmos", "name": "Nightveil", "secret": True})
    mika = Medium(table, "Nightveil")
    mika.cast("Nightveil", HIT)
    assert "Nightveil" in table.player.page(mika.url)
    assert table.other.get(mika.url)["cosmos"]["known"] == []
    seen = [table.other.page(mika.url), table.other.page(table.url), table.other.get(mika.url)]
    table.gm.post(f"{table.url}/advance")
    assert "Nightveil" not in str([seen, table.events(table.other)])


def test_a_secret_spell_that_the_gm_forces_on_a_medium_can_be_cast(table):
    spell = table.gm.post(f"{table.url}/spells", {"system": "cosmos", "name": "Nightveil", "secret": True})[
        "id"
    ]
    mika = Medium(table)
    mika.do("study", spell=spell, overrule="A dream", rolls={"study": [6, 6]})
    assert table.player.get(mika.url)["cosmos"]["known"] == [spell]
