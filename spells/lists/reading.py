"""Reading a list's rows as the fields of spells, with a fault for each cell that is wrong or ambiguous."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from rulebook import limits, words
from rulebook.refusal import Refusal
from spells.lists import cells
from spells.lists.formats import Flag, Number, Words
from spells.lists.grid import Cell, Row, Unreadable
from spells.lists.headings import Heading, Table
from spells.lists.layout import NAME, Column, Layout

MOST_FAULTS = 100
LONGEST_CELL = 3 * limits.TEXT
_SECTION = re.compile(r"(#.*|.*:|.*\bspells|(level|tier) ?\d+|\d+(st|nd|rd|th)?[ -]level)", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum):?", re.IGNORECASE)


@dataclass(frozen=True)
class Remark:
    """A fault, or the reason why a row is skipped."""

    row: int
    text: str
    column: str = ""

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (f"Row {self.row:,}", self.column)))

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


@dataclass(frozen=True)
class Line:
    """One spell's row. `blank` has the fields whose cells are there but empty."""

    row: int
    values: dict[str, Any]
    blank: set[str]


@dataclass
class Reading:
    table: Table
    layout: Layout
    lines: list[Line] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def where(self, name: str) -> str:
        """The column that holds a field."""
        return next((str(each) for each in self.table.headings if each.field == name), name)


def read(table: Table, layout: Layout) -> Reading:
    reader = _Reader(table, layout)
    if NAME in reader.fields:
        reader.read_rows()
    else:
        advice = "No column holds the spells’ names. Head one “name”, or match one to it."
        reader.found.faults.append(Remark(max(table.header.number, 1), advice))
    return reader.found


