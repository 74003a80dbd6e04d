"""Reading XLSX, without taking a date, a merged cell or a formula with no result for what it isn't."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.xml.constants import SHEET_MAIN_NS

from campaign.errors import BadInput, Problem, TooLarge
from campaign.text import one_line
from campaign.web.uploads import MB
from spells.lists.grid import MOST_COLUMNS, Cell, Grid, Row, Unreadable, bounded
from spells.lists.openpyxl_internals import Book, SheetParser

UNPACKED_MB = 100
ZIP, OLD_OR_LOCKED = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")

DAMAGED = "This file is damaged, or isn’t an XLSX workbook. Save it again as XLSX or CSV."
DATE = Unreadable("The spreadsheet turned this into a date or time. Format the cell as text and retype it.")
NO_RESULT = Unreadable("This formula has no saved result. Open the file in a spreadsheet and save it again.")
_STRING, _RUN, _TEXT, _VALUE, _FORMULA = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "r", "t", "v", "f"))


def sheets(raw: bytes) -> list[Grid]:
    """Returns the workbook's sheets that aren't hidden."""
    with _reading():
        _check_parts(ZipFile(io.BytesIO(raw)))
        book = Book(raw)
        strings = list(_shared_strings(book))
        return [Sheet(book, strings, one_line(title), path) for title, path in book.visible_sheets()]


class Sheet(Grid):
    def __init__(self, book: Book, strings: list[str], title: str, path: str) -> None:
        self.book, self.strings, self.sheet, self.path = book, strings, title, path
        self.merged: list[Any] = []

    def scan(self) -> Iterator[Row]:
        with _reading():
            parser = SheetParser(self.book, self.path, self.strings, _content)
            for number, cells in parser.filled_rows():
                yield Row(number, cells)
        self.merged = parser.merged_areas()

    def rows(self) -> list[Row]:
        rows = bounded(self.scan())
        with _reading():
            self._fill_merged(rows)
        # One stored string can stand in any number of cells.
        _check_size(sum(len(cell) for row in rows for cell in row.cells.values() if isinstance(cell, str)))
        return rows

    def _fill_merged(self, rows: list[Row]) -> None:
        """Copies a cell that is merged down several rows into each of them."""
        numbers = [row.number for row in rows]
        room = len(rows) * MOST_COLUMNS
        for area in self.merged:
            at = area.min_col - 1
            covered = rows[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
            room -= len(covered)
            if room < 0:
                raise BadInput(DAMAGED, "bad-list")
            if covered and covered[0].number == area.min_row and at in covered[0].cells:
                for row in covered[1:]:
                    row.cells[at] = covered[0].cells[at]


def _content(element: Element, inline: Element | None, value: object) -> Cell:
    if inline is not None:
        return _string(inline)
    if value is None:
        is_empty_text = element.get("t") == "str" and element.find(_VALUE) is not None
        return "" if is_empty_text or element.find(_FORMULA) is None else NO_RESULT
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, str | int | float) else DATE


def _shared_strings(book: Book) -> Iterator[str]:
    if source := book.shared_strings():
        for _, element in iterparse(source):
            if element.tag == _STRING:
                yield _string(element)
                element.clear()


def _string(element: Element) -> str:
    """Joins a string's runs of formatted text, without the guides to pronunciation."""
    text = "".join(part.findtext(_TEXT) or "" for part in (element, *element.findall(_RUN)))
    if "_x" not in text:
        return text
    halves = ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _check_parts(archive: ZipFile) -> None:
    """Refuses an archive that declares too large a size, or has XML entities that could swell it."""
    _check_size(sum(part.file_size for part in archive.infolist()))
    for part in archive.infolist():
        if b"<!ENTITY" in archive.open(part).read(part.file_size).replace(b"\0", b""):
            raise BadInput(DAMAGED, "bad-list")


def _check_size(size: int) -> None:
    if size > UNPACKED_MB * MB:
        raise TooLarge(f"This workbook unpacks to more than {UNPACKED_MB} MB. Save just the list, as CSV.")


@contextmanager
def _reading() -> Iterator[None]:
    """Reports any error as damage, which can make zipfile, the XML parser or openpyxl raise anything."""
    try:
        yield
    except Problem:
        raise
    except Exception as error:
        raise BadInput(DAMAGED, "bad-list") from error


# openpyxl warns of each feature that it would drop on saving, and nothing here is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
