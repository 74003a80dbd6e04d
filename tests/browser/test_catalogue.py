"""Browsing the catalogue, and acting on ticked spells."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import panel, press
from tests.characters.factories import hero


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
