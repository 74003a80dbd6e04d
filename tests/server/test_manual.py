"""The manual says what the product does."""

import re
import sys

import pytest

from campaign import options
from spellwright.api import api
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


@pytest.mark.slow
def test_each_route_answers_with_the_status_that_the_manual_gives():
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    table = manual.partition("### Routes that answer 201")[2].partition("\n#")[0]
    creating = {("post", path) for path in re.findall(r"`(/\S+?)`", table)}
    described = {}
    for path, operations in api.get_openapi_schema()["paths"].items():
        short = re.sub(r"\{\w+_id\}", "{id}", path.removeprefix("/api/v1"))
        for method, operation in operations.items():
            described[method, short] = [int(code) for code in operation["responses"] if str(code)[0] == "2"]

    def documented(route):
        if route in creating:
            return [201]
        return [204] if route[0] == "delete" else [200]

    assert described == {route: documented(route) for route in described.keys() | creating}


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