class _Reader:
    def __init__(self, table: Table, layout: Layout) -> None:
        self.table, self.layout = table, layout
        self.used = [(each, layout.columns[each.field]) for each in table.headings if each.field]
        self.fields = {column.name for _, column in self.used}
        self.found = Reading(table, layout, warnings=[*table.warnings, *self._column_warnings()])
        self.has_details = any(len(row.cells) > 1 for row in table.rows) and len(self.fields) > 1
        self.last_full = max((row.number for row in table.rows if len(row.cells) > 1), default=0)
        self.foot = self._foot()
        self.known: dict[tuple[str, Cell], dict[str, Any]] = {}

    def read_rows(self) -> None:
        found = self.found
        found.skipped += [self._skip(row, "is above the headings") for row in self.table.above]
        last_used = max(heading.position for heading, _ in self.used)
        short = []
        for row in self.table.rows:
            if len(found.faults) >= MOST_FAULTS:
                break
            if why := self._no_spell(row):
                found.skipped.append(self._skip(row, why))
            elif line := self._line(row):
                found.lines.append(line)
                if row.width is not None and row.width <= last_used:
                    short.append(row.number)
        self._warn(short, "fewer cells than there are headings. The missing fields are left alone.")
        bare = [line.row for line in found.lines if self.has_details and not _says_more(line.values)]
        self._warn(bare, "only a name, so the usual values apply. Check that it is a spell.")
        self._untick_blanks()

    def _column_warnings(self) -> Iterator[str]:
        if left_out := [str(each) for each in self.table.headings if not each.field and each.sample]:
            yield f"Left out, as no field is matched to it: {words.listed(left_out)}."
        for heading, column in self.used:
            caution = column.habits.caution(self.fields) if column.habits.caution else ""
            if heading.sample and caution:
                yield f"In {heading}: {caution}"

    def _foot(self) -> float:
        """Returns the row where notes begin: lone cells under the list, after an empty row."""
        rows = {row.number for row in self.table.rows}
        return min((row for row in rows if row > self.last_full and row - 1 not in rows), default=inf)

    def _no_spell(self, row: Row) -> str:
        header = self.table.header
        filled = [(each, column) for each, column in self.used if each.position in row.cells]
        if not filled:
            return "has nothing in the columns that are imported"
        if len(header.cells) > 1 and row.cells == header.cells:
            return "repeats the headings"
        units = (_is_unit(row.cells[heading.position], column) for heading, column in filled)
        if row is self.table.rows[0] and all(units):
            return "gives the columns’ units"
        first = str(next(iter(row.cells.values())))[:200].strip()
        is_short = (row.width or 0) < (header.width or 0)
        if self.has_details and len(row.cells) == 1:
            is_loose = row.width == 1 and is_short
            if is_loose or row.number >= self.foot or _SECTION.fullmatch(first):
                return "looks like a heading or a note"
        if is_short and first.startswith("#"):
            return "looks like a comment"
        sums = all(isinstance(column.format, Number) for _, column in filled[1:])
        return "is a total" if row is self.table.rows[-1] and sums and _TOTAL.fullmatch(first) else ""

    def _skip(self, row: Row, why: str) -> Remark:
        return Remark(row.number, f"“{cells.shown(next(iter(row.cells.values())))}” {why}.")

    def _line(self, row: Row) -> Line | None:
        faults, before = self.found.faults, len(self.found.faults)
        width = self.table.header.width
        if width and max(row.cells) >= width:
            beyond = next(each for each in self.table.headings if each.position == max(row.cells))
            if not beyond.field:
                advice = (
                    "This is past the last heading. If a cell holds the file’s delimiter, put it in quotes."
                )
                faults.append(Remark(row.number, advice, str(beyond)))
                return None
        values, blank = self._values(row)
        if len(faults) > before:
            return None
        if NAME in values:
            return Line(row.number, values, blank - values.keys())
        if _says_more(values):
            faults.append(Remark(row.number, "The spell has no name.", self.found.where(NAME)))
        else:
            self.found.skipped.append(Remark(row.number, "It holds no spell."))
        return None

    def _values(self, row: Row) -> tuple[dict[str, Any], set[str]]:
        values: dict[str, Any] = {}
        sources: dict[str, Heading] = {}
        blank = set()
        for heading, column in self.used:
            if row.width is None or heading.position < row.width:
                blank.add(column.name)
            if heading.position not in row.cells:
                continue
            try:
                for name, value in self._cell(column, row.cells[heading.position]).items():
                    if values.setdefault(name, value) != value:
                        title = self.layout.columns[name].title
                        raise ValueError(f"This and {sources[name]} disagree on “{title}”.")
                    sources[name] = heading
            except (ValueError, Refusal) as error:
                self.found.faults.append(Remark(row.number, str(error), str(heading)))
        return values, blank

    def _cell(self, column: Column, cell: Cell) -> dict[str, Any]:
        """Returns a cell's meaning, remembering it outside the text columns, where most cells repeat."""
        if isinstance(column.format, Words) and not column.habits.phrase:
            return self._meaning(column, cell)
        if (column.name, cell) not in self.known:
            self.known[column.name, cell] = self._meaning(column, cell)
        return self.known[column.name, cell]

    def _meaning(self, column: Column, cell: Cell) -> dict[str, Any]:
        if isinstance(cell, Unreadable):
            raise ValueError(cell.why)
        if not isinstance(cell, str):
            if isinstance(column.format, Number):
                return {column.name: column.format.exact(cell)}
            cell = str(cell).removesuffix(".0")
        if len(cell) > LONGEST_CELL:
            raise ValueError(f"A text can have at most {limits.TEXT:,} characters.")
        text = cells.content(cell)
        if not text or (not isinstance(column.format, Words) and text.lower() in cells.NO_VALUE):
            return {}
        phrase = column.habits.phrase(text) if column.habits.phrase else None
        parts = phrase or {column.name: text}
        columns, point = self.layout.columns, self.table.grid.decimal_point
        return {name: columns[name].format.read(part, decimal_point=point) for name, part in parts.items()}

    def _untick_blanks(self) -> None:
        """Reads blanks as no in a column of ticks, where they would otherwise take the usual yes."""
        for heading, column in self.used:
            if not isinstance(column.format, Flag) or column.default is not True:
                continue
            lines = self.found.lines
            blanks = [line for line in lines if column.name in line.blank]
            if blanks and {line.values.get(column.name) for line in lines} == {True, None}:
                self.found.warnings.append(f"In {heading}, some rows say yes, so the empty ones mean no.")
                for line in blanks:
                    line.values[column.name] = False
                    line.blank.remove(column.name)

    def _warn(self, rows: list[int], what: str) -> None:
        if rows:
            numbers = [f"{row:,}" for row in rows[:5]]
            if len(rows) > 5:
                numbers.append(f"{len(rows) - 5:,} more")
            subject = f"Rows {words.listed(numbers)} have" if len(rows) > 1 else f"Row {numbers[0]} has"
            self.found.warnings.append(f"{subject} {what}")


def _says_more(values: dict[str, Any]) -> bool:
    """Whether a row holds more than a name and boxes that aren't ticked."""
    return any(value is not False for name, value in values.items() if name != NAME)


def _is_unit(cell: Cell, column: Column) -> bool:
    """Whether a cell is a dash or the column's own unit. Under “km”, say, its numbers would be misread."""
    return cell in cells.NOTHING or cells.worth_of(cells.key(str(cell)), column.habits.units) == 1
