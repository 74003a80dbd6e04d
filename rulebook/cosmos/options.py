"""The places where Cosmos is silent or odd, and the GM chooses for the campaign."""

from dataclasses import dataclass

from rulebook import limits, words
from rulebook.cosmos.units import DAYS_IN_YEAR
from rulebook.options import option


@dataclass(frozen=True)
class Options:
    cosmos_starting_magic: int = option(
        1,
        "Starting MAGIC",
        "The highest MAGIC that a player may give a new character.",
        span=(0, limits.AMOUNT),
    )
    cosmos_cast_target: int = option(
        10, "Casting target", "What a casting roll must reach. A calm cast needs one less.", span=(2, 30)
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
    cosmos_invent_days: int = option(
        45, "Days to invent a spell", "What each try takes.", span=(1, DAYS_IN_YEAR)
    )
    cosmos_school_days: int = option(
        20, "Days to learn a spell in a school", "What each try takes.", span=(1, DAYS_IN_YEAR)
    )
    cosmos_training_days: int = option(
        45, "Days to train FOR", "What each try takes.", span=(1, DAYS_IN_YEAR)
    )
    cosmos_healing_per_day: int = option(
        1,
        "Healing for each day of rest",
        "In points of STR, DEX or END. At 0, rest heals nothing.",
        span=(0, 100),
    )

    @property
    def calm_target(self) -> int:
        return self.cosmos_cast_target - 1

    def study_days(self, method: str) -> int:
        """Returns the days that one try at a spell takes. One that is already known takes none."""
        return {"school": self.cosmos_school_days, "invention": self.cosmos_invent_days}.get(method, 0)

    @property
    def in_words(self) -> dict[str, str]:
        """The numbers that take a unit, for the reference and the panels."""
        return {
            "school": words.count(self.cosmos_school_days, "day"),
            "invention": words.count(self.cosmos_invent_days, "day"),
            "training": words.count(self.cosmos_training_days, "day"),
            "healing": words.count(self.cosmos_healing_per_day, "point"),
        }
