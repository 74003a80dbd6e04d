"""What only a workbook can hold, the limits on a list, and damaged files."""

import datetime
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.styles import Font

from campaign.errors import BadInput, TooLarge
from spells.lists import exporting
from spells.sorcery.text import SorceryText
from tests.spells.lists.helpers import (
    COSMOS,
    SHEET,
    SORCERY,
    as_csv,
    faults,
    planned,
    repacked,
    spells,
    with_rows,
    workbook,
)

MB = 1024 * 1024
ROWS = [["Spell", "GP", "Range", "Sentai", "Description"], ["Dart", 3.0, 1.234, True, 42]]
DART = SorceryText(name="Dart", gp=3, range_m=1.234, sentai=True, description="42")
HEADINGS = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
SHARED = ["<t>name</t>", "<t>description</t>"]


def test_typed_cells_are_read_as_they_are():
    assert spells(workbook(ROWS)) == [DART]


def test_the_sheet_with_the_list_is_found_and_the_others_are_named():
    def edit(book):
        book.create_sheet("Read me", 0).append(["Our spells are on the next sheet."])
        book.create_sheet("Old", 0).append([*ROWS[0], "PP"])
        book["Old"].sheet_state = "hidden"
        more = book.create_sheet("More")
        more.append(["name"])
        more.append(["Hush"])

    made = planned(workbook(ROWS, edit))
    assert [item.text for item in made.created] == [DART]
    assert made.reading.warnings == [
        "Only the sheet “Sheet” was read, and not “Read me” or “More”.",
        "Hidden sheets are not read: “Old”.",
    ]
    with pytest.raises(BadInput, match="“Old” is hidden"):
        planned(workbook(ROWS, edit), sheet="Old")
    assert spells(workbook(ROWS, edit), sheet="More") == [SorceryText(name="Hush")]


def test_a_formatted_cell_in_the_last_corner_adds_no_rows():
    def edit(book):
        book.active["XFD1048576"].font = Font(bold=True)

    assert spells(workbook(ROWS, edit)) == [DART]


def test_a_cell_merged_down_speaks_for_each_row():
    rows = [["Level", "Name"], [4, "Dart"], [None, "Hush"], [None, "Glow"]]
    found = spells(workbook(rows, lambda book: book.active.merge_cells("A2:A3")))
    assert [each.gp for each in found] == [4, 4, 1]


def test_merged_cells_that_pile_up_mark_a_workbook_as_damaged():
    def change(parts):
        areas = b"<mergeCells>" + b'<mergeCell ref="B1:B2"/>' * 300 + b"</mergeCells>"
        parts[SHEET] = parts[SHEET].replace(b"</sheetData>", b"</sheetData>" + areas)

    with pytest.raises(BadInput, match="damaged"):
        planned(repacked(workbook(ROWS), change))


@pytest.mark.parametrize(
    ("cell", "why"),
    [(datetime.date(2026, 1, 2), "into a date"), ("=1+2", "no saved result"), ("#DIV/0!", "shows the error")],
)
def test_a_cell_whose_content_is_lost_is_a_fault_only_where_it_is_imported(cell, why):
    [fault] = faults(workbook([["name", "gp"], ["Dart", cell]]))
    assert fault.startswith("Row 2, column B (gp)")
    assert why in fault
    assert spells(workbook([["name", "Added"], ["Dart", cell]])) == [SorceryText(name="Dart")]


def test_excels_own_way_of_storing_text_is_read():
    rich = (
        '<r><t>One_x000D_\n</t></r><r><t xml:space="preserve">two _x005F_x0041_</t></r><rPh><t>no</t></rPh>'
    )
    rows = (
        '<row><c t="str"><f>"Da"&amp;"rt"</f><v>Dart</v></c><c t="s"><v>2</v></c></row>'
        '<row><c t="str"><f>""</f><v></v></c></row>'
    )
    assert spells(with_rows(HEADINGS + rows, [*SHARED, rich])) == [
        SorceryText(name="Dart", description="One\ntwo _x0041_")
    ]


@pytest.mark.slow
def test_a_list_has_20000_rows_at_most():
    names = "name\n" + "".join(f"S{n}\n" for n in range(20_000))
    assert len(planned(names).created) == 20_000
    with pytest.raises(TooLarge, match="20,000 rows"):
        planned(names + "One more\n")


def test_a_long_list_is_refused_before_its_end_is_read():
    with pytest.raises(TooLarge, match="20,000 rows"):
        planned("name\n" + "Dart\n" * 21_000 + '"never closed')


def test_a_file_has_10_mb_at_most():
    with pytest.raises(TooLarge, match="10 MB"):
        planned(b"name\n".ljust(10 * MB + 1))


def test_a_list_has_256_columns_at_most():
    with pytest.raises(TooLarge, match="256 columns"):
        planned("name" + ",x" * 256)


def test_a_workbook_unpacks_to_100_mb_at_most():
    with pytest.raises(TooLarge, match="100 MB"):
        planned(repacked(workbook(ROWS), lambda parts: parts.update(padding=bytes(100 * MB))))


