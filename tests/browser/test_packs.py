"""Making a pack, importing it, taking a newer copy, and starting a campaign as a copy."""

import pytest
from playwright.sync_api import expect

from tests.transfer.packs.conftest import away, docks, home  # noqa: F401
from tests.transfer.packs.test_importing import edit_everything

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("phone", [False, True])
def test_a_pack_goes_from_one_campaign_to_another(visit, look, group, home, away, docks, tmp_path, phone):  # noqa: F811
    maker = visit(group.gm, f"{away.url}/pack?spells={docks['spells'][0]}", phone=phone)

    def download():
        with maker.expect_download() as started:
            maker.get_by_role("button", name="Download the pack").click()
        started.value.save_as(tmp_path / "pack.json")
        return tmp_path / "pack.json"

    download()
    maker.get_by_text("NPCs", exact=True).click()
    maker.get_by_label("Thug").check()
    expect(maker.locator("#preview")).to_contain_text("Your notes on NPCs: Thug.")
    look(maker, f"pack-make-{phone}")
    page = visit(group.gm, f"{home.url}/packs/import", phone=phone)
    page.get_by_label("A pack’s file").set_input_files(download())
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main")).to_contain_text("adds 3 spells, 1 NPC and 1 school")
    look(page, f"pack-imported-{phone}")

    edit_everything(away, "A newer text.")
    group.gm.patch(home.spell("Frost Dart"), {"gp": 2})
    page.goto(f"{home.url}/packs/import")
    page.get_by_label("A pack’s file").set_input_files(download())
    page.get_by_label("Take the pack’s for Frost Dart").check()
    page.get_by_label("Keep mine for Tide").check()
    look(page, f"pack-conflict-{phone}")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main")).to_contain_text("updates 1 spell and 1 NPC; keeps 1 school")
    assert (home.spells["Frost Dart"]["gp"], home.schools["Tide"]["description"]) == (1, "By the sea.")


def test_a_new_campaign_starts_as_a_copy(visit, look, group, away, docks):  # noqa: F811
    page = visit(group.gm, "/campaigns/new", phone=False)
    page.get_by_label("Name").fill("Sequel")
    page.get_by_label("Copy from my other campaign").select_option(label="Harbour")
    page.get_by_role("button", name="Create campaign").click()
    page.get_by_label("Include secrets").uncheck()
    expect(page.locator("#preview")).to_contain_text("Secret spells: Sun Door.")
    look(page, "pack-copy")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("main")).to_contain_text("adds 3 spells, 2 NPCs, 1 school and 1 note")
