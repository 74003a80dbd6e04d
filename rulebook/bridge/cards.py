"""Playing cards, kept as codes such as "9C" and "10H", and the ways that people write and say them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulebook.bridge.options import Options
from rulebook.refusal import Refusal


class Suit(NamedTuple):
    name: str
    symbol: str


SUITS = {
    "C": Suit("clubs", "♣"),
    "D": Suit("diamonds", "♦"),
    "H": Suit("hearts", "♥"),
    "S": Suit("spades", "♠"),
}
RANKS = {
    "A": "ace",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
HIGH_ACE = 14

_PLACES = {card: place for place, card in enumerate(DECK)}
_VALUES = {rank: value for value, rank in enumerate(RANKS, start=1)}
_RANK_SPELLINGS = {"t": "10"} | {word: rank for rank, name in RANKS.items() for word in (rank.lower(), name)}
_SUIT_SPELLINGS = {
    word: letter
    for (letter, each), outline in zip(SUITS.items(), "♧♢♡♤", strict=True)
    for word in (letter.lower(), each.name, each.name[:-1], each.symbol, outline)
}
_WRITTEN = re.compile(f"(?:the)?({'|'.join(_RANK_SPELLINGS)})(?:of)?({'|'.join(_SUIT_SPELLINGS)})")
# Phone keyboards follow a suit symbol with a variation selector.
_UNSEEN = re.compile(r"[\s\ufe0e\ufe0f]")


def parse(text: str) -> str:
    """The code of a card written as `9C`, `9♣`, `9 of clubs`, `10h` or `TH`."""
    match = _WRITTEN.fullmatch(_UNSEEN.sub("", text.lower()))
    if not match:
        raise Refusal("bad-card", f"“{text[:40]}” isn’t a card. Write it like 9C, 10♥ or queen of spades.")
    return _RANK_SPELLINGS[match[1]] + _SUIT_SPELLINGS[match[2]]


def rank(card: str) -> str:
    return card[:-1]


def suit(card: str) -> str:
    return card[-1]


def value(card: str, options: Options) -> int:
    return HIGH_ACE if rank(card) == "A" and options.bridge_ace == "high" else _VALUES[rank(card)]


def is_face(card: str) -> bool:
    return rank(card) in ("J", "Q", "K")


def shown(*cards: str) -> str:
    """`3♥ J♣`."""
    return " ".join(rank(card) + SUITS[suit(card)].symbol for card in cards)


def spoken(card: str) -> str:
    """`jack of clubs`."""
    return f"{RANKS[rank(card)]} of {SUITS[suit(card)].name}"


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """Sorts cards by suit and rank, to show what a pile holds without giving away its order."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))
