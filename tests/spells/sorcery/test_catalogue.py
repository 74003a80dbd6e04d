from collections import Counter

import pytest

from spells.sorcery.kind import KIND
from spells.sorcery.text import SorceryText

STARTING = [
    *((KIND.rules("", text), "game") for text in KIND.game_spells),
    *((KIND.rules("", text), "house") for text in KIND.house_spells),
]
EVERY_FIELD = {
    "name": "Marker",
    "description": "Words",
    "gp": 4,
    "pp": 3,
    "reach": "area",
    "range_m": 2.5,
    "duration": "turns",
    "turns": 6,
    "concentration": True,
    "linger_turns": 2,
    "combat": True,
    "sentai": True,
    "gp_per_step": 7,
    "step_effect": "Wing",
    "hp_per_turn": 8,
    "ability_check": "Luck",
    "damage": "2d4+1",
    "healing": "1d8",
    "is_spell": False,
    "uses": 2,
}


def test_every_level_has_three_spells_to_pick_from():
    levels = Counter(spell.level for spell, _ in STARTING if not spell.advanced)
    assert [level for level in range(1, 11) if levels[level] < 3] == []


def test_the_house_spells_give_each_metamagic_and_advanced_rule_a_use():
    house = [spell for spell, origin in STARTING if origin == "house"]
    assert {2, 3, 4, 5} <= {spell.turns for spell in house}
    assert sum(spell.reach == "area" for spell in house) >= 3
    assert (sum(spell.gp > 10 for spell in house), sum(spell.sentai for spell in house)) == (1, 1)


def test_the_named_spells_have_their_agreed_numbers():
    named = {
        s.name: (s.level, s.base_pp, s.reach, s.range_m, s.duration, s.concentration)
        for s, origin in STARTING
        if origin == "game"
    }
    assert named == {
        "Anime Leap": (2, 1, "self", None, "instant", False),
        "Minor Blast": (3, 1, "others", 10, "instant", False),
        "Blast Attack": (5, 3, "others", 30, "instant", False),
        "Natural Armor": (2, 5, "self", None, "permanent", False),
        "Regeneration": (6, 5, "self", None, "permanent", False),
        "Illusions": (4, 3, "area", 20, "scene", True),
        "Lure": (3, 2, "others", 10, "scene", True),
    }


@pytest.mark.parametrize("name", sorted(EVERY_FIELD.keys() - {"name", "description"}))
@pytest.mark.parametrize("duration", ["turns", "permanent"])
def test_the_gm_sees_an_edit_to_any_field(name, duration):
    text = SorceryText.read({**EVERY_FIELD, "is_spell": name != "is_spell", "duration": duration})
    edited = text.model_copy(update={name: SorceryText.model_fields[name].default})
    assert KIND.facts(edited) != KIND.facts(text)


def test_the_editor_saves_every_field(group):
    assert {*EVERY_FIELD, "parts"} == SorceryText.model_fields.keys()
    address = f"{group.url}/spells/sorcery/new"
    blank = group.gm.page(address)
    assert [name for name in EVERY_FIELD if f'name="{name}"' not in blank] == []
    group.gm.submit(address, {name: value for name, value in EVERY_FIELD.items() if value is not False})
    saved = group.gm.get(f"/spells/{group.spell('Marker')}")
    assert {name: saved[name] for name in EVERY_FIELD} == EVERY_FIELD


def test_dice_that_make_no_sense_are_refused_by_field(group):
    refused = group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "A", "damage": "lots"}, 422)
    assert "damage" in refused["message"]


def test_house_values_are_labelled(group):
    assert "House values" in group.player.page(f"/spells/{group.spell('Blast Attack')}")


def test_turns_given_without_a_duration_make_it_last_those_turns(group):
    made = group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Haste", "turns": 3})
    assert (made["duration"], made["turns"]) == ("turns", 3)
