"""The manual says what the product does."""

import re
import sys

import pytest

from campaign import options
from tests.server.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.slow
def test_the_apis_example_prints_what_the_manual_says(fresh):
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    script, printed = re.findall(r"```(?:python|text)\n(.*?)```", manual, re.S)
    fresh.adduser("gm")
    token, server = fresh.run("token", "gm").strip(), fresh.serve()
    address = f"http://127.0.0.1:{server.port}"
    assert fresh.run(script, token, address, command=(sys.executable, "-c"), no_proxy="*") == printed


def test_every_option_is_listed_with_its_default_first(settings):
    rows = dict(
        re.findall(r"^\| `(\w+)` \| `?([\w-]+)", (ROOT / "docs" / "rulings.md").read_text("utf-8"), re.M)
    )
    offered = options.offered(settings.SPELLWRIGHT_SYSTEMS)
    assert rows == {name: str(each.default).lower() for name, each in offered.items()}


def test_every_link_leads_to_a_file_and_every_page_is_in_the_readme():
    linked = {
        page: {
            (page.parent / target).resolve()
            for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
        }
        for page in PAGES
    }
    assert [target for targets in linked.values() for target in targets if not target.exists()] == []
    assert set(PAGES[1:]) <= linked[PAGES[0]]
