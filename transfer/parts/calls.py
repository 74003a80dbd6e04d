"""Calls for a roll in a campaign's file. Their rolls are in its log."""

from campaign.errors import BadInput
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from gamenight.calls.kinds import KINDS
from gamenight.calls.schemas import MOST_CALLED
from gamenight.calls.store import CALLS, CallState
from spells.staging import Rows
from transfer.features import RowFiles
from transfer.part import LARGE, Known
from transfer.reading import Damaged
from transfer.states import require_distinct


class CallFiles(RowFiles[CallState]):
    name = "calls"
    store = CALLS

    def restore(self, world: World, body: Rows) -> None:
        super().restore(world, body)
        CALLS.note_if_open(world.campaign)

    def check_state(self, key: str, state: CallState, known: Known) -> None:
        try:
            KINDS[state.action].read(state.body)
        except BadInput as fault:
            raise Damaged(fault.message, "body") from None
        if not 1 <= len(state.characters) <= MOST_CALLED:
            raise Damaged(f"A call is for 1 to {MOST_CALLED} characters.", "characters")
        require_distinct(state.characters, "key", "characters")
        for place, character in enumerate(state.characters):
            known.require(PEOPLE.kind, character, "characters", place)
        if not set(state.concealed) <= set(state.characters):
            raise Damaged("Only those who are called on can be concealed.", "concealed")
        if not 0 <= state.version <= LARGE:
            raise Damaged("The version is out of range.", "version")


FILES = CallFiles()
