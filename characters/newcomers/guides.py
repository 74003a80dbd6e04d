"""What a game gives a newcomer. A game that helps them has one `GUIDE` in `characters.<system>.guide`.

A ready-made character and the guided steps both come down to `choices`, from which the game builds a sheet by
its own rules and within a player's starting limits. `choices["spells"]` holds catalogue entries.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from campaign import plugins
from characters.engine import journal
from characters.engine.world import World
from characters.newcomers.steps import Choices, Step
from rulebook.table import Table
from spells.kinds import SpellText

S = TypeVar("S")


@dataclass(frozen=True)
class Recipe:
    """One of our ready-made characters. The first of its `spells` needs no target."""

    key: str
    name: str
    description: str
    spells: tuple[str, ...]
    choices: Choices = field(default_factory=dict)
    gear: str = ""


class Guide(ABC, Generic[S]):
    pitch: str
    """A sentence on how magic works in the game."""
    recipes: Sequence[Recipe]
    steps: Sequence[type[Step]]

    @abstractmethod
    def build(self, table: Table, options: Any, choices: Choices) -> S:
        """Returns the sheet for these choices, any of which may be missing yet. Refuses what is illegal."""

    def tally(self, options: Any, sheet: S, choices: Choices) -> str:
        """Returns what is left to spend, or "" if the game has nothing to spend."""
        return ""

    def own_spells(self, world: World) -> Mapping[str, SpellText]:
        """Returns, by name, the spells that a ready-made character adds if the catalogue lacks them."""
        return {}

    def try_out(self, options: Any, choices: Choices) -> S:
        """Builds a sheet that is only looked at."""
        return self.build(Table(journal.CHANCE), options, choices)


def all_guides() -> dict[str, Guide[Any]]:
    return plugins.of_games("guide")


def guides_of(world: World) -> dict[str, Guide[Any]]:
    return {name: guide for name, guide in all_guides().items() if name in world.campaign.games}
