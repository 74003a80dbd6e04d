"""The places where Cosmos is silent or odd, and the GM chooses for the campaign."""

from dataclasses import dataclass

from rulebook import limits
from rulebook.options import option


@dataclass(frozen=True)
class Options:
    cosmos_starting_magic: int = option(
        1,
        "Starting MAGIC",
        "The highest MAGIC that a player may give a new character.",
        span=(0, limits.AMOUNT),
    )
    cosmos_level_dm: str = option(
        "above-first",
        "Spell level modifier",
        "How much a spell’s level takes off the casting roll.",
        choices={
            "above-first": "−1 for each level above the first",
            "full": "−1 for each level",
            "none": "nothing",
        },
    )
    cosmos_timing: str = option(
        "at-once",
        "Spell wounds in a fight",
        "Landing together lets two mediums fell each other.",
        choices={"at-once": "land at once", "end-of-round": "land together as the round ends"},
    )
    cosmos_training: str = option(
        "roll-low",
        "Raising FOR",
        "Rolling low makes a high FOR easier to raise; rolling high makes it harder.",
        choices={
            "roll-low": "roll FOR + 1 + bonuses or less",
            "roll-high": "roll FOR + 1 or more, with bonuses",
        },
    )
