"""Every use of openpyxl's private parts, which is why pyproject.toml caps its version.

`load_workbook` hides what would be misread in silence: merged cells when it streams, formulas without a
result, and escaped characters. So this uses the parsers beneath it, which also skip empty cells at no cost.
"""

import io
from collections.abc import Callable, Iterator
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS


class Book:
    def __init__(self, raw: bytes) -> None:
        self.reader: Any = ExcelReader(io.BytesIO(raw), read_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_workbook()
        apply_stylesheet(self.reader.archive, self.reader.wb)

    def visible_sheets(self) -> Iterator[tuple[str, str]]:
        """Yields each one's title, and its path in the archive."""
        for sheet, link in self.reader.parser.find_sheets():
            if sheet.state == "visible" and link.Type.endswith("/worksheet"):
                yield sheet.name, link.target

    def shared_strings(self) -> IO[bytes] | None:
        part = self.reader.package.find(SHARED_STRINGS)
        return self.reader.archive.open(part.PartName[1:]) if part else None


class SheetParser(WorkSheetParser):
    """Streams a sheet. `content` reads a cell from its element, its inline string and openpyxl's value."""

    def __init__(self, book: Book, path: str, strings: list[str], content: Callable[..., object]) -> None:
        source, dates = book.reader.archive.open(path), book.reader.wb._date_formats
        super().__init__(source, strings, data_only=True, date_formats=dates)
        self.content = content

    def filled_rows(self) -> Iterator[tuple[int, dict[int, Any]]]:
        """Yields the number of each row that isn't empty, and its cells by position from 0."""
        rows: Iterator[tuple[int, list[Any]]] = self.parse()
        return ((number, dict(filter(None, cells))) for number, cells in rows if any(cells))

    def merged_areas(self) -> list[Any]:
        """Returns the merged ranges, which are known only once every row is read."""
        return list(self.merged_cells.mergeCell) if self.merged_cells else []

    def parse_cell(self, element: Any) -> Any:
        inline = element.find(INLINE_STRING)
        if inline is not None:
            element.remove(inline)
        cell = super().parse_cell(element)
        content = self.content(element, inline, cell["value"])
        return None if isinstance(content, str) and not content.strip() else (cell["column"] - 1, content)


def set_text(cell: Any, text: str) -> None:
    """Writes text as it is. Setting `value` would make a formula of it, or cut it at 32,767 characters."""
    cell._value, cell.data_type = text, "s"
