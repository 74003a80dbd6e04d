"""The exact chance of finishing each step of a downtime.

It carries every way that things could stand from one step to the next, and explores each try with the rule that
makes it. Ways that the remaining steps can't tell apart are merged, which keeps them few.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulebook.cosmos import awakening, checks, learning, schedule, skill_study, training
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.schedule import KINDS, Calendar, Task
from rulebook.cosmos.sheet import Sheet, levels
from rulebook.cosmos.spell import Book
from rulebook.odds import explore
from rulebook.refusal import Refusal
from rulebook.table import Table

# Counting stops after this many tries, which take about a second.
MOST_TRIES = 200_000
# With this many failures at a spell, only a natural 2 fails again.
MOST_FAILURES = 7

State = tuple[Calendar, int, int]
"""The calendar, and the numbers of two sheets: as study has left the spells, and as other steps have left the rest."""


@dataclass(frozen=True)
class Prospect:
    """How a step could go. `chance` is that it runs and works, or None if there are too many ways to count.

    It runs at some time between the days `earliest` and `latest`, counted from 0. It most likely starts on `start`,
    and `tries` has the chance of each try that fits from there. `refusal` says why it may be passed over.
    """

    chance: Fraction | None = Fraction(0)
    earliest: int = 0
    latest: int = 0
    start: int = 0
    tries: tuple[Fraction, ...] = ()
    refusal: str = ""


@dataclass(frozen=True)
class Outcome:
    sheet: int
    works: bool
    days: int
    chance: Fraction


class Sheets:
    """Numbers sheets. Those with the same `view` share a number, and the first stands for them all."""

    def __init__(self, view: Callable[[Sheet], Hashable]) -> None:
        self.view = view
        self.all: list[Sheet] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, sheet: Sheet) -> int:
        number = self._numbers.setdefault(self.view(sheet), len(self.all))
        if number == len(self.all):
            self.all.append(sheet)
        return number


def prospects(
    options: Options, who: Character, book: Book, tasks: Sequence[Task], first_day: int, days: int
) -> list[Prospect]:
    """Returns each task's prospect, for a character who is awake from `first_day` in a downtime of `days`."""
    count = _Count(options, who, book, first_day, days, 6 ** _most_dice(who.sheet, tasks, days))
    return [count.step(tasks[place:]) for place in range(len(tasks))]


class _Count:
    """The ways that things could stand. Each has a whole number of `all_ways`, since fractions are slow to add."""

    def __init__(
        self, options: Options, who: Character, book: Book, first_day: int, days: int, all_ways: int
    ) -> None:
        self.options, self.who, self.book, self.days, self.all_ways = options, who, book, days, all_ways
        self.spells = self.rest = Sheets(lambda sheet: None)
        only = self.rest.number(who.sheet)
        self.ways: dict[State, int] = {(schedule.free_from(first_day), only, only): all_ways}
        self.tries_counted = 0
        self._outcomes: dict[int, list[Outcome]] = {}
        self._refusal = ""

    def step(self, remaining: Sequence[Task]) -> Prospect:
        """Takes the first of the remaining tasks, a try at a time and in the order of the days."""
        self._merge(remaining)
        self._outcomes, self._refusal = {}, ""
        task, is_study = remaining[0], remaining[0].kind == "study"
        due: defaultdict[int, Counter[tuple[State, int | None]]] = defaultdict(Counter)
        after: Counter[State] = Counter()
        starts: Counter[tuple[int, int]] = Counter()
        for state, ways in self.ways.items():
            day, sheet = schedule.start(state[0], task.kind), state[1] if is_study else state[2]
            if self._try(task, sheet) and day + task.days <= self.days:
                due[day][state, task.tries] += ways
                starts[day, sheet] += ways
            else:
                after[state] += ways
        working = latest = 0
        while due:
            day = min(due)
            self.tries_counted += len(due[day])
            if self.tries_counted > MOST_TRIES:
                return Prospect(chance=None)
            for ((calendar, spells, rest), tries), ways in due.pop(day).items():
                for outcome in self._try(task, spells if is_study else rest):
                    end = day + outcome.days
                    share = ways * outcome.chance.numerator // outcome.chance.denominator
                    then = schedule.booked(calendar, task.kind, end)
                    state = (then, outcome.sheet, rest) if is_study else (then, spells, outcome.sheet)
                    if outcome.works:
                        working += share
                    if outcome.works or tries == 1 or end + task.days > self.days:
                        after[state] += share
                        latest = max(latest, end)
                    else:
                        due[end][state, tries and tries - 1] += share
        self.ways = after
        if not starts:
            lacks_only_days = any(self._outcomes.values())
            return Prospect(refusal="" if lacks_only_days else self._refusal)
        [((start, sheet), _)] = starts.most_common(1)
        chance, earliest = Fraction(working, self.all_ways), min(day for day, _ in starts)
        return Prospect(chance, earliest, latest, start, self._each_try(task, sheet, start), self._refusal)

    def _merge(self, remaining: Sequence[Task]) -> None:
        """Merges the ways that these tasks can't tell apart."""
        spells, rest = Sheets(_spells_view(self.book, remaining)), Sheets(_rest_view(remaining))
        new_spells = [spells.number(sheet) for sheet in self.spells.all]
        new_rest = [rest.number(sheet) for sheet in self.rest.all]
        shortest = [min((each.days for each in remaining if each.kind == kind), default=0) for kind in KINDS]
        calendars = {
            calendar: tuple(
                day if length and day + length <= self.days else self.days
                for day, length in zip(calendar, shortest, strict=True)
            )
            for calendar in {state[0] for state in self.ways}
        }
        merged: Counter[State] = Counter()
        for (calendar, old_spells, old_rest), ways in self.ways.items():
            merged[calendars[calendar], new_spells[old_spells], new_rest[old_rest]] += ways
        self.spells, self.rest, self.ways = spells, rest, merged

    def _try(self, task: Task, number: int) -> list[Outcome]:
        """Returns the outcomes of one try by the sheet with this number, or none if the rules refuse it."""
        if number not in self._outcomes:
            sheets = self.spells if task.kind == "study" else self.rest
            who = self.who.having(sheets.all[number])

            def once(table: Table) -> tuple[int, bool, int]:
                sheet, result = _attempt(table, self.options, who, self.book, task)
                return sheets.number(sheet), result.works, result.days

            try:
                self._outcomes[number] = [Outcome(*each, chance) for each, chance in explore(once).items()]
            except Refusal as refusal:
                self._outcomes[number], self._refusal = [], refusal.reported().message
        return self._outcomes[number]

    def _each_try(self, task: Task, sheet: int, start: int) -> tuple[Fraction, ...]:
        """Returns the chance of each try that fits, supposing that those before it have failed."""
        fitting, chances = (self.days - start) // task.days, []
        for _ in range(min(fitting, task.tries or fitting)):
            failures = [each for each in self._try(task, sheet) if not each.works]
            chances.append(1 - sum((each.chance for each in failures), Fraction(0)))
            if not failures:
                break
            sheet = failures[0].sheet
        return tuple(chances)


