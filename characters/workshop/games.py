"""What the workshop needs from a game. One that takes part has a `WORKSHOP` in `characters.<system>.workshop`.

Its template `characters/<system>/_figures.html` draws `figures`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from campaign import plugins
from campaign.errors import or_404
from campaign.web.schemas import Body, Id
from characters.engine.action import Rolls
from characters.engine.world import World
from characters.models import Character
from rulebook.appraisal import Verdict
from rulebook.parts.outlook import Outlook
from rulebook.table import Table


class TrialBody(Body):
    """What a practice cast takes in any game."""

    character: Id | None = Field(None, description="The caster. Without one, a stand-in casts it.")
    rolls: Rolls = Field(default_factory=dict, description="Dice to use, by the name of the roll.")


class Workshop(ABC):
    """Each `spell` is as the game's rules take it, and each `caster` has a sheet that the member may read."""

    trial_body: type[TrialBody]

    @abstractmethod
    def distance(self, spell: Any, other: Any) -> float:
        """Returns how unlike two spells are. A difference in one trait counts for about 1."""

    @abstractmethod
    def judge(self, text: Any, spell: Any, likest_first: Sequence[Any]) -> Verdict:
        """Suggests a level and notes what is unusual. The others are the approved spells that the member sees."""

    @abstractmethod
    def compared(self, text: Any) -> dict[str, str]:
        """Returns the few lines by which two spells are set side by side, apart from their parts."""

    @abstractmethod
    def stand_in(self, spell: Any) -> str:
        """Describes who casts the spell when no character is chosen."""

    @abstractmethod
    def figures(self, world: World, spell: Any, caster: Character | None) -> Any:
        """Works out what this caster, or the stand-in, can expect of the spell."""

    @abstractmethod
    def show(self, figures: Any) -> dict[str, Any]:
        """Returns the figures as fields of the API's `Appraisal`."""

    def unused(self, spell: Any) -> Sequence[str]:
        """Returns the fields of `trial_body` that this spell has no use for."""
        return ()

    @abstractmethod
    def practise(self, table: Table, world: World, spell: Any, caster: Character | None, body: Any) -> Any:
        """Casts the spell at a practice target, and returns the result as the game's rules give it."""

    @abstractmethod
    def landed(self, spell: Any, body: Any, result: Any) -> list[Outlook]:
        """Returns what the spell's parts would do after this practice cast: nothing, if it didn't get through."""


def has_workshop(system: str) -> bool:
    return plugins.of_game(system, "workshop") is not None


def workshop_of(system: str) -> Workshop:
    workshop: Workshop = or_404(plugins.of_game(system, "workshop"), "workshop for that game")
    return workshop
