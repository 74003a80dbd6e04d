from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.bridge.cards import DECK
from rulebook.bridge.casting import cast_odds, chance_by_ruling
from rulebook.bridge.checks import check_odds
from rulebook.bridge.deck import counted
from rulebook.bridge.options import Options
from tests.rulebook.bridge.helpers import DEFAULTS, caster

FULL_DECK = {n: Fraction(ways, 270725) for n, ways in enumerate([265880, 229400, 135160, 35960], start=1)}


@pytest.mark.parametrize("gm", [False, True])
def test_int_9_with_a_full_deck_has_the_known_chances(gm):
    assert chance_by_ruling(DEFAULTS, caster(), gm=gm) == FULL_DECK
    assert cast_odds(DEFAULTS, caster(), 2, gm=gm).works == FULL_DECK[2]


@settings(max_examples=60)
@given(
    pile=st.lists(st.sampled_from(DECK), min_size=1, max_size=12, unique=True),
    own=st.sampled_from(DECK),
    high=st.booleans(),
    succeeds=st.booleans(),
)
def test_the_gms_odds_match_a_count_of_every_hand(pile, own, high, succeeds):
    options = Options(
        bridge_ace="high" if high else "low", bridge_own_card="succeeds" if succeeds else "misses"
    )
    order = "23456789" + "1JQKA" if high else "A23456789" + "1JQK"
    lower = {card for card in pile if order.index(card[0]) < order.index(own[0])}
    good = lower | {own} if succeeds else lower
    hands = Counter(len(good.intersection(hand)) for hand in combinations(pile, min(4, len(pile))))
    sheet = caster(pile, own)
    assert cast_odds(options, sheet, 1, gm=True).outcomes == {
        str(hits): Fraction(hands[hits], hands.total()) for hits in range(5)
    }
    assert check_odds(options, sheet, "int", gm=True).works == Fraction(len(lower) + (own in pile), len(pile))


def test_a_players_odds_are_a_full_decks_and_say_so():
    sheet = caster(["KC", "KD", "KH", "KS"])
    odds = cast_odds(DEFAULTS, sheet, 1, gm=False)
    assert (odds.works, "full deck" in odds.note) == (FULL_DECK[1], True)
    check = check_odds(DEFAULTS, sheet, "int", gm=False)
    assert (check.works, check.figures) == (Fraction(33, 52), {"critical": Fraction(1, 52)})


def test_open_discards_give_players_the_gms_odds():
    assert cast_odds(Options(bridge_open_discard=True), caster(["KC", "KD"]), 1, gm=False).works == 0


def test_a_player_with_two_cards_is_not_promised_three_successes():
    chances = chance_by_ruling(DEFAULTS, caster(["KC", "KD"]), gm=False)
    assert (chances[2], chances[3]) == (Fraction(32 * 31, 52 * 51), 0)


def test_even_the_gm_gets_a_full_decks_odds_for_real_cards():
    assert chance_by_ruling(DEFAULTS, replace(caster(), deck=counted(8)), gm=True) == FULL_DECK
