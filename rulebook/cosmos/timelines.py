"""Time lines, and who is where on them. Times are whole seconds, which every slot's distance is."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rulebook import words
from rulebook.cosmos import units
from rulebook.names import identity
from rulebook.refusal import Refusal

RULE = "cosmos#time-lines"
PRIME = 1
MOST_LINES = 100
DAY = units.DAY * units.SECONDS_IN_ROUND
YEAR = units.DAYS_IN_YEAR * DAY
NAMES = ("Ashen", "Amber", "Jade", "Crimson", "Azure", "Violet", "Golden", "Umber", "Rose", "Teal")


@dataclass(frozen=True)
class Line:
    """It branches from its `parent` at `starts`, and runs into `joins` at `ends`, both by the campaign's clock.

    A `secret` line is one that nobody has been on in the open.
    """

    id: int
    name: str
    parent: int | None = None
    starts: int | None = None
    joins: int | None = None
    ends: int | None = None
    secret: bool = False

    @property
    def title(self) -> str:
        """Its name for a sentence, such as "the Ashen line"."""
        said = self.name.lower().split()
        if said == ["prime"]:
            return "the prime line"
        if said[0] == "the":
            return f"t{self.name[1:]}"
        return f"the {self.name}" if said[-1] in ("line", "timeline") else f"the {self.name} line"


@dataclass(frozen=True)
class Place:
    """A line, and how far ahead of the campaign's clock. The past is negative."""

    line: int = PRIME
    seconds: int = 0

    @property
    def days(self) -> int | float:
        return units.plain(Fraction(self.seconds, DAY))


@dataclass(frozen=True)
class Traveller:
    character: str
    place: Place


HOME = Place()
UNTRAVELLED = Line(PRIME, "Prime", secret=True)


@dataclass(frozen=True)
class Timelines:
    """A campaign's lines, from the prime one, and those who aren't at `HOME`. It is empty until the first shift."""

    lines: tuple[Line, ...] = ()
    travellers: tuple[Traveller, ...] = ()

    @property
    def all_lines(self) -> tuple[Line, ...]:
        return self.lines or (UNTRAVELLED,)

    def line(self, line_id: int) -> Line:
        for line in self.all_lines:
            if line.id == line_id:
                return line
        raise Refusal("no-such-line", "There is no such time line.")

    def place_of(self, character: str) -> Place:
        return next((each.place for each in self.travellers if each.character == character), HOME)

    def worded(self, place: Place) -> str:
        """Returns words such as "364 years ahead, on the Ashen line"."""
        return f"{offset(place.seconds)}, on {self.line(place.line).title}"

    def with_line(self, line: Line) -> "Timelines":
        lines = {each.id: each for each in self.all_lines} | {line.id: line}
        return replace(self, lines=tuple(lines.values()))

    def made_known(self, line_id: int) -> "Timelines":
        known = self.with_line(replace(self.line(PRIME), secret=False))
        return known.with_line(replace(known.line(line_id), secret=False))

    def moved(self, character: str, place: Place) -> "Timelines":
        self.line(place.line)
        places = {each.character: each.place for each in self.travellers} | {character: place}
        travellers = tuple(Traveller(key, at) for key, at in places.items() if at != HOME)
        return Timelines(self.all_lines, travellers)

    def as_known(self, seen: Container[str]) -> "Timelines":
        """Returns what a player knows, who can read the sheets of those `seen`. No link leads to a secret line."""
        travellers = tuple(each for each in self.travellers if each.character in seen)
        known = {PRIME, *(each.place.line for each in travellers)}
        known |= {line.id for line in self.lines if not line.secret}
        lines = []
        for line in (each for each in self.lines if each.id in known):
            parent = line.parent
            while parent is not None and parent not in known:
                parent = self.line(parent).parent
            if line.joins not in known:
                line = replace(line, joins=None, ends=None)
            lines.append(replace(line, parent=parent, secret=False))
        has_begun = travellers or not self.line(PRIME).secret
        return Timelines(tuple(lines), travellers) if has_begun else Timelines()


