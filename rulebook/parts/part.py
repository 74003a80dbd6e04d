"""A part's numbers, and what every kind of part has in common. The kinds are listed in `kinds`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from rulebook.dice import Expression, Term
from rulebook.parts.guide import Rating

MOST_PARTS = 8
On = Literal["target", "caster"]


@dataclass(frozen=True)
class Part:
    """One thing that a spell does. Its kind's `fields` say which of the other fields it uses."""

    kind: str
    on: On = "target"
    scales: bool = False
    dice: int | str = 0
    repeats: bool = False
    stat: str = ""
    by: int = 0
    name: str = ""
    helpless: bool = False
    amount: int = 0
    times: int = 1
    """How many times its dice count. A cast sets it, if the part scales."""
    number: int = 0
    """Its place among the spell's parts, from 1, which names its roll. A cast sets it."""

    @property
    def roll(self) -> Expression:
        return _expression(self.dice, self.times)


@lru_cache(maxsize=1_024)
def _expression(dice: int | str, times: int) -> Expression:
    if isinstance(dice, int):
        return Expression((Term(dice * times),))
    return Expression.parse(dice).repeated(times)


@dataclass
class Tally:
    """What parts do to someone, added up."""

    damage: int = 0
    healing: int = 0
    cures: list[str] = field(default_factory=list)


class PartKind(ABC):
    """One kind of part. A subclass needs `label`, `sentence`, `fields`, `words` and `level`."""

    label: str
    """What the editor offers, under "Add something that it does"."""
    sentence: str
    """The part as the editor shows it, with a blank for each field that isn't a tick."""
    fields: tuple[str, ...]
    can_scale = True
    phrases: tuple[str, ...] = ()
    """Other ways to type it in a spell list, with blanks as in `sentence`."""

    @abstractmethod
    def words(self, part: Part) -> str:
        """Returns what the part does, such as "Raises DEX by 3"."""

    @abstractmethod
    def level(self, part: Part) -> Rating:
        """Returns the Cosmos level that suits the part, before it counts for repeating."""

    def read(self, blank: str, text: str) -> dict[str, Any] | None:
        """Returns the fields that a typed blank gives, if this kind has its own way to read it."""
        return None

    def lasts(self, part: Part) -> bool:
        """Whether it works for as long as its spell does, so that an instant spell can't have it."""
        return False

    def acts_once(self, part: Part) -> bool:
        """Whether it is over as soon as it has landed."""
        return False

    def is_harmful(self, part: Part) -> bool:
        return False

    def act(self, part: Part, tally: Tally, amount: int) -> None:  # noqa: B027
        """Adds what it does on landing, or at each repeat. `amount` is what its dice rolled."""
