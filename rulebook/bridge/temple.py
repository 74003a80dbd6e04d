"""Temples, patrons, and the boons that their cards bring."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rulebook.bridge import cards
from rulebook.table import Table


@dataclass(frozen=True)
class Temple:
    """A branch of the temple. `boon` is the GM's text for its minor boon."""

    name: str
    suit: str
    boon: str = ""


TEMPLES = {
    "gods": Temple("Gods", "C"),
    "titans": Temple("Titans", "H"),
    "exo": Temple("Exo", "S"),
}


@dataclass(frozen=True)
class Patron:
    """A deity whom a character follows. `boon` is the GM's text for its major boon."""

    card: str
    title: str
    boon: str = ""


@dataclass(frozen=True)
class Faith:
    """A character's temple and patron, as their campaign describes them."""

    temple: Temple
    patron: Patron | None = None


@dataclass(frozen=True)
class Boon:
    card: str
    kind: Literal["minor", "major"]
    source: str
    text: str = ""


def boons(table: Table, faith: Faith, face_up: Iterable[str]) -> tuple[Boon, ...]:
    """Announces at most one boon for each card."""
    found = tuple(filter(None, (_boon(faith, card) for card in face_up)))
    for boon in found:
        line = f"{cards.shown(boon.card)} brings a {boon.kind} boon ({boon.source})"
        table.say(f"{line}: {boon.text}" if boon.text else f"{line}.", "bridge#temple")
    return found


def _boon(faith: Faith, card: str) -> Boon | None:
    if faith.patron and card == faith.patron.card:
        return Boon(card, "major", faith.patron.title, faith.patron.boon)
    if cards.suit(card) == faith.temple.suit:
        return Boon(card, "minor", faith.temple.name, faith.temple.boon)
    return None
