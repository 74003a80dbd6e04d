"""What each game's rules reference must hold to."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from rulebook.options import declared
from rulebook.reference import Chart, Text

pytestmark = pytest.mark.parametrize("game", ["sorcery", "cosmos", "bridge"])


def reference(game):
    return import_module(f"rulebook.{game}.reference")


def parts(game, kind):
    return [part for section in reference(game).SECTIONS for part in section.body if isinstance(part, kind)]


def test_every_option_is_explained(game):
    options = declared(import_module(f"rulebook.{game}.options").Options)
    assert {part.option for part in parts(game, Text) if part.option} == set(options)


def test_every_row_of_a_chart_is_as_long_as_its_header(game):
    assert {len(row) - len(chart.header) for chart in parts(game, Chart) for row in chart.rows} == {0}


def test_every_line_of_working_links_to_a_section(game):
    source = "".join(path.read_text("utf-8") for path in Path(reference(game).__file__).parent.glob("*.py"))
    linked = set(re.findall(rf'"{game}#([\w-]+)"', source))
    assert "casting" in linked
    assert linked <= {section.anchor for section in reference(game).SECTIONS}
