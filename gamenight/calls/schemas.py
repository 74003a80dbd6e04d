"""What making, answering and closing a call take."""

from typing import Annotated, Any

from pydantic import Field

from campaign.web.schemas import Body, Id, Text
from characters.engine.action import Rolls
from gamenight.calls.kinds import ActionName

MOST_CALLED = 100
MOST_OPEN = 10


class NewCall(Body):
    action: ActionName
    body: dict[str, Any] = Field(default_factory=dict, description="What that action’s own route takes.")
    characters: Annotated[list[Id], Field(min_length=1, max_length=MOST_CALLED)] | None = Field(
        None, description="By default, every player’s character who has a sheet for the action’s game."
    )
    secret: bool = Field(False, description="Only GMs know of the call, and a GM makes its rolls.")


class CalledRoll(Body):
    character: Id
    rolls: Rolls = Field(default_factory=dict, description="Real dice or cards, by the name of the roll.")
    by_hand: bool = Field(False, description="You are asked for each die or card in turn.")
    overrule: Text = Field("", title="Overrule, because…", description="The log shows this reason.")


class Closing(Body):
    roll_rest: bool = Field(False, description="First roll for everyone who hasn’t, and can.")
