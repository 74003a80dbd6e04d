from dataclasses import replace

import pytest

from rulebook.bridge.cards import DECK
from rulebook.bridge.casting import cast, may_name_needed, ruling_hints
from rulebook.bridge.deck import counted
from rulebook.bridge.options import Options
from rulebook.bridge.temple import Faith, Patron, Temple
from rulebook.bridge.vocabulary import VERBS, Vocabulary, Word
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.tape import Call, Waiting
from tests.rolls import HAND
from tests.rulebook.bridge.helpers import DEFAULTS, SENSE_MAGIC, caster, casting, piles, table

EARLY = Options(bridge_recover="before-discard")


def test_sensing_far_away_magic_with_two_successes_works_and_returns_two_cards():
    sheet, result = casting(caster(), table(draw=HAND))
    assert (result.works, result.successes, result.hits) == (True, 2, ("3H", "7C"))
    assert (result.matches, result.recovered, piles(sheet)) == (("JC", "7C"), 2, (50, 2))


def test_the_temple_suit_brings_a_minor_boon_and_the_patron_a_major_one_alone():
    _, result = casting(caster(), table(draw=HAND))
    assert [(boon.card, boon.kind) for boon in result.boons] == [("JC", "minor"), ("7C", "major")]


def test_the_working_tells_the_whole_cast():
    at = table(draw=HAND)
    casting(caster(), at)
    assert [step.text for step in at.steps] == [
        "The spell needs 2 successes.",
        "Against INT 9, 2 successes (3♥ 7♣): the spell works.",
        "2 clubs (J♣ 7♣), the suit of INT: 2 random discards go under the draw pile.",
        "J♣ brings a minor boon (Gods).",
        "7♣ brings a major boon (God of Luck).",
        "50 cards to draw, 2 discarded.",
    ]


def test_boons_follow_the_campaigns_suits_and_carry_the_gms_text():
    faith = Faith(Temple("Gods", "D", "Warm feet."), Patron("3H", "Titan of Wine", "A free round."))
    _, result = cast(table(draw=HAND), DEFAULTS, caster(), faith, SENSE_MAGIC, 2)
    assert [(boon.card, boon.text) for boon in result.boons] == [
        ("3H", "A free round."),
        ("9D", "Warm feet."),
    ]


def test_a_failed_spell_still_returns_cards():
    sheet, result = casting(caster(), table(draw=HAND), needed=3)
    assert (result.works, result.recovered, piles(sheet)) == (False, 2, (50, 2))


def test_the_cards_just_turned_up_can_come_back():
    sheet, _ = casting(caster(), table(draw=HAND, recover=["3H", "9D"]))
    assert set(sheet.deck.draw[-2:]) == {"3H", "9D"}


def test_recovering_before_the_discard_returns_only_older_discards():
    sheet, result = casting(caster(DECK[:-1]), table(draw=HAND), EARLY)
    assert (result.recovered, sheet.deck.draw[-1], set(sheet.deck.discard)) == (1, "KS", set(HAND))


@pytest.mark.parametrize(("option", "hits"), [("misses", ()), ("succeeds", ("9C",))])
def test_the_int_card_itself_follows_the_option(option, hits):
    _, result = casting(caster(["9C", "9D", "KH", "KS"]), options=Options(bridge_own_card=option))
    assert (result.hits, result.recovered) == (hits, 1)


@pytest.mark.parametrize(("ace", "hits"), [("low", 2), ("high", 0)])
def test_aces_succeed_only_when_low(ace, hits):
    assert casting(caster(["AH", "AS"]), options=Options(bridge_ace=ace))[1].successes == hits


def test_a_caster_with_three_cards_turns_up_those_and_is_exhausted():
    sheet, result = casting(caster(["2H", "3H", "KD"]))
    assert (result.cards, result.works, sheet.deck.exhausted) == (("2H", "3H", "KD"), True, True)


def test_exhaustion_is_judged_after_cards_return():
    assert piles(casting(caster(["KC"]))[0]) == (1, 51)


