"""The numbers of a spell: all that a cast needs, so that an invented spell plays like a standard one."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulebook import words
from rulebook.cosmos.scores import Skill
from rulebook.dice import Expression, Pool, Term
from rulebook.parts.part import Part

Unit = Literal["mm", "cm", "m", "km"]
Detail = Literal["vague", "rough", "exact"]
Steering = Literal["usual", "choice", "exact"]
MishapKind = Literal["story", "lock-rounds", "lock-days", "backfire", "feed", "wrong-element", "random-slot"]

# A fumble's explosion rolls a die for each level, and the level is a modifier.
HIGHEST_LEVEL = 99
# The color of a spell that every school teaches: it flashes in its caster's.
ANY_COLOR = "Any"
METRES: dict[Unit, Fraction] = {
    "mm": Fraction(1, 1000),
    "cm": Fraction(1, 100),
    "m": Fraction(1),
    "km": Fraction(1000),
}
MISHAPS: dict[MishapKind, str] = {
    "story": "Something for the GM to tell",
    "lock-rounds": "Locked for 1D rounds",
    "lock-days": "Locked for 1D days",
    "backfire": "The caster takes damage",
    "feed": "What it aimed at gains power",
    "wrong-element": "A wrong element appears",
    "random-slot": "The shift goes to a random slot",
}


@dataclass(frozen=True)
class Boon:
    """What a clean or a critical result changes. The default changes nothing.

    The effect's dice are all sixes with `top_dice`; their total is multiplied by `dice_times`, and then gains
    `bonus`, and `bonus_per_power` for each added point of power. A shield's dice are counted before
    `power_times`.
    """

    top_dice: bool = False
    dice_times: int = 1
    bonus: int = 0
    bonus_per_power: int = 0
    range_times: int = 1
    power_times: int = 1
    duration_times: int = 1
    unresisted: bool = False
    detail: Detail = "vague"
    elements: int = 1
    steering: Steering = "usual"


@dataclass(frozen=True)
class Mishap:
    """A row of the form's 1D fumble table.

    `amount` is the dice of a backfire (0 for the spell's own), or the power that is fed.
    """

    low: int
    high: int
    kind: MishapKind = "story"
    amount: int = 0
    text: str = ""

    @property
    def faces(self) -> str:
        return words.faces(self.low, self.high)

    def notation(self, spell: "Spell") -> str:
        """What a backfire rolls."""
        if self.amount:
            return f"{self.amount}D"
        return spell.notation if spell.dice else "1D"


@dataclass(frozen=True)
class Spell:
    """A spell's numbers. Unity buys each `_base`, and each further FOR one `_step`. A step of 0 is fixed.

    `dice` are of damage or healing, or of a shield's strength for each point of power. A point of power
    creates `grams` of an element of the periodic table's row `period`, and twice as much for each row above
    it, or carries `kilograms` through time.
    """

    key: str
    name: str
    level: int = 1
    unity: int = 1
    color: str = ""
    skills: tuple[Skill, ...] = ()
    range_base: float = 0
    range_step: float = 0
    range_unit: Unit = "m"
    radius: bool = False
    power_base: int = 1
    power_step: int = 1
    duration_base: int = 1
    duration_step: int = 0
    permanent: bool = False
    effect: str = "narrative"
    """A key of `effect_kinds.KINDS`."""
    dice: int = 0
    resisted: bool = False
    period: int = 1
    grams: int = 100
    kilograms: int = 100
    clean: Boon = Boon()
    critical: Boon = Boon()
    mishaps: tuple[Mishap, ...] = ()
    expression: str = ""
    """What is rolled for damage, healing or a story, where that is more than `dice` six-sided dice."""
    parts: tuple[Part, ...] = ()

    @property
    def notation(self) -> str:
        return self.expression or f"{self.dice}D"

    def flash(self, casters_color: str) -> str:
        """Returns the colour that it flashes: its own, or else its caster's."""
        return casters_color if self.color in ("", ANY_COLOR) else self.color

    @property
    def roll(self) -> Expression:
        if self.expression:
            return Expression.parse(self.expression)
        return Expression((Term(Pool(self.dice) if self.dice else 0),))

    @property
    def steps(self) -> dict[str, float]:
        """What a further point of FOR adds to range, power and duration."""
        duration = 0 if self.permanent else self.duration_step
        return {"range": self.range_step, "power": self.power_step, "duration": duration}


Book = Mapping[str, Spell]
