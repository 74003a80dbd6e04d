"""Time in a fight: one cast to a round, and the rounds spent readying.

`now` is the clock's count of rounds.
"""

from collections.abc import Iterator
from dataclasses import replace

from rulebook import words
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Sheet
from rulebook.refusal import Refusal


def objections(who: Character, now: int) -> Iterator[Refusal]:
    """Yields why a medium can neither cast nor ready a spell in this round."""
    left = who.sheet.busy_until - now
    if left == 1:
        yield Refusal(
            "round-spent", f"{who.name} has spent this round on casting or readying. Wait for the next."
        )
    elif left > 1:
        rounds = words.count(left - 1, "more round")
        yield Refusal("round-spent", f"{who.name} is readying spells, for this round and {rounds}.")


def spend(sheet: Sheet, now: int, rounds: int = 1) -> Sheet:
    """Spends this many rounds, of which the present one is the first."""
    return replace(sheet, busy_until=max(sheet.busy_until, now + rounds))
