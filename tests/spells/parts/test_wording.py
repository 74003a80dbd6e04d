"""Wherever a spell is named or described, so are its parts."""

import pytest

from tests.characters.factories import hero
from tests.html_parsing import words_of
from tests.spells.parts.examples import BURN, EACH_KIND, LASTING, LIFT, MEND, SLEEP, SLOW, write

GAMES = pytest.mark.parametrize("system", LASTING)


def catalogue(group, system, search=""):
    return words_of(group.player.page(f"{group.url}/spells?system={system}&q={search}"))


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("sorcery", "Ember Level 1 · 0 PP · self · 3 turns · Lowers DEX by 3 · Lifts up to 100 kg"),
        ("cosmos", "Ember Level 1 · 1 FOR · Lowers DEX by 3 · Lifts up to 100 kg"),
        ("bridge", "needs 1 success · 3 turns · Lowers DEX by 3 · Lifts up to 100 kg"),
    ],
)
def test_a_spells_line_says_what_it_does(group, system, line):
    write(group, system, [SLOW, LIFT])
    assert line in catalogue(group, system, "ember")


def test_a_line_keeps_the_main_effect_and_counts_the_parts_that_dont_fit(group):
    write(group, "cosmos", EACH_KIND[2:8], effect="damage", dice=2)
    line = catalogue(group, "cosmos", "ember")
    assert (
        "2D damage · Lowers DEX by 3 · Leaves them Asleep and helpless · Cures Poisoned · and 3 more" in line
    )


def test_an_ordinary_gimmicks_line_has_its_parts_and_uses(group):
    write(group, "sorcery", [MEND], is_spell=False, uses=1)
    assert "0 PP · Heals 2 (on the caster) · once a scene" in catalogue(group, "sorcery", "ember")


def test_a_cosmos_sheet_never_says_that_a_spell_with_parts_works_as_described(group):
    write(group, "cosmos", [LIFT])
    paper = {"spells": [{"name": "Ember", "standing": "ready"}], "magic": 1}
    vex = group.gm.post(f"{group.url}/veterans", {"name": "Vex", "cosmos": paper})["character"]["id"]
    assert "1 FOR Ember Level 1 · Lifts up to 100 kg" in words_of(group.gm.page(f"/characters/{vex}"))


@pytest.mark.slow
def test_the_spells_to_plan_for_say_what_they_do(group):
    write(group, "sorcery", [SLOW])
    mika = hero(group, group.player)
    assert "Lowers DEX by 3" in group.player.page(f"{mika}/plan/spells/sorcery?q=ember")


@GAMES
def test_the_spells_page_has_every_part_as_text(group, system):
    spell = write(group, system, [{**BURN, "scales": False}, {**SLEEP, "name": "<b>Dazed</b>"}])
    page = group.player.page(f"/spells/{spell['id']}")
    repeat = "round" if system == "cosmos" else "turn"
    assert f"Deals 1d4 damage each {repeat} Leaves them <b>Dazed</b> and helpless" in words_of(page)


def test_a_bridge_spells_page_says_how_long_it_lasts(group):
    for name, turns, lasts in (("Brief", 2, "2 turns"), ("Long", None, "Until its bearer rests")):
        spell = write(group, "bridge", [SLOW], name=name, turns=turns)
        assert f"Lasts {lasts}" in words_of(group.player.page(f"/spells/{spell['id']}"))


@GAMES
def test_a_search_finds_a_spell_by_its_parts_as_they_are_now(group, system):
    spell = write(group, system, [{**SLEEP, "name": "Befuddled"}])
    assert "Ember" in catalogue(group, system, "befuddled")
    group.gm.patch(f"/spells/{spell['id']}", {"parts": []})
    assert "Ember" not in catalogue(group, system, "befuddled")
