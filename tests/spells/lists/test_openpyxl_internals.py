"""What we rely on in openpyxl's private parts. Run these before raising its cap in pyproject.toml."""

import datetime
import io
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from spells.lists.openpyxl_internals import Book, SheetParser, set_text
from tests.spells.lists.helpers import SHEET, with_rows, workbook


def content(element, inline, value):
    if inline is not None:
        return "".join(inline.itertext())
    return "" if value is None else value


def test_only_visible_sheets_are_listed_with_their_paths():
    def edit(book):
        book.create_sheet("Old").sheet_state = "hidden"

    assert list(Book(workbook([["name"]], edit)).visible_sheets()) == [("Sheet", SHEET)]


def test_rows_come_with_their_numbers_positions_dates_and_merged_areas():
    day = datetime.datetime(2026, 1, 2)
    raw = workbook([[1, None, day], [], [None, 2.5]], lambda book: book.active.merge_cells("B3:B4"))
    parser = SheetParser(Book(raw), SHEET, [], content)
    assert list(parser.filled_rows()) == [(1, {0: 1, 2: day}), (3, {1: 2.5})]
    assert [(area.min_col, area.min_row, area.max_row) for area in parser.merged_areas()] == [(2, 3, 4)]


def test_shared_and_inline_strings_reach_us_with_their_escapes():
    cells = '<c t="s"><v>0</v></c><c t="inlineStr"><is><t>b_x005F_</t></is></c>'
    book = Book(with_rows(f"<row>{cells}</row>", ["<t>a_x005F_</t>"]))
    assert b"<t>a_x005F_</t>" in book.shared_strings().read()
    assert list(SheetParser(book, SHEET, ["ours"], content).filled_rows()) == [
        (1, {0: "ours", 1: "b_x005F_"})
    ]


def test_text_is_written_whole_and_never_as_a_formula():
    text = "=" + "a" * 40_000
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    cell = WriteOnlyCell(sheet)
    set_text(cell, text)
    sheet.append([cell])
    book.save(file)
    written = ZipFile(file).read(SHEET).decode()
    assert f"<t>{text}</t>" in written
    assert "<f>" not in written
