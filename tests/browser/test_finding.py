"""The menu, the search palette and the keys."""

import pytest
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}


@pytest.mark.parametrize("size", [{"width": 360, "height": 740}, LAPTOP])
def test_all_of_the_menu_is_in_view(group, visit, look, size):
    page = visit(group.gm, f"/campaigns/{group.id}/notes")
    page.set_viewport_size(size)
    page.get_by_label("Menu", exact=True).click()
    menu = page.locator(".site-header .menu")
    expect(menu.locator(".eyebrow")).to_have_text(["Look up", "Play", "Prepare", "Campaign", "You"])
    for entry in menu.locator("a, button").all():
        entry.click(trial=True)
    assert menu.locator("> div").evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(menu.locator("> div")).to_be_in_viewport(ratio=1)
    look(page, f"menu-{size['width']}")


def test_notes_and_rules_are_in_the_bar_where_there_is_room(group, visit):
    page = visit(group.gm, f"/campaigns/{group.id}/rules")
    links = page.locator("#main-nav a:visible")
    expect(links).to_have_text(["Screen", "Party", "Queue", "Spells", "Log", "Dice"])
    page.set_viewport_size(LAPTOP)
    expect(links).to_have_text(["Screen", "Party", "Queue", "Spells", "Log", "Notes", "Rules", "Dice"])
    expect(page.locator("#main-nav [aria-current]")).to_have_text("Rules")


@pytest.mark.parametrize("system", ["cosmos", "sorcery"])
def test_a_blank_spell_starts_at_its_name_and_isnt_appraised(group, visit, look, system):
    page = visit(group.player, f"{group.url}/spells/{system}/new")
    expect(page.locator("#appraisal")).to_have_text(
        "Say what the spell does, and its level and odds appear here."
    )
    assert page.locator("#id_name").bounding_box()["y"] < 230
    look(page, f"blank-{system}")
    page.locator("#id_description").fill("It rains frogs.")
    expect(page.locator("#appraisal .suggestion")).to_be_visible()