def test_a_string_counts_once_for_each_cell_that_shows_it():
    rows = '<row><c t="s"><v>2</v></c></row>' * 20
    with pytest.raises(TooLarge, match="20,000,000 characters"):
        planned(with_rows(HEADINGS + rows, [*SHARED, f"<t>{'a' * MB}</t>"]))


def test_strings_that_no_cell_shows_count_too():
    with pytest.raises(TooLarge, match="20,000,000 characters"):
        planned(with_rows(HEADINGS, [*SHARED, *[f"<t>{'a' * MB}</t>"] * 20]))


def test_a_list_has_800000_cells_at_most_which_holds_any_export():
    assert max(len(layout.columns) for layout in (SORCERY, COSMOS)) * 20_001 <= 800_000
    with pytest.raises(TooLarge, match="800,000 cells"):
        planned("name" + ",y" * 249 + f"\nS{',x' * 249}" * 3_200)


@pytest.mark.parametrize("row", ["<c><v>1</v></c>" * 250, "<x/>" * 1_000])
def test_a_workbook_of_too_many_cells_is_refused_before_it_is_parsed(row):
    with pytest.raises(TooLarge, match="800,000 cells"):
        planned(with_rows("</not-well-formed>" + f"<row>{row}</row>" * 3_201))


def test_no_more_than_3_mb_of_a_workbook_is_parsed_at_once():
    def swell_the_styles(parts):
        parts["xl/styles.xml"] += b" " * 3 * MB

    for content in (with_rows(f"<row>{'<x/>' * MB}</row>"), repacked(workbook(ROWS), swell_the_styles)):
        with pytest.raises(TooLarge, match="more than 3 MB"):
            planned(content)


def test_a_workbook_may_not_define_xml_entities():
    def change(parts):
        parts[SHEET] = b'<!DOCTYPE w [<!ENTITY d "Dart">]>' + parts[SHEET].replace(b"Dart", b"&d;")

    with pytest.raises(BadInput, match="damaged"):
        planned(repacked(workbook(ROWS), change))


PIECES = ["name", "gp", "range", "duration", "skills", "fumble_table", "clean_changes", "dice", "sep=", "{"]
PIECES += [*",;\t\n\r\"'-.:1e\0é", "\r\n", "1-6", "000", " turns", "N/A", "\ufeff"]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.binary(), st.sampled_from([SORCERY, COSMOS]))
def test_any_file_gives_a_plan_or_a_reason(content, layout):
    with suppress(BadInput):
        made = planned(content, layout)
        rows = len(made.reading.file.above) + len(made.reading.file.rows)
        assert made.faults or len(made.created) + len(made.skipped) == rows


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=60)
@given(st.data())
def test_a_damaged_workbook_gives_a_plan_or_a_reason(data):
    def damage(parts):
        name = data.draw(st.sampled_from([SHEET, "xl/workbook.xml", "xl/styles.xml", "[Content_Types].xml"]))
        at = data.draw(st.integers(0, 900))
        parts[name] = parts[name][:at] + data.draw(st.binary(max_size=2)) + parts[name][at + 1 :]

    with suppress(BadInput):
        assert len(planned(repacked(workbook(ROWS), damage)).created) <= 1


def test_an_export_is_laid_out_for_reading_and_for_typing_in():
    texts = [SORCERY.text(name="=Glow", description="on and on " * 50), SORCERY.text(name="Spark")]
    raw = exporting.as_xlsx(list(SORCERY.columns.values()), [(text, False) for text in texts])
    sheet = load_workbook(io.BytesIO(raw)).active
    at = {cell.value: cell.column_letter for cell in sheet[1]}
    assert (sheet.freeze_panes, sheet.print_title_rows) == ("B2", "$1:$1")
    assert all(sheet.column_dimensions[letter].width > len(name) for name, letter in at.items())
    assert sheet.column_dimensions[at["description"]].width == 60
    assert sheet.row_dimensions[2].height >= 500 / 60 * 15
    assert sheet.row_dimensions[3].height is None
    for place in (sheet[f"{at['description']}2"], sheet["A2"], sheet.column_dimensions[at["damage"]]):
        assert (place.alignment.wrap_text, place.alignment.vertical, place.number_format) == (
            True,
            "top",
            "@",
        )
    assert (sheet["B2"].value, sheet["B2"].alignment.vertical) == (1, "top")
    assert [(cell.value, cell.quotePrefix) for cell in sheet["A"][1:]] == [("=Glow", True), ("Spark", False)]


def test_an_export_that_a_spreadsheet_opened_in_the_wrong_encoding_is_refused_with_the_cause():
    exported = as_csv([SORCERY.columns["name"]], [(SORCERY.text(name="Éclair"), False)])
    garbled = exported.decode("windows-1252")
    for saved in (garbled, workbook([[line] for line in garbled.splitlines()])):
        with pytest.raises(BadInput, match="opened in the wrong encoding"):
            planned(saved)
