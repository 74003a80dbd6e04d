"""A call as undoable state."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Campaign
from characters.engine.row_store import RowStore
from characters.engine.stores import LogLine
from characters.engine.world import World
from gamenight.calls.kinds import ActionName
from gamenight.calls.models import Call


@dataclass(frozen=True)
class CallState:
    action: ActionName
    body: dict[str, Any]
    characters: list[str]
    concealed: list[str]
    secret: bool
    closed: bool = False
    version: int = 0


class CallStore(RowStore[CallState]):
    kind = "call"
    state = CallState
    model = Call
    gm_undoes = True

    def write(self, world: World, key: str, before: CallState | None, after: CallState | None) -> None:
        super().write(world, key, before, after)
        self.note_if_open(world.campaign)

    def note_if_open(self, campaign: Campaign) -> None:
        """Stores whether any call is open, so that a page needs no query to learn that none is."""
        campaign.calling = self.rows(campaign.pk).filter(closed=False).exists()
        campaign.save(update_fields=["calling"])

    def preview(self, world: World, now: CallState | None, then: CallState | None) -> list[LogLine]:
        return [LogLine("A call for a roll is " + ("open again" if then else "taken back"))]


CALLS = CallStore()
