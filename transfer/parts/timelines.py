"""The time lines in a campaign's file. A character's own file leaves their place in time behind."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from campaign.web.schemas import Body, Name
from characters.engine import timelines
from characters.engine.shared_stores import PEOPLE
from characters.engine.timelines import TIMELINES
from characters.engine.world import World
from characters.models import Character
from rulebook.cosmos.timelines import MOST_LINES, PRIME, Line, Timelines
from transfer.features import StoreFiles
from transfer.games import FAR
from transfer.part import Known
from transfer.reading import Damaged, at
from transfer.states import require_distinct

Seconds = Annotated[int, Field(ge=-FAR, le=FAR)]


class LinePart(Body):
    name: Name
    starts: Seconds | None
    ends: Seconds | None


class TimelineFiles(StoreFiles[Timelines]):
    name = "timelines"
    store = TIMELINES

    def keys(self, world: World) -> Iterable[str]:
        return [TIMELINES.kind] if world.campaign.timelines else []

    def check_state(self, key: str, state: Timelines, known: Known) -> None:
        if key != TIMELINES.kind or len(state.lines) > MOST_LINES or (state.travellers and not state.lines):
            raise Damaged(f"A campaign has one set of 1 to {MOST_LINES} time lines.")
        ids = [line.id for line in state.lines]
        require_distinct(ids, "id", "lines")
        for place, line in enumerate(state.lines):
            with at("lines", place):
                _check_line(line, ids[:place], ids, known)
        require_distinct((each.character for each in state.travellers), "character", "travellers")
        for place, traveller in enumerate(state.travellers):
            known.require(PEOPLE.kind, traveller.character, "travellers", place, "character")
            if traveller.place.line not in ids or abs(traveller.place.seconds) > FAR:
                raise Damaged("There is no such line or time.", "travellers", place, "place")

    def staying(self, world: World, character: Character) -> Iterator[str]:
        if timelines.whereabouts(world.member, character):
            yield "a place in time"


def _check_line(line: Line, earlier: list[int], ids: list[int], known: Known) -> None:
    LinePart.model_validate(line, from_attributes=True)
    if not earlier:
        if line != Line(PRIME, line.name, secret=line.secret):
            raise Damaged("The first line is the prime one, which neither starts nor ends.")
        return
    if not PRIME < line.id <= PRIME + known.serial:
        raise Damaged("An id is at most one more than the campaign’s serial.", "id")
    if line.parent not in earlier or line.starts is None:
        raise Damaged("A line branches from an earlier one, at some time.", "parent")
    if (line.joins, line.ends) != (None, None) and (
        line.joins not in ids or line.joins == line.id or line.ends is None
    ):
        raise Damaged("A line joins another one, at some time.", "joins")


FILES = TimelineFiles()
