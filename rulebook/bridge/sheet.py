"""A Bridge Hack character, and how one is made and corrected."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from rulebook.bridge import cards
from rulebook.bridge.deck import SIZE, Deck, counted, dealt, lose, recover, reshuffled, with_discards
from rulebook.bridge.options import Options
from rulebook.bridge.temple import TEMPLES
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.words import listed

ATTRIBUTES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


@dataclass(frozen=True)
class Sheet:
    """A character. `attributes` has a card for each of `ATTRIBUTES` in order. `patron` is a deity's."""

    attributes: tuple[str, ...]
    deck: Deck
    temple: str = "gods"
    patron: str | None = None

    def __post_init__(self) -> None:
        if len(self.attributes) != len(ATTRIBUTES) or not set(self.attributes) <= set(cards.DECK):
            raise Refusal("bad-attribute", "A character has six attributes, and each is a card.")
        if self.temple not in TEMPLES:
            raise Refusal("bad-temple", f"A temple is {listed(TEMPLES, 'or')}.")
        if self.patron is not None and self.patron not in cards.DECK:
            raise Refusal("bad-card", "A patron is named by its card, such as 7C.")

    @property
    def named(self) -> dict[str, str]:
        return dict(zip(ATTRIBUTES, self.attributes, strict=True))

    def card(self, attribute: str) -> str:
        return self.named[_known(attribute)]


def create(
    table: Table,
    attributes: Mapping[str, str] | None = None,
    *,
    temple: str = "gods",
    patron: str | None = None,
    draw_count: int = SIZE,
    real: bool = False,
) -> Sheet:
    """A new character, who is dealt the attributes that are left out and then gets the deck back whole."""
    hand = deal(table, attributes or {})
    deck = dealt(table, draw_count, real=real)
    return Sheet(tuple(hand.values()), deck, temple, cards.parse(patron) if patron else None)


def deal(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """All six attributes: those `chosen`, and for the others cards from the rest of the deck."""
    chosen = _parsed(chosen)
    pile = [card for card in cards.DECK if card not in chosen.values()]
    hand: dict[str, str] = {}
    after_face = False
    for attribute in ATTRIBUTES:
        hand[attribute] = chosen.get(attribute) or _deal_one(table, pile, attribute, after_face)
        after_face = cards.is_face(hand[attribute])
    return hand


def with_attributes(sheet: Sheet, changes: Mapping[str, str]) -> Sheet:
    return replace(sheet, attributes=tuple((sheet.named | _parsed(changes)).values()))


def with_draw_count(table: Table, options: Options, sheet: Sheet, draw_count: int) -> Sheet:
    """Corrects the sizes of the piles, moving as few cards as that takes."""
    wanted = counted(draw_count)
    gap = len(wanted.draw) - len(sheet.deck.draw)
    move = recover if gap > 0 else lose
    return replace(sheet, deck=move(table, options, sheet.deck, abs(gap)))


def with_discard_pile(table: Table, sheet: Sheet, discard: Iterable[str]) -> Sheet:
    """Discards exactly these cards, and shuffles the others into the draw pile."""
    if sheet.deck.real:
        raise Refusal("real-deck", "The app only counts a real deck. Give the size of its draw pile.")
    return replace(sheet, deck=with_discards(table, discard))


def with_real_deck(table: Table, sheet: Sheet, real: bool) -> Sheet:
    """Changes between real cards and the app's, keeping the sizes of the piles."""
    if real == sheet.deck.real:
        return sheet
    return replace(sheet, deck=dealt(table, len(sheet.deck.draw), real=real))


def after_undo(table: Table, sheet: Sheet) -> Sheet:
    """Shuffles a restored draw pile, whose top cards the players have seen."""
    return replace(sheet, deck=reshuffled(table, sheet.deck))


def oddities(sheet: Sheet) -> Iterator[Refusal]:
    """Yields a warning for whatever no deal could have given. Typed attributes may be anything."""
    for card in cards.in_order(set(sheet.attributes)):
        holders = [name.upper() for name, held in sheet.named.items() if held == card]
        if len(holders) > 1:
            yield Refusal("shared-card", f"{listed(holders)} share the {cards.shown(card)}; a deck has one.")
    for (first, one), (second, other) in pairwise(sheet.named.items()):
        if cards.is_face(one) and cards.is_face(other):
            both = f"{first.upper()} and {second.upper()}"
            yield Refusal("two-face-cards", f"{both} are both face cards; a deal would replace the second.")


def _deal_one(table: Table, pile: list[str], name: str, after_face: bool) -> str:
    while True:
        (card,) = table.draw("deal", pile, 1, at_random=True)
        pile.remove(card)
        if not (after_face and cards.is_face(card)):
            table.say(f"{name.upper()} is {cards.shown(card)}.", "bridge#sheet")
            return card
        table.say(f"{cards.shown(card)} follows a face card: {name.upper()} is dealt again.", "bridge#sheet")


def _parsed(attributes: Mapping[str, str]) -> dict[str, str]:
    return {_known(name): cards.parse(card) for name, card in attributes.items()}


def _known(attribute: str) -> str:
    if attribute.lower() not in ATTRIBUTES:
        raise Refusal("bad-attribute", f"“{attribute[:40]}” isn’t one of {listed(ATTRIBUTES, 'or')}.")
    return attribute.lower()
