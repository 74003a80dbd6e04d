"""What every kind of file is read into: numbered rows of cells, within the limits on a spell list."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from campaign.errors import TooLarge

MOST_SPELLS = 20_000
MOST_COLUMNS = 256
TOP_ROWS = 50
"""The headings are among the first so many rows that aren't empty."""


@dataclass(frozen=True)
class Unreadable:
    """A workbook's cell whose true content is lost. That matters only in a column that is imported."""

    why: str

    def __str__(self) -> str:
        return "?"


Cell = str | float | Unreadable


@dataclass(frozen=True)
class Row:
    """A row's `cells` that hold something, by position from 0. Only text files give a `width`."""

    number: int
    cells: dict[int, Cell]
    width: int | None = None


class Grid(ABC):
    """One way to read a file: a sheet of a workbook, or text split at one delimiter."""

    sheet = ""
    decimal_point = False
    """Whether 1.234 is sure to be a little over one."""

    @abstractmethod
    def scan(self) -> Iterator[Row]:
        """The rows that aren't empty, read only as far as they are asked for."""

    def rows(self) -> list[Row]:
        return bounded(self.scan())


def bounded(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        if max(row.cells) >= MOST_COLUMNS:
            raise TooLarge(f"Row {row.number:,} goes past the {MOST_COLUMNS} columns that a list can have.")
        kept.append(row)
        if len(kept) > MOST_SPELLS + TOP_ROWS:
            raise too_many_rows()
    return kept


def too_many_rows() -> TooLarge:
    return TooLarge(f"A spell list can have at most {MOST_SPELLS:,} rows. Split it into several files.")


def letter(position: int) -> str:
    return get_column_letter(position + 1)
