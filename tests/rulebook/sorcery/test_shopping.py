"""The cheapest way to some spells, against a search of every order of every purchase."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from rulebook.refusal import Refusal
from rulebook.sorcery import levels, shopping, spellbook
from rulebook.sorcery.options import Options
from rulebook.sorcery.spell import Spell
from tests.rulebook.sorcery.factories import BLAST, LEAP, LURE, METEOR, MINOR, OPTIONS, sorcerer, table


def least_gp(options, level, picks, spells):
    """Tries every move from every position, with the prices of the rules and none of the rulebook's code."""

    def advanced(spell):
        return spell.gp > 10 or spell.sentai

    def in_reach(spell, level):
        return level >= (10 if advanced(spell) else spell.gp)

    @cache
    def search(level, picks, left):
        if all(
            not options.sorcery_spellbook and not advanced(each) and in_reach(each, level) for each in left
        ):
            return 0
        costs = []
        if level < 10:
            costs.append((4 if level else 6) + search(level + 1, (*picks, level + 1, level + 1), left))
        for spell in (each for each in left if in_reach(each, level)):
            rest = left - {spell}
            costs.append((spell.gp if advanced(spell) else 1) + search(level, picks, rest))
            for pick in () if advanced(spell) else set(picks):
                if pick == spell.gp or (pick > spell.gp and options.sorcery_free_picks == "or-lower"):
                    place = picks.index(pick)
                    costs.append(search(level, picks[:place] + picks[place + 1 :], rest))
        return min(costs)

    return search(level, picks, frozenset(spells))


@pytest.mark.parametrize(
    "options", [OPTIONS, Options(sorcery_free_picks="or-lower"), Options(sorcery_spellbook=False)]
)
def test_no_order_of_purchases_is_cheaper_and_the_way_can_be_followed(options):
    chance = Random(18)
    for _ in range(40):
        level = chance.randint(0, 10)
        old = [Spell(f"old{n}", "Old", gp=1 + n // 2) for n in range(2 * level) if chance.random() < 0.7]
        sheet = sorcerer(level, *old)
        near = [min(10, max(1, level + step)) for step in (-2, -1, -1, 0, 1, 1, 1)]
        wanted = [
            Spell(f"new{n}", "New", gp=chance.choice(near * 4 + [12]), sentai=chance.random() < 0.03)
            for n in range(chance.randint(0, 4))
        ]
        way = shopping.cheapest(options, sheet, wanted)
        assert way.gp == least_gp(options, level, sheet.free_picks, wanted)

        after = levels.buy(table(), sheet, way.level) if way.level else sheet
        for spell, price in way.spells:
            after = spellbook.ask(table(), options, after, spell, "pick" if price.pick else "gp", None)
        assert sheet.gp_free - after.gp_free == way.gp
        assert not [refusal for spell in wanted for refusal in spellbook.cannot_cast(options, after, spell)]


def test_spells_that_are_known_asked_for_or_named_twice_cost_nothing_more():
    sheet = spellbook.ask(table(), OPTIONS, sorcerer(3, MINOR), LURE, "gp", "waiting")
    way = shopping.cheapest(OPTIONS, sheet, [MINOR, LURE, LEAP, LEAP])
    assert way == shopping.Way(0, None, ((LEAP, spellbook.Price(pick=2)),))


def test_the_way_is_found_without_the_gp_for_it():
    assert shopping.cheapest(OPTIONS, sorcerer(0, gp=0), [METEOR, BLAST]).gp == 42 + 12


@pytest.mark.parametrize(
    ("body", "spell", "code"),
    [("non-sentient-mecha", LEAP, "no-mind"), ("living", replace(LEAP, is_spell=False), "not-a-spell")],
)
def test_there_is_no_way_to_what_the_rules_forbid(body, spell, code):
    with pytest.raises(Refusal) as refused:
        shopping.cheapest(OPTIONS, sorcerer(0, body=body), [spell])
    assert refused.value.code == code
