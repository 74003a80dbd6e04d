"""Browsing the catalogue, and acting on ticked spells."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import panel, press
from tests.characters.factories import hero

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("phone", [True, False])
def test_ticks_outlast_searches_and_changes_and_are_acted_on_together(group, visit, look, phone):
    hero(group, group.player)
    page = visit(group.gm, f"{group.url}/spells?system=cosmos", phone=phone)
    page.get_by_label("Tick Damage 1", exact=True).check()
    expect(page.locator(".ticked")).to_be_in_viewport(ratio=1)
    look(page, f"catalogue-{phone}")
    page.get_by_label("Search spells").press_sequentially("time sh")
    expect(page.locator("#catalogue strong")).to_have_text(["Time Shift", "Wagon of Hours", "Damage 1"])
    page.get_by_label("Tick Time Shift").check()
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Time Shear", "level": 9})
    expect(page.locator("#catalogue strong")).to_have_text(
        ["Time Shift", "Time Shear", "Wagon of Hours", "Damage 1"]
    )
    press(page, "Secret")
    expect(panel(page)).to_contain_text("Damage 1, Time Shift.")
    look(page, f"catalogue-secret-{phone}")
    press(panel(page), "Make secret")
    expect(page.locator("#toasts")).to_contain_text("2 spells are now secret.")
    expect(page.get_by_label("Search spells")).to_have_value("time sh")
    expect(page.locator(".ticked")).to_be_hidden()
    page.get_by_label("Search spells").fill("")
    page.get_by_label("Known by", exact=True).select_option("Mika knows")
    expect(page.locator("#catalogue strong")).to_have_text(["Damage 1"])


def test_filters_and_ticks_work_without_scripts(group, visit):
    page = visit(group.gm, f"{group.url}/spells?system=cosmos", java_script_enabled=False)
    page.get_by_label("Tick Damage 1", exact=True).check()
    page.get_by_label("Search spells").fill("time shift")
    page.keyboard.press("Enter")
    expect(page.locator("#catalogue strong")).to_have_text(["Time Shift", "Wagon of Hours", "Damage 1"])
    press(page, "Archive")
    expect(page.locator("#panel-title")).to_have_text("1 spell")
    press(page, "Archive")
    expect(page.locator("#toasts")).to_contain_text("1 spell is now archived.")


def test_ticked_spells_go_to_a_pack(group, visit):
    page = visit(group.gm, f"{group.url}/spells?system=cosmos&school=Time+/+Paratemporal")
    page.get_by_label("Tick all 2").check()
    press(page, "Pack")
    page.wait_for_url("**/pack?*")
    expect(page.locator("label:has([name=spells]:checked)")).to_have_text(["Time Shift", "Wagon of Hours"])


def test_a_long_catalogue_keeps_its_ticks_from_page_to_page(group, visit):
    for number in range(100):
        group.gm.post(f"{group.url}/spells", {"system": "bridge", "name": f"Rite {number}"})
    group.gm.post(f"{group.url}/spells", {"system": "bridge", "name": "Zap"})
    page = visit(group.player, f"{group.url}/spells?system=bridge")
    page.get_by_label("Tick Rite 0").check()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#catalogue strong")).to_have_text(["Zap", "Rite 0"])


def test_a_pinned_note_is_on_the_rules_page_at_once(group, visit, look):
    written = {
        "title": "Lucky coins",
        "text": "Spend a **coin** to:\n\n- roll again\n- act first",
        "audience": "everyone",
    }
    note = group.gm.post(f"{group.url}/notes", written)
    player = visit(group.player, f"{group.url}/rules")
    gm = visit(group.gm, f"/notes/{note['id']}", phone=False)
    press(gm, "Pin to Rules")
    for page, name in ((gm, "house-rule-gm"), (player, "house-rule")):
        expect(page.locator("#rules section").first).to_contain_text("Lucky coins")
        look(page, name)