def in_seconds(days: float) -> int:
    return round(units.exact(days) * DAY)


def offset(seconds: int) -> str:
    """Returns "364 years ahead", "8 days back" or "in the present"."""
    if not seconds:
        return "in the present"
    return f"{_rounded(abs(seconds))} {'ahead' if seconds > 0 else 'back'}"


def _rounded(seconds: int) -> str:
    for size, name in (
        (10**18, "quintillion"),
        (10**15, "quadrillion"),
        (10**12, "trillion"),
        (10**9, "billion"),
        (10**6, "million"),
    ):
        if seconds >= size * YEAR:
            return f"{words.figure(round(seconds / (size * YEAR), 2))} {name} years"
    if seconds >= 10 * YEAR:
        return words.count(round(seconds / YEAR), "year")
    for size, unit in ((DAY, "day"), (3600, "hour")):
        if seconds >= size:
            return words.count(units.plain(round(Fraction(seconds, size), 1)), unit)
    return words.count(seconds, "second")


def require_free_name(timelines: Timelines, line: Line) -> None:
    if any(
        identity(each.title) == identity(line.title) for each in timelines.all_lines if each.id != line.id
    ):
        raise Refusal("duplicate-name", f"There is already a line called {line.name}. Choose another name.")


def branched(
    timelines: Timelines, serial: int, at: Place, now: int, name: str = ""
) -> tuple[Timelines, Line]:
    """Starts a secret line at a place. `now` is the campaign's clock, and `serial` gives the line its id."""
    timelines.line(at.line)
    if len(timelines.all_lines) >= MOST_LINES:
        raise Refusal("too-many-lines", f"A campaign has at most {MOST_LINES} time lines.")
    line = Line(
        PRIME + serial, name or _unused_name(timelines, serial), at.line, now + at.seconds, secret=True
    )
    require_free_name(timelines, line)
    return timelines.with_line(line), line


def _unused_name(timelines: Timelines, serial: int) -> str:
    """Starts anywhere among the names, or one that was passed over would tell of a secret line."""
    start = serial % len(NAMES)
    taken = {identity(line.title) for line in timelines.lines}
    names = (
        f"{name} {number}" if number > 1 else name
        for number in range(1, MOST_LINES)
        for name in NAMES[start:] + NAMES[:start]
    )
    return next(name for name in names if identity(Line(0, name).title) not in taken)


def joined(timelines: Timelines, line_id: int, into: int, at: int) -> Timelines:
    """Runs one line into another at a time on the campaign's clock. Whoever was on it is then on the other."""
    line, other = timelines.line(line_id), timelines.line(into)
    if line == other:
        raise Refusal("same-line", "Pick two different lines.")
    if line.id == PRIME:
        raise Refusal("prime-line", f"The prime line goes on. Join {other.title} to it instead.")
    for each in (line, other):
        if each.joins is not None:
            raise Refusal(
                "already-joined", f"{each.name} has already run into {timelines.line(each.joins).title}."
            )
    if any(each.starts is not None and at < each.starts for each in (line, other)):
        raise Refusal("too-early", "Lines can join only once both have branched off. Pick a later time.")
    for traveller in timelines.travellers:
        if traveller.place.line == line_id:
            timelines = timelines.moved(traveller.character, replace(traveller.place, line=into))
    return timelines.with_line(replace(line, joins=into, ends=at))


def shifted(
    timelines: Timelines, characters: Iterable[str], seconds: int, onto: int | None = None
) -> Timelines:
    """Moves each of the characters by the same distance, along their own line or `onto` another."""
    for key in characters:
        place = timelines.place_of(key)
        timelines = timelines.moved(key, Place(onto or place.line, place.seconds + seconds))
    return timelines
