"""Writing a list as CSV or XLSX, so that it imports back unchanged and no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.text import slugify
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from campaign import attachments
from campaign.models import Member
from spells import entries
from spells.kinds import SpellText
from spells.lists import cells
from spells.lists.formats import Choice, Flag, Number
from spells.lists.grid import MOST_SPELLS, letter
from spells.lists.layout import NAME, SECRET, Column, layout_of

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Spells = Iterable[tuple[SpellText, bool]]
"""Each one's text, and whether it is secret."""

_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def download(member: Member, system: str, extension: str, *, template: bool = False) -> HttpResponse:
    """The approved spells that the caller can see, or for a `template` only the headings."""
    layout = layout_of(member.campaign, system)
    columns = [column for column in layout.columns.values() if member.is_gm or column.name != SECRET]
    listed = [] if template else entries.read(entries.catalogue(member, system).exclude(current=None))
    write = as_csv if extension == "csv" else as_xlsx
    content = write(columns, [(entry.text, entry.spell.secret) for entry in listed])
    name = f"{system} template" if template else f"{member.campaign.name[:50]} {system} spells"
    headers = attachments.headers(f"{slugify(name, allow_unicode=True)}.{extension}", TYPES[extension])
    return HttpResponse(content, headers=headers)


def as_csv(columns: Sequence[Column], spells: Spells) -> bytes:
    file = io.StringIO(newline="")
    csv.writer(file).writerow(column.name for column in columns)
    rows = ([cells.escape(v) if isinstance(v, str) else v for v in row] for row in _rows(columns, spells))
    # Quoted, so that a spreadsheet that also splits at semicolons or tabs finds no formula inside a text.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte order mark, Excel reads it in the computer's own encoding.
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(columns: Sequence[Column], spells: Spells) -> bytes:
    book = Workbook(write_only=True)
    sheet: Any = book.create_sheet("Spells")
    sheet.freeze_panes = "B2"
    for position, column in enumerate(columns):
        _lay_out(sheet, letter(position), column)
    headings = [WriteOnlyCell(sheet, column.name) for column in columns]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in _rows(columns, spells):
        sheet.append([_cell(sheet, value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(columns: Sequence[Column], spells: Spells) -> Iterator[list[str | float]]:
    for text, secret in spells:
        fields = {**vars(text), SECRET: secret}
        yield [column.format.write(fields[column.name]) for column in columns]


def _lay_out(sheet: Any, at: str, column: Column) -> None:
    format, dimensions = column.format, sheet.column_dimensions[at]
    narrow = isinstance(format, Number | Flag | Choice)
    dimensions.width = max(len(column.name) + 3, 10) if narrow else 28 if column.name == NAME else 36
    if not narrow:
        # Or the spreadsheet turns what is typed there, such as 1-2, into a date.
        dimensions.number_format = "@"
    if offered := format.values if isinstance(format, Choice) else ("yes", "no") * isinstance(format, Flag):
        menu = DataValidation("list", formula1=f'"{",".join(offered)}"', allow_blank=True)
        menu.add(f"{at}2:{at}{MOST_SPELLS + 1}")
        sheet.data_validations.append(menu)


def _cell(sheet: Any, value: str | float) -> Any:
    if not isinstance(value, str):
        # A spreadsheet keeps 15 digits of a number.
        return value if float(f"{value:.15g}") == value else repr(value)
    if not cells.is_special(value) and "_x" not in value:
        return value or None
    cell: Any = WriteOnlyCell(sheet)
    like_a_formula = value.startswith(cells.FORMULA_SIGNS) and value not in cells.NOTHING
    # Setting `value` would make a formula of it, and cut it short once its escapes make it long.
    cell._value = _LIKE_AN_ESCAPE.sub("_x005F_", value if like_a_formula else cells.escape(value))
    cell.data_type, cell.quotePrefix = "s", like_a_formula
    return cell
