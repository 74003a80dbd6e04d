"""What the GM gives in order to change the time lines."""

from typing import Annotated

from pydantic import Field

from campaign.web.schemas import Id, Line, Name
from characters.cosmos.schemas import Ids
from characters.engine.action import ActionBody
from rulebook.cosmos.timelines import PRIME

# A single shift can go 2 ** 67 days.
FARTHEST = 10**24
DaysAhead = Annotated[int | float, Field(ge=-FARTHEST, le=FARTHEST, description="Negative for the past.")]


class NameLine(ActionBody):
    timeline: Id
    name: Name


class BranchLine(ActionBody):
    timeline: Id = PRIME
    name: Line = Field("", description="Left empty, it gets a name of its own.")
    days_ahead: DaysAhead | None = Field(None, description="Left out, as soon from now as that line exists.")


class JoinLines(ActionBody):
    timeline: Id
    into: Id = PRIME
    days_ahead: DaysAhead | None = Field(None, description="Left out, as soon from now as both lines exist.")


class MoveInTime(ActionBody):
    characters: Ids = Field(default_factory=list)
    timeline: Id | None = Field(None, description="Left out, each stays on their line.")
    days_ahead: DaysAhead | None = Field(None, description="Left out, each stays in their time.")