def _attempt(table: Table, options: Options, who: Character, book: Book, task: Task) -> tuple[Sheet, Any]:
    """Makes one try. The days are the downtime's, so they need no grant."""
    if task.spell:
        return learning.study(table, options, who, book, task.spell, by_gm=True)
    if task.kind == "train":
        return training.train(table, options, who, task.instructor, by_gm=True)
    if task.kind == "ritual":
        return awakening.ritual(table, who, task.days, by_gm=True)
    if task.kind == "awaken":
        return awakening.awaken(table, who, by_gm=True)
    return skill_study.study(table, who, of_magic=task.kind == "magic", by_gm=True)


def _spells_view(book: Book, tasks: Sequence[Task]) -> Callable[[Sheet], Hashable]:
    """Returns what finds all that these tasks' studies depend on: their own records, and the room that is left."""
    wanted = {task.spell.key for task in tasks if task.spell}
    new_levels = levels(tuple(wanted), book)

    def view(sheet: Sheet) -> Hashable:
        studies = tuple(each for each in sheet.studying if each.spell in wanted)
        if not studies:
            return None
        failures = tuple((each.spell, min(each.failures, MOST_FAILURES)) for each in studies)
        known = levels(sheet.known, book)
        if known + new_levels <= sheet.known_limit:
            return failures
        return failures, known, tuple(key in sheet.known for each in studies for key in each.forget)

    return view


def _rest_view(tasks: Sequence[Task]) -> Callable[[Sheet], Hashable]:
    """Returns what finds all that the other tasks depend on."""
    kinds = {task.kind for task in tasks}

    def view(sheet: Sheet) -> Hashable:
        return (
            sheet.magic if kinds & {"ritual", "awaken", "magic"} else None,
            sheet.for_max if kinds & {"ritual", "awaken", "train"} else None,
            (training.failures(sheet), sheet.uses) if "train" in kinds else None,
        )

    return view


def _most_dice(sheet: Sheet, tasks: Sequence[Task], days: int) -> int:
    """Returns the most dice that could decide these tasks. Every chance is a whole number over 6 to that power."""
    save, most = checks.SAVE_DICE.count, Counter[str]()
    for task in tasks:
        tries = days // task.days
        dice = {
            "ritual": save * days,
            "awaken": save * awakening.SAVES_IN_A_ROW * days,
            "study": 2 * tries,
            "train": (2 + sheet.species.count) * tries,
        }
        most[task.kind] = max(most[task.kind], dice.get(task.kind, 0))
    return most.total()
