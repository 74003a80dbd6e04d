"""The rulings of the Bridge Hack that a GM can change."""

from dataclasses import dataclass

from rulebook.options import option


@dataclass(frozen=True)
class Options:
    bridge_ace: str = option(
        "low",
        "Aces",
        "A low ace is the best card to turn up and the worst attribute to have; a high ace is the reverse.",
        choices={"low": "Low, counting 1", "high": "High, counting 14"},
    )
    bridge_open_discard: bool = option(
        False,
        "Open discard piles",
        "Players see which cards each pile holds, and odds for those cards, as the GM does.",
    )
    bridge_spoken_rulings: bool = option(
        False,
        "Spoken rulings",
        "The GM says aloud how many successes a spell needs, and the player enters it without waiting.",
    )
    bridge_recover: str = option(
        "after-discard",
        "When a spell returns cards",
        "Decides whether the cards just turned up for a spell can be among those that it returns.",
        choices={
            "after-discard": "After its own cards are discarded",
            "before-discard": "Before its own cards are discarded",
        },
    )
    bridge_own_card: str = option(
        "misses",
        "The INT card in a spell",
        "Decides whether turning up the caster’s very INT card counts towards a spell.",
        choices={"misses": "Is no success", "succeeds": "Is a success"},
    )
