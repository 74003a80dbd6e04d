"""Game nights in a campaign's file."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from characters.engine.world import World
from gamenight.nights.schemas import MOST_NIGHTS, NightBody
from gamenight.nights.store import NIGHTS, NightState
from spells.staging import Rows
from transfer.features import RowFiles
from transfer.formats import Count, Moment
from transfer.part import Known
from transfer.reading import Damaged

Seq = Annotated[int, Field(ge=1, le=10**15)]


class NightPart(NightBody):
    number: Annotated[int, Field(ge=1, le=MOST_NIGHTS)]
    started: Moment
    ended: Moment | None
    first_seq: Seq
    last_seq: Seq | None
    drafted: bool
    version: Count


class NightFiles(RowFiles[NightState]):
    name = "nights"
    store = NIGHTS
    row_body = NightPart

    def keys(self, world: World) -> Iterable[str]:
        return NIGHTS.rows(world.campaign.pk).order_by("number").values_list("key", flat=True)

    def check(self, body: Any, known: Known) -> None:
        nights = sorted((night.number, night.ended is None) for _, _, night in self.states(body))
        if [number for number, _ in nights] != list(range(1, len(nights) + 1)):
            raise Damaged("Nights are numbered from 1, with no gap.", "states")
        if any(is_going for _, is_going in nights[:-1]):
            raise Damaged("Only the last night can still be going.", "states")

    def restore(self, world: World, body: Rows) -> None:
        """Writes the latest night through its store as well, which tells the campaign of it."""
        super().restore(world, body)
        for key in list(self.keys(world))[-1:]:
            latest = world.state(NIGHTS, key)
            NIGHTS.write(world, key, latest, latest)

    def check_state(self, key: str, state: NightState, known: Known) -> None:
        super().check_state(key, state, known)
        if (state.ended is None) != (state.last_seq is None):
            raise Damaged("A night has a last seq once it has ended, and only then.", "last_seq")


FILES = NightFiles()
