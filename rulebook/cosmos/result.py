"""What a cast reports. It holds none of a target's numbers, which may be secret."""

from dataclasses import dataclass
from typing import Literal

from rulebook.cosmos.elements import Made
from rulebook.cosmos.outcome import Outcome
from rulebook.cosmos.spell import Detail


@dataclass(frozen=True)
class Explosion:
    damage: int
    radius_m: int


@dataclass(frozen=True)
class Cast:
    """A cast's result. `overcame` says whether a working spell reached its aim, and is None without one.

    `damage` is what the spell dealt, and `backfire` what the form's fumble did to the caster. `form_result`
    says whether the form's clean, critical or fumble result applied, and `form_words` are the form's own for it.

    `restored` is how much of the `healing` was needed, where that is known. `broken` holds the ids of the
    shields that it destroyed on its way, and `felled` is what it left someone: "unconscious" or "dead".
    """

    outcome: Outcome
    works: bool
    margin: int
    points: int
    range_m: int | float
    power: int
    rounds: int | None
    form_result: bool = False
    overcame: bool | None = None
    damage: int = 0
    healing: int = 0
    rolled: int | None = None
    strength: int | None = None
    effect: int | None = None
    sensed: Detail | Literal["presence"] | None = None
    grams: int | float | None = None
    made: tuple[Made, ...] = ()
    slot: int | None = None
    days: int | float | None = None
    toward: str | None = None
    kilograms: int | None = None
    timeline_split: bool = False
    erased: bool = False
    explosions: tuple[Explosion, ...] = ()
    backfire: int = 0
    locked: int = 0
    unconscious: int = 0
    restored: int | None = None
    broken: tuple[int, ...] = ()
    dispelled: bool = False
    felled: str = ""
    form_words: str = ""
    arrived: int = 0
    """The power that got through to what it was aimed at."""
    put_off: bool = False
    """Whether its damage lands only as the round ends."""
    resisted: bool = False
    """Whether it was the target's FOR that stopped it."""
    aim_gone: bool = False
    """Whether the shield or spell that it met had gone by the time that the cast was answered."""
    color: str = ""
    """The colour that it flashed."""
