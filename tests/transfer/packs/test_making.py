"""What goes in a pack, and what stays out."""

import json

import pytest

from tests.factories import id_of
from transfer.packs import contents


def names(pack):
    return {spell["text"]["name"]: spell["secret"] for spell in pack["spells"]}


def test_a_pack_brings_what_its_things_need_and_no_secret_that_is_not_needed(away, docks):
    pack = away.pack(**docks)
    assert (pack["spellwright"], pack["format"], pack["name"]) == ("pack", 1, "Docks")
    assert names(pack) == {"Frost Dart": False, "Moon Door": True, "Wave": False}
    assert [(each["name"], each["teachers"]) for each in pack["schools"]] == [("Tide", ["npc-2"])]
    assert [(each["card"], each["boon"]) for each in pack["deities"]] == [("7C", "Roll again.")]
    assert pack["notes"] == [
        {"title": "Tolls", "text": "Two coins.", "audience": "everyone", "pinned": False}
    ]
    assert "options" not in pack
    for secret in ("The traitor", "Sun Door", "The plot", "ferryman"):
        assert secret not in json.dumps(pack)
        assert secret in json.dumps(away.pack(**docks, secrets=True))


def test_the_preview_says_what_secrets_go_and_what_stays_out(away, docks):
    assert away.pack(query="?preview=true", **docks) == {
        "holds": "3 spells, 2 NPCs, 1 school, 1 note and 1 deity",
        "brought_along": ["Frost Dart", "Moon Door", "Tide", "God of Luck"],
        "secrets": ["Secret spells that go with their NPCs, and stay secret: Moon Door."],
        "left_out": [
            "Your notes on NPCs: Thug.",
            "Secret spells: Sun Door.",
            "Notes that aren’t shared: The plot.",
        ],
    }


@pytest.mark.slow
def test_nothing_of_players_or_of_play_goes(group, home):
    gm = group.gm
    mika = group.character(group.player, "Mika", cosmos={})
    foe = group.character(gm, "Foe", sorcery={"gp_total": 20}, cosmos={})
    gm.post(f"{foe}/sorcery/learn", {"spell": group.spell("Natural Armor"), "overrule": "A gift"})
    school = home.add("schools", name="Tide", teachers=[id_of(mika), id_of(foe)])
    selection = {"characters": [id_of(foe)], "schools": [school]}
    fresh = home.pack(**selection)
    gm.post(f"{foe}/sorcery/cast", {"spell": group.spell("Natural Armor"), "overrule": "Now"})
    gm.post(f"{foe}/cosmos/damage", {"amount": 3})
    gm.patch(foe, {"sorcery": {"hp": 1}, "conditions": [{"name": "Prone"}]})
    assert home.pack(**selection) == fresh
    assert fresh["schools"][0]["teachers"] == ["npc-1"]

    group.player.post(f"{group.url}/notes", {"title": "Diary", "text": "Mine."})
    group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Musing"})
    whole = json.dumps(home.pack(everything=True, secrets=True))
    keys = [each["key"] for part in ("characters", "spells") for each in home.export()[part]]
    assert [word for word in ("Mika", "Diary", "Musing", '"player"', '"gm"', *keys) if word in whole] == []
    assert "Mika isn’t an NPC" in home.pack(422, characters=[id_of(mika)])["message"]


@pytest.mark.parametrize("kind", ["spells", "characters", "notes"])
def test_another_campaigns_things_cannot_be_packed(home, docks, kind):
    home.pack(404, **{kind: docks[kind]})


def test_an_archived_spell_and_its_listed_namesake_both_go(group, away, docks):
    group.gm.delete(away.spell("Frost Dart"))
    new = away.add("spells", system="sorcery", name="Frost Dart", gp=2)
    pack = away.pack(spells=[new], characters=docks["characters"])
    gp = {spell["text"]["name"]: spell["text"]["gp"] for spell in pack["spells"]}
    assert gp == {"Frost Dart": 2, "Frost Dart (2)": 1, "Moon Door": 1}


def test_a_gimmick_brings_its_entry_in_the_catalogue(group, away):
    away.add("spells", system="sorcery", name="Wings", gp=2, is_spell=False)
    imp = away.add("characters", name="Imp", sorcery={"gp_total": 20})
    group.gm.post(f"/characters/{imp}/sorcery/buy-gimmick", {"name": "wings", "gp": 2})
    assert names(away.pack(characters=[imp])) == {"Wings": False}


def test_a_pack_is_neither_empty_nor_past_its_limits(away, docks, monkeypatch):
    assert "Give some spells" in away.pack(422)["message"]
    monkeypatch.setitem(contents.MOST, "characters", 1)
    assert "at most 1 NPCs" in away.pack(422, **docks)["message"]
