import pytest
from pydantic import TypeAdapter

from rulebook.bridge import cards
from rulebook.bridge.deck import Deck
from rulebook.bridge.options import Options
from rulebook.bridge.sheet import (
    Sheet,
    after_undo,
    create,
    oddities,
    with_attributes,
    with_draw_count,
    with_real_deck,
)
from rulebook.refusal import Refusal
from tests.rulebook.assertions import refusal
from tests.rulebook.bridge.helpers import DEFAULTS, caster, piles, table


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("9C", "9C"),
        ("9♣", "9C"),
        ("9♣\ufe0f", "9C"),
        ("9 of clubs", "9C"),
        ("10h", "10H"),
        ("TH", "10H"),
        (" the Queen of Spades ", "QS"),
        ("ace♢", "AD"),
        ("threes", "3S"),
    ],
)
def test_a_card_is_read_however_it_is_written(text, card):
    assert cards.parse(text) == card


@pytest.mark.parametrize("text", ["", "1C", "11H", "9", "C", "9X", "joker", "9C 9D", "９C"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(Refusal, match="isn’t a card"):
        cards.parse(text)


def test_every_card_reads_back_as_it_is_shown_and_spoken():
    assert len(set(cards.DECK)) == 52
    for card in cards.DECK:
        assert cards.parse(cards.shown(card)) == cards.parse(cards.spoken(card)) == card


def test_faces_count_11_to_13_and_the_ace_follows_the_option():
    hand = ["AC", "10C", "JC", "QC", "KC"]
    assert [cards.value(card, DEFAULTS) for card in hand] == [1, 10, 11, 12, 13]
    assert cards.value("AC", Options(bridge_ace="high")) == 14


def test_the_attribute_after_a_face_card_is_dealt_until_it_is_not_one():
    sheet = create(table(deal=["KC", "QH", "JD", "4S", "JS", "AC", "2C", "QD"]))
    assert sheet.named == {"str": "KC", "dex": "4S", "con": "JS", "int": "AC", "wis": "2C", "cha": "QD"}


def test_a_typed_face_card_also_limits_the_next_deal():
    assert create(table(deal=["QH", "4S"]), {"str": "K♣"}).attributes[:2] == ("KC", "4S")


def test_attributes_left_out_are_dealt_from_the_other_cards():
    for seed in range(100):
        sheet = create(table(seed), {"int": "9 of clubs"})
        assert sheet.card("int") == "9C"
        assert len(set(sheet.attributes)) == 6
        assert not list(oddities(sheet))


def test_a_new_character_has_the_whole_deck_shuffled():
    first, second = create(table(1)), create(table(2))
    assert piles(first) == (52, 0)
    assert first.deck.draw != second.deck.draw


def test_a_veteran_arrives_with_the_pile_sizes_from_paper():
    assert piles(create(table(), draw_count=45)) == (45, 7)


def test_attributes_that_no_deal_gives_are_allowed_with_warnings():
    sheet = with_attributes(caster(), {"STR": "KD"})
    assert [each.code for each in oddities(sheet)] == ["shared-card", "two-face-cards"]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"attributes": {"luck": "9C"}}, "bad-attribute"),
        ({"temple": "moon"}, "bad-temple"),
        ({"patron": "77"}, "bad-card"),
        ({"draw_count": 53}, "bad-deck"),
        ({"draw_count": -1}, "bad-deck"),
    ],
)
def test_a_character_with_nonsense_in_it_is_refused(given, code):
    assert refusal(create, table(), **given).code == code


@pytest.mark.parametrize("discard", [(), ("2C",), ("AC", "AC"), ("XX",)])
def test_piles_that_lose_or_double_a_card_cannot_exist(discard):
    with pytest.raises(Refusal, match="exactly once"):
        Deck(cards.DECK[1:], discard)


def test_correcting_the_pile_size_moves_no_more_cards_than_it_must():
    sheet = caster(cards.DECK[:20])
    assert with_draw_count(table(), DEFAULTS, sheet, 15).deck.draw == cards.DECK[5:20]
    larger = with_draw_count(table(), DEFAULTS, sheet, 30)
    assert (piles(larger), larger.deck.draw[:20]) == ((30, 22), cards.DECK[:20])


def test_changing_to_real_cards_and_back_keeps_the_pile_sizes():
    real = with_real_deck(table(), caster(cards.DECK[:20]), True)
    back = with_real_deck(table(), real, False)
    assert piles(real) == piles(back) == (20, 32)
    assert (real.deck.real, back.deck.real) == (True, False)
    assert set(back.deck.draw) != set(cards.DECK[:20])


def test_undo_keeps_the_piles_but_not_the_order():
    sheet = caster(cards.DECK[:20])
    deck = after_undo(table(), sheet).deck
    assert deck.discard == sheet.deck.discard
    assert deck.draw != sheet.deck.draw


def test_a_sheet_survives_json():
    adapter, sheet = TypeAdapter(Sheet), create(table(), patron="7C", draw_count=40)
    assert adapter.validate_json(adapter.dump_json(sheet)) == sheet
