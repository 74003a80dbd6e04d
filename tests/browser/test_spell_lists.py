"""A GM brings a spreadsheet in, and a player takes the list out."""

import pytest
from playwright.sync_api import expect

from tests.spells.lists.test_other_tools import FOREIGN

pytestmark = pytest.mark.slow

MESSY = (
    "Friday’s spells\r\n\r\n"
    "Spell Name;Level;Kosten;Range;Concentration;Page;Description\r\n"
    'Éclair;3rd;2 PP;2,5;x;12;"A quick flash.\nIt dazzles."\r\n'
    "Level 4;;;;;;\r\n"
    "minor blast;4;1;N/A;;13;A louder bang.\r\n"
)


def choose(page, text):
    file = {"name": "spells.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    page.get_by_label("CSV, TSV or XLSX file").set_input_files(file)


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_a_gm_fixes_matches_previews_and_confirms_a_list(group, visit, look, phone):
    size = "phone" if phone else "desktop"
    page = visit(group.gm, f"{group.url}/spells?system=sorcery", phone=phone)
    page.locator("main").get_by_label("More").click()
    page.get_by_role("link", name="Import a spell list").click()

    choose(page, MESSY.replace("3rd", "third"))
    expect(page.get_by_text("Row 4, column B (Level)")).to_be_visible()
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    look(page, f"list-faults-{size}")

    choose(page, MESSY)
    expect(page.get_by_text("Level 3 · 0 PP")).to_be_visible()
    page.get_by_label("Kosten").select_option("pp")
    expect(page.get_by_text("Level 3 · 2 PP")).to_be_visible()
    look(page, f"list-preview-{size}")
    assert group.gm.get(f"{group.url}/spells?q=éclair")["count"] == 0

    page.get_by_role("button", name="Import 1 new spell and 1 changed").click()
    expect(page.get_by_text("Imported 1 new spell and 1 changed.")).to_be_visible()
    spell = group.gm.get(f"/spells/{group.spell('Éclair')}")
    assert (spell["pp"], spell["range_m"], spell["description"]) == (2, 2.5, "A quick flash.\nIt dazzles.")


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_a_gm_settles_a_list_from_another_game_without_editing_it(group, visit, look, phone):
    page = visit(group.gm, f"{group.url}/lists/sorcery/import", phone=phone)
    choose(page, FOREIGN)
    expect(page.get_by_role("heading", name="5 things to settle")).to_be_visible()
    look(page, f"list-questions-{'phone' if phone else 'desktop'}")
    page.get_by_label("“Cantrip” means").fill("1")
    page.get_by_label("“Touch” means").fill("1 m")
    page.get_by_label("“enemy” means").select_option("Others")
    page.get_by_label("“ally” means").select_option("Others")
    expect(page.get_by_role("heading", name="1 thing to settle")).to_be_visible()
    page.get_by_label("Leave out row 6").click()
    expect(page.get_by_role("button", name="Import 3 new spells")).to_be_visible()
    page.get_by_label("Keep row 4 as a spell").click()
    expect(page.get_by_role("button", name="Import 4 new spells")).to_be_visible()
    look(page, f"list-settled-{'phone' if phone else 'desktop'}")
    page.get_by_role("button", name="Import 4 new spells").click()
    expect(page.get_by_text("Imported 4 new spells.")).to_be_visible()


def test_a_players_download_is_the_catalogue_as_it_stands(group, visit):
    page = visit(group.player, f"{group.url}/spells?system=cosmos")
    page.locator("main").get_by_label("More").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as XLSX").click()
    assert download.value.suggested_filename == "Cosmos Force Science spells of Test table.xlsx"

    gm = visit(group.gm, f"{group.url}/lists/cosmos/import", phone=False)
    gm.get_by_label("CSV, TSV or XLSX file").set_input_files(download.value.path())
    expect(gm.get_by_text("The catalogue already says all this.")).to_be_visible()
