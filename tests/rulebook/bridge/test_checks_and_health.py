import pytest

from rulebook.bridge.cards import DECK
from rulebook.bridge.checks import check
from rulebook.bridge.health import damage, heal, rest
from rulebook.bridge.options import Options
from rulebook.refusal import Refusal
from tests.rolls import HAND
from tests.rulebook.bridge.helpers import DEFAULTS, LUCKY, caster, casting, piles, table


@pytest.mark.parametrize(
    ("card", "works", "critical"),
    [("8H", True, False), ("9H", False, False), ("9C", True, True), ("10C", False, False)],
)
def test_a_check_needs_a_lower_card_or_the_attributes_own(card, works, critical):
    sheet, result = check(table(draw=[card]), DEFAULTS, caster(), LUCKY, "int")
    assert (result.works, result.critical, result.cards) == (works, critical, (card,))
    assert sheet.deck.discard == (card,)


def test_a_check_draws_the_top_card_and_can_bring_a_boon():
    _, result = check(table(), DEFAULTS, caster(["7C", "2H"]), LUCKY, "str")
    assert (result.works, [boon.kind for boon in result.boons]) == (False, ["major"])


def test_five_damage_with_three_cards_left_exhausts_and_healing_two_ends_it():
    sheet, result = damage(table(), DEFAULTS, caster(DECK[:3]), 5)
    assert (result.moved, sheet.deck.exhausted) == (3, True)
    with pytest.raises(Refusal, match="Rest or be healed"):
        check(table(), DEFAULTS, sheet, LUCKY, "str")
    with pytest.raises(Refusal, match="Rest or be healed"):
        casting(sheet, needed=None)
    sheet, result = heal(table(), DEFAULTS, sheet, 2)
    assert (result.moved, piles(sheet), sheet.deck.exhausted) == (2, (2, 50), False)


def test_damage_takes_the_top_cards():
    assert damage(table(), DEFAULTS, caster(), 3)[0].deck.discard == ("AC", "2C", "3C")


@pytest.mark.parametrize(("left", "moved"), [(0, 10), (45, 7), (52, 0)])
def test_an_hours_rest_heals_up_to_ten(left, moved):
    sheet, result = rest(table(), DEFAULTS, caster(DECK[:left]))
    assert (result.moved, len(sheet.deck.draw)) == (moved, left + moved)


def test_a_long_rest_shuffles_the_whole_deck():
    sheet, result = rest(table(), DEFAULTS, caster(DECK[:45]), long=True)
    assert (result.moved, piles(sheet)) == (7, (52, 0))
    assert set(sheet.deck.draw[:45]) != set(DECK[:45])


@pytest.mark.parametrize("rule", [damage, heal])
@pytest.mark.parametrize("amount", [-1, 10_000])
def test_an_amount_out_of_range_is_refused(rule, amount):
    with pytest.raises(Refusal, match="0 to 9,999"):
        rule(table(), DEFAULTS, caster(), amount)


@pytest.mark.parametrize(("rule", "name"), [(damage, "draw"), (heal, "recover")])
@pytest.mark.parametrize(("open_discard", "seen"), [(False, "gm"), (True, "all")])
def test_face_down_cards_are_for_the_gm_unless_discards_are_open(rule, name, open_discard, seen):
    at = table()
    rule(at, Options(bridge_open_discard=open_discard), caster(DECK[:26]), 5)
    assert [(roll.name, roll.seen) for roll in at.tape if roll.seen != "nobody"] == [(name, seen)]
    assert not any(symbol in step.text for step in at.steps for symbol in "♣♦♥♠")


def test_the_log_of_returned_cards_is_not_their_order():
    at = table()
    sheet, _ = heal(at, DEFAULTS, caster([]), 20)
    assert set(at.tape[0].values) == set(sheet.deck.draw)
    assert at.tape[0].values != sheet.deck.draw


def test_a_forced_check_borrows_a_discard_and_leaves_the_character_exhausted():
    at = table(forcing=True, draw=["2H"])
    sheet, result = check(at, DEFAULTS, caster([]), LUCKY, "int")
    assert (result.works, piles(sheet), [each.code for each in at.overruled]) == (
        True,
        (0, 52),
        ["exhausted"],
    )


def test_a_forced_cast_returns_cards_as_any_other():
    sheet, result = casting(caster([]), table(forcing=True, draw=HAND))
    assert (result.works, piles(sheet)) == (True, (2, 50))
