"""Parts are checked, stored and handed to the rules in the same way in every game."""

import pytest

from rulebook.parts.kinds import KINDS
from rulebook.parts.part import Part
from spells.kinds import kind_of
from tests.described import openapi
from tests.spells.parts.examples import BURN, EACH_KIND, LASTING, LIFT, MEND, SKILLED, SLEEP, SLOW, write

GAMES = pytest.mark.parametrize("system", LASTING)


@GAMES
def test_each_kind_comes_back_with_only_its_own_fields(group, system):
    assert [part["kind"] for part in EACH_KIND] == list(KINDS)
    for name, parts in (("First", EACH_KIND[:8]), ("Second", [*EACH_KIND[8:], SKILLED]), ("None", [])):
        made = write(group, system, parts, name=name)
        assert group.player.get(f"/spells/{made['id']}")["parts"] == parts


def test_what_is_left_out_has_its_default_and_what_is_typed_is_tidied(group):
    typed = [
        {"kind": "damage", "dice": "2D + 1"},
        {"kind": "heal", "dice": 4},
        {"kind": "modify", "stat": "skill:  Vacc   Suit ", "by": 2},
    ]
    usual = {"on": "target", "scales": False, "repeats": False}
    assert write(group, "sorcery", typed)["parts"] == [
        {"kind": "damage", "dice": "2d6+1", **usual},
        {"kind": "heal", "dice": 4, **usual},
        SKILLED,
    ]


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ({"kind": "explode"}, "parts.1.kind: "),
        ({"kind": "damage"}, "parts.1.dice: Give dice"),
        ({**BURN, "dice": 0}, "parts.1.dice: Give dice"),
        ({**BURN, "dice": "1d4-4"}, "parts.1.dice: Give dice"),
        ({**BURN, "dice": "lots"}, "parts.1.dice: “lots” isn’t a roll"),
        ({**BURN, "by": 2}, "parts.1.by: A part of the kind “damage” has no such field"),
        ({**BURN, "on": "everyone"}, "parts.1.on: "),
        ({**SLOW, "by": 0}, "parts.1.by: Give the amount"),
        ({**SLOW, "by": 100}, "parts.1.by: "),
        ({**SLOW, "stat": "luck"}, "parts.1.stat: It is one of resolve"),
        ({**SLOW, "stat": "skill: "}, "parts.1.stat: Name the skill"),
        ({**SLEEP, "name": " "}, "parts.1.name: Give its name"),
        ({**LIFT, "amount": 0}, "parts.1.amount: Give an amount"),
        ({"kind": "shape", "amount": 6}, "parts.1.amount: For the kind “shape”, it is 1 to 5"),
        ({"kind": "mind", "amount": 6}, "parts.1.amount: For the kind “mind”, it is 1 to 5"),
        ({"kind": "mind", "amount": 1, "scales": True}, "parts.1.scales: "),
        ({"kind": "cure", "name": "Cold", "scales": True}, "parts.1.scales: "),
        ({**SLEEP, "scales": True}, "parts.1.scales: A part of the kind “condition” can’t scale"),
    ],
)
def test_a_fault_names_its_part_and_its_field(group, part, fault):
    assert write(group, "cosmos", [LIFT, part], status=422)["message"].startswith(fault)


def test_a_spell_has_at_most_eight(group):
    assert "at most 8" in write(group, "sorcery", [LIFT] * 9, status=422)["message"]


@pytest.mark.parametrize("part", [BURN, SLOW, SLEEP])
@pytest.mark.parametrize(
    ("system", "instant"), [("sorcery", {"duration": "instant"}), ("cosmos", {"duration_base": 0})]
)
def test_an_instant_spell_has_no_part_that_lasts(group, system, instant, part):
    refused = write(group, system, [MEND, part], status=422, **instant)["message"]
    assert refused.startswith("parts.1: “")
    assert "instant" in refused
    assert write(group, system, [MEND, LIFT], **instant)["parts"] == [MEND, LIFT]
    group.gm.patch(f"/spells/{write(group, system, [part], name='Longer')['id']}", instant, 422)


def test_a_permanent_cosmos_spell_needs_no_rounds(group):
    assert write(group, "cosmos", [SLOW], duration_base=0, permanent=True)["parts"] == [SLOW]


def test_a_bridge_spell_needs_turns_only_to_repeat(group):
    assert "number of turns" in write(group, "bridge", [BURN], turns=None, status=422)["message"]
    assert write(group, "bridge", [SLOW, SLEEP], turns=None)["turns"] is None


def test_uses_are_unlimited_or_at_least_one(group):
    assert write(group, "sorcery", [])["uses"] is None
    assert write(group, "sorcery", [], name="Once", uses=1)["uses"] == 1
    write(group, "sorcery", [], name="Never", uses=0, status=422)


@GAMES
def test_the_rules_get_the_parts(system):
    kind = kind_of(system)
    spell = kind.rules("key", kind.text.read({"name": "Ember", **LASTING[system], "parts": [MEND, SLOW]}))
    assert spell.parts == (Part("heal", on="caster", dice=2), Part("modify", stat="dex", by=-3))


def test_the_rules_get_uses_and_turns():
    sorcery, bridge = kind_of("sorcery"), kind_of("bridge")
    assert sorcery.rules("key", sorcery.text.read({"name": "Ember", "uses": 2})).uses == 2
    assert bridge.rules("key", bridge.text.read({"name": "Ember", "turns": 4})).turns == 4


@pytest.mark.slow
def test_the_schema_describes_a_part():
    described = openapi()["components"]["schemas"]["PartText"]
    assert {"kind", "on", "scales", "dice", "stat", "amount"} <= described["properties"].keys()
