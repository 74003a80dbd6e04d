"""What is given to open, change and resolve a downtime."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.web.schemas import Body, Id
from characters.engine.action import ActionBody
from gamenight.downtime.steps import DowntimeSteps
from rulebook.cosmos.units import DAYS_IN_YEAR

MOST_DAYS = DAYS_IN_YEAR
MOST_CHARACTERS = 50
MOST_DOWNTIMES = 1_000


class OpenDowntime(Body):
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] = 45
    characters: Annotated[list[Id], Field(max_length=MOST_CHARACTERS)] | None = Field(
        None, description="Left out, every player’s character."
    )


class ResolveDowntime(ActionBody):
    """`rolls` are used in the order of the characters, and then of their steps. The server rolls the rest."""

    by_hand: Literal[False] = False
    overrule: Literal[""] = ""


class LineUp(Body):
    steps: DowntimeSteps = Field(default_factory=list)