def test_a_cast_waits_for_the_gm_with_no_card_drawn():
    at = table()
    with pytest.raises(Waiting) as waiting:
        casting(caster(), at, needed=None)
    question = waiting.value.question
    assert (question.who, question.field, at.tape) == ("gm", "needed", [])
    suggested = {each.value: each.suggested for each in question.choices}
    assert suggested == {1: False, 2: True, 3: False, 4: False}


def test_a_hint_never_rounds_to_a_certainty():
    assert ruling_hints(Options(), caster(intelligence="2C"))[4] == "<1%"


def test_the_gms_answer_sets_the_successes_needed():
    _, result = casting(caster(), table(draw=HAND, answers={"ruling:": 3}), needed=None)
    assert (result.needed, result.works) == (3, False)


@pytest.mark.parametrize("needed", [0, 5])
def test_a_spell_needs_one_to_four_successes(needed):
    with pytest.raises(Refusal, match="1 to 4"):
        casting(caster(), needed=needed)


def test_a_player_names_the_number_only_where_rulings_are_spoken():
    assert not may_name_needed(DEFAULTS, gm=False)
    assert may_name_needed(DEFAULTS, gm=True)
    assert may_name_needed(Options(bridge_spoken_rulings=True), gm=False)


@pytest.mark.parametrize(
    ("verb", "near", "far"), [("sense", 1, 2), ("enhance", 2, 3), ("diminish", 2, 3), ("control", 3, 4)]
)
def test_each_verb_suggests_its_successes_and_distance_one_more(verb, near, far):
    assert [Vocabulary().phrase(verb, "body", away).suggested for away in (False, True)] == [near, far]


def test_a_renamed_verb_answers_to_both_names_and_never_suggests_five():
    words = Vocabulary(verbs=(Word("sense", "Scry", 4), *VERBS[1:]))
    assert words.phrase("scry", "mind", True) == words.phrase("sense", "mind", True)
    assert words.phrase("scry", "mind", True).suggested == 4


def test_an_unknown_word_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="body, mind, matter, energy or magic"):
        Vocabulary().phrase("sense", "cheese")


def test_a_refused_hand_does_not_say_which_card_is_face_down():
    with pytest.raises(Refusal) as refused:
        casting(caster(DECK[:-1]), table(draw=["2C", "KS"]))
    assert (
        refused.value.message
        == "Each card entered must be in the pile that it comes from, and be given once."
    )


def test_a_refusal_is_the_same_whichever_pile_it_is_about():
    def refusal(card):
        with pytest.raises(Refusal) as refused:
            casting(caster(DECK[:-1]), table(draw=["2C", "3C", "4C", card], recover=["5H"]))
        return refused.value.code, refused.value.message

    assert refusal("KS") == refusal("QS")


def test_a_called_for_card_is_believed_though_it_lay_face_down():
    hand = ["3H", "4H", "5H", "KS"]
    after, result = casting(caster(DECK[:-1]), Table(given={"draw": hand}, calling=True))
    assert (list(result.cards), piles(after)) == (hand, (47, 5))
    assert set(after.deck.discard) == {*hand, DECK[0]}


def test_a_real_deck_calls_for_as_many_cards_as_it_has():
    with pytest.raises(Waiting) as waiting:
        casting(replace(caster(), deck=counted(3)))
    assert waiting.value.call == Call("draw", 3, 0)


@pytest.mark.parametrize(("options", "sizes"), [(DEFAULTS, (48, 4)), (EARLY, (46, 6))])
def test_a_real_deck_accepts_the_same_cards_again_and_only_counts(options, sizes):
    sheet = replace(caster(), deck=counted(52))
    for _ in range(2):
        sheet, result = casting(sheet, table(draw=HAND), options)
    assert (result.successes, piles(sheet)) == (2, sizes)


def test_a_real_deck_still_has_only_one_of_each_card():
    with pytest.raises(Refusal, match="given once"):
        casting(replace(caster(), deck=counted(52)), table(draw=["2C", "2C", "3C", "4C"]))
