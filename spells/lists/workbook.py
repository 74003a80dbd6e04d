"""Reading XLSX.

`load_workbook` hides what would be misread in silence: merged cells when it streams, formulas without a
result, and escaped characters. So this uses the parsers beneath it, which also skip empty cells at no cost.
"""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from campaign.errors import BadInput, Problem, TooLarge
from campaign.text import one_line
from campaign.web.uploads import MB
from spells.lists.grid import MOST_COLUMNS, Cell, Grid, Row, Unreadable, bounded

UNPACKED_MB = 100
ZIP, OLD_OR_LOCKED = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")

DAMAGED = "This file is damaged, or isn’t an XLSX workbook. Save it again as XLSX or CSV."
DATE = Unreadable("The spreadsheet turned this into a date or time. Format the cell as text and retype it.")
NO_RESULT = Unreadable("This formula has no saved result. Open the file in a spreadsheet and save it again.")
_STRING, _INLINE, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "is", "r", "t"))


def sheets(raw: bytes) -> list[Grid]:
    """Those that aren't hidden."""
    with _reading():
        _check_parts(ZipFile(io.BytesIO(raw)))
        book: Any = ExcelReader(io.BytesIO(raw), read_only=True, keep_links=False)
        book.read_manifest()
        book.read_workbook()
        apply_stylesheet(book.archive, book.wb)
        strings = list(_shared_strings(book))
        return [
            Sheet(book, strings, one_line(sheet.name), link.target)
            for sheet, link in book.parser.find_sheets()
            if sheet.state == "visible" and link.Type.endswith("/worksheet")
        ]


class Sheet(Grid):
    def __init__(self, book: Any, strings: list[str], title: str, path: str) -> None:
        self.book, self.strings, self.sheet, self.path = book, strings, title, path
        self.merged: list[Any] = []

    def scan(self) -> Iterator[Row]:
        with _reading():
            source, dates = self.book.archive.open(self.path), self.book.wb._date_formats
            parser: Any = _Parser(source, self.strings, data_only=True, date_formats=dates)
            rows = parser.parse()
        while True:
            with _reading():
                number, cells = next(((number, cells) for number, cells in rows if any(cells)), (0, None))
            if cells is None:
                break
            yield Row(number, dict(filter(None, cells)))
        self.merged = list(parser.merged_cells.mergeCell) if parser.merged_cells else []

    def rows(self) -> list[Row]:
        rows = bounded(self.scan())
        with _reading():
            self._fill_merged(rows)
        # One stored string can stand in any number of cells.
        _check_size(sum(len(cell) for row in rows for cell in row.cells.values() if isinstance(cell, str)))
        return rows

    def _fill_merged(self, rows: list[Row]) -> None:
        """A cell that is merged down several rows speaks for each of them."""
        numbers = [row.number for row in rows]
        room = len(rows) * MOST_COLUMNS
        for area in self.merged:
            at = area.min_col - 1
            covered = rows[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
            if (room := room - len(covered)) < 0:
                raise BadInput(DAMAGED, "bad-list")
            if covered and covered[0].number == area.min_row and at in covered[0].cells:
                for row in covered[1:]:
                    row.cells[at] = covered[0].cells[at]


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        """Its position and content, or None for an empty one."""
        inline = element.find(_INLINE)
        if inline is not None:
            element.remove(inline)
        cell = super().parse_cell(element)
        value = cell["value"] if inline is None else _string(inline)
        content = _content(element, value)
        return None if isinstance(content, str) and not content.strip() else (cell["column"] - 1, content)


def _content(element: Element, value: object) -> Cell:
    if value is None:
        is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        return "" if is_empty_text or element.find(FORMULA_TAG) is None else NO_RESULT
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, str | int | float) else DATE


def _shared_strings(book: Any) -> Iterator[str]:
    if part := book.package.find(SHARED_STRINGS):
        for _, element in iterparse(book.archive.open(part.PartName[1:])):
            if element.tag == _STRING:
                yield _string(element)
                element.clear()


def _string(element: Element) -> str:
    """Its runs of formatted text joined, without the guides to pronunciation."""
    text = "".join(part.findtext(_TEXT) or "" for part in (element, *element.findall(_RUN)))
    if "_x" not in text:
        return text
    halves = ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _check_parts(archive: ZipFile) -> None:
    """No part unpacks past the size that it declares, but XML's own entities could swell one."""
    _check_size(sum(part.file_size for part in archive.infolist()))
    for part in archive.infolist():
        if b"<!ENTITY" in archive.open(part).read(part.file_size).replace(b"\0", b""):
            raise BadInput(DAMAGED, "bad-list")


def _check_size(size: int) -> None:
    if size > UNPACKED_MB * MB:
        raise TooLarge(f"This workbook unpacks to more than {UNPACKED_MB} MB. Save just the list, as CSV.")


@contextmanager
def _reading() -> Iterator[None]:
    """A damaged workbook can make zipfile, the XML parser or openpyxl raise almost anything."""
    try:
        yield
    except Problem:
        raise
    except Exception as error:
        raise BadInput(DAMAGED, "bad-list") from error


# openpyxl warns of each feature that it would drop on saving, and nothing here is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
