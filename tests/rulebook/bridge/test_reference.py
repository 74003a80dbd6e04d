from rulebook.bridge.options import Options
from rulebook.bridge.reference import SECTIONS
from rulebook.options import declared
from rulebook.reference import Chart, Text

PARTS = [part for section in SECTIONS for part in section.body]


def test_every_option_is_explained_by_a_marked_ruling():
    explained = {part.option for part in PARTS if isinstance(part, Text) and part.ruling and part.option}
    assert explained == set(declared(Options))


def test_the_chart_of_chances_has_the_known_row_for_nine():
    rows = [row for part in PARTS if isinstance(part, Chart) for row in part.rows]
    assert ("9", "63.5%", "98.2%", "84.7%", "49.9%", "13.3%") in rows
