import re
from pathlib import Path

import rulebook.bridge
from rulebook.bridge.options import Options
from rulebook.bridge.reference import SECTIONS
from rulebook.options import declared
from rulebook.reference import Chart, Text

PARTS = [part for section in SECTIONS for part in section.body]


def test_every_option_is_explained_by_a_marked_ruling():
    explained = {part.option for part in PARTS if isinstance(part, Text) and part.ruling and part.option}
    assert explained == set(declared(Options))


def test_every_line_of_working_links_to_a_section():
    source = "".join(path.read_text("utf-8") for path in Path(rulebook.bridge.__file__).parent.glob("*.py"))
    linked = set(re.findall(r'"bridge#([\w-]+)"', source))
    assert "casting" in linked
    assert linked <= {section.anchor for section in SECTIONS}


def test_the_chart_of_chances_has_the_known_row_for_nine():
    rows = [row for part in PARTS if isinstance(part, Chart) for row in part.rows]
    assert ("9", "63.5%", "98.2%", "84.7%", "49.9%", "13.3%") in rows
