"""The time lines as rows from the past to the future. Each row has its words, and its slice of the picture."""

from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from characters.engine.world import World
from characters.models import Character
from rulebook.cosmos import timelines, units
from rulebook.cosmos.timelines import HOME, PRIME, Line, Place, Timelines
from spells import colors

BRANCH, STOP, JOIN = range(3)
LANE_TINTS = ("violet", "amber", "green", "red", "blue", "pink", "brown")


@dataclass(frozen=True)
class Stroke:
    """A path in a row that is 2 high, with a lane for each unit of its width."""

    path: str
    tint: str


@dataclass
class Row:
    """A branching, a place where people are, or a joining. The first and last link `line` to an `other`."""

    seconds: int
    kind: int
    line: Line
    other: Line | None = None
    people: list[Character] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    lane: float = 0

    @property
    def when(self) -> str:
        return timelines.offset(self.seconds) if self.seconds else "Now"

    @property
    def tint(self) -> str:
        return tint(self.line)

    @property
    def what(self) -> str:
        if self.other is None:
            return f"on {self.line.title}"
        return (
            f"{self.line.title} {'branches from' if self.kind == BRANCH else 'runs into'} {self.other.title}"
        )


def tint(line: Line) -> str:
    """Returns the class of a line's colour: the one in its name, or else one of its own."""
    if line.id == PRIME:
        return "tint tint-teal"
    return f"tint tint-{colors.tint_name(line.name) or LANE_TINTS[line.id % len(LANE_TINTS)]}"


def people_by_place(world: World, state: Timelines) -> dict[Place, list[Character]]:
    """Returns the travellers who are in play, and the players' characters who have stayed at home."""
    found: dict[Place, list[Character]] = defaultdict(list)
    found[HOME] = []
    travellers = world.characters.among(each.character for each in state.travellers)
    at_home = {each.key: each for each in world.party() if each.owner_id and world.sees_numbers(each)}
    for key, character in (at_home | travellers).items():
        if not character.archived:
            found[state.place_of(key)].append(character)
    return found


def rows(world: World, state: Timelines) -> list[Row]:
    now = world.campaign.rounds * units.SECONDS_IN_ROUND
    found = [
        Row(place.seconds, STOP, state.line(place.line), people=people)
        for place, people in people_by_place(world, state).items()
    ]
    for line in state.lines:
        if line.parent is not None and line.starts is not None:
            found.append(Row(line.starts - now, BRANCH, line, state.line(line.parent)))
        if line.joins is not None and line.ends is not None:
            found.append(Row(line.ends - now, JOIN, line, state.line(line.joins)))
    found.sort(key=attrgetter("seconds", "kind"))
    for lane, line in enumerate(state.all_lines):
        _draw_lane(found, line, lane + 0.5, state)
    return found


def _draw_lane(found: list[Row], line: Line, x: float, state: Timelines) -> None:
    """Draws a line down through every row that it reaches, and across to those that it leaves and joins."""
    touched = [place for place, row in enumerate(found) if line in (row.line, row.other)]
    first = -1 if line.id == PRIME else touched[0]
    last = touched[-1] if line.joins else len(found)
    for place, row in enumerate(found):
        parts = []
        if first < place <= last and not (place == last and row.kind == JOIN and row.line == line):
            parts.append(f"M{x} 0V1")
        if first <= place < last and not (place == first and row.kind == BRANCH and row.line == line):
            parts.append(f"M{x} 1V2")
        if row.line == line:
            row.lane = x if row.other is None else state.all_lines.index(row.other) + 0.5
            if row.other:
                parts.append(f"M{row.lane} 1Q{x} 1 {x} {2 if row.kind == BRANCH else 0}")
        if parts:
            row.strokes.append(Stroke("".join(parts), tint(line)))
