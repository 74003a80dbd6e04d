"""The GM makes a foe, and a player on a phone fights it with a knife and a spell."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import control, panel, press, tap
from tests.characters.factories import at, hero

pytestmark = pytest.mark.slow


def test_a_foe_is_made_and_fought(group, visit, look):
    mika = hero(
        group, group.player, armor=1, saved_rolls=[{"name": "Knife", "dice": "2d8+2", "damage": "1d6"}]
    )
    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    press(gm, "New NPC")
    gm.get_by_label("Name").first.fill("Cultist")
    gm.get_by_label("What players see").select_option("name-only")
    gm.get_by_role("checkbox", name="Sorcery").check()
    for label, typed in (("Roll", "Club"), ("Dice", "2d8"), ("Damage", "1d4")):
        gm.get_by_role("group", name="Saved roll 1").get_by_label(label).fill(typed)
    look(gm, "foes-new-npc")
    press(gm, "Create NPC")
    expect(gm.locator("#saved-rolls")).to_contain_text("2d8, damage 1d4")
    fighters = [{**at(mika), "initiative": 20}, {**at(gm.url), "copies": 7}, {"name": "Hydra"}]
    fight = f"/fights/{group.gm.post(f'{group.url}/fights', {'name': 'Ambush', 'fighters': fighters})['id']}"
    group.gm.post(f"{fight}/start")
    group.gm.post(f"{mika}/add-condition", {"name": "dazed", "turns": 2})

    player = visit(group.player, mika)
    press(player, "Knife")
    panel(player).get_by_role("checkbox", name="Cultist 2").check()
    look(player, "foes-knife")
    press(panel(player), "Roll")
    expect(panel(player)).to_contain_text("waits for the GM")
    press(panel(player), "Done")
    tap(player, "Cast Minor Blast")
    expect(panel(player).get_by_role("checkbox", name="Cultist 2", exact=True)).to_be_checked()
    cast = panel(player).get_by_role("button", name="Cast", exact=True)
    expect(panel(player).locator("footer .price")).to_have_text("1 PP")
    expect(cast).to_be_in_viewport()
    look(player, "foes-targets")
    for name in ("Cultist 3", "Cultist 4"):
        panel(player).get_by_role("checkbox", name=name, exact=True).check()
    panel(player).get_by_role("checkbox", name="Cultist 4", exact=True).uncheck()
    cast.click()
    press(panel(player), "Done")
    control(player, "Cast again").click()
    expect(panel(player)).to_contain_text("Mika casts Minor Blast at Cultist 3.")
    press(panel(player), "Done")
    for _ in range(3):
        group.gm.post(f"{fight}/next")
    expect(player.locator(".conditions")).to_contain_text("dazed (1 turn)")
    look(player, "foes-sheet")

    gm.goto(f"{group.url}/screen")
    look(gm, "foes-screen")
    press(gm.locator("#blows"), "Hit")
    expect(gm.locator(".screen-log")).to_contain_text("Mika’s Knife deals")


def test_foes_are_made_from_lines_and_brought_in_from_the_bestiary(group, visit, look):
    group.gm.patch(group.url, {"systems": ["cosmos"]})
    gm = visit(group.gm, f"{group.url}/characters/new-npc", phone=False)
    gm.set_viewport_size({"width": 1366, "height": 768})
    for seen in (
        gm.get_by_label("Name").first,
        gm.get_by_label("In the scene"),
        gm.get_by_text("Create NPC"),
    ):
        expect(seen).to_be_in_viewport(ratio=1)
    gm.keyboard.type("Dock thug 978654 Blade-1, Brawling-2")
    gm.get_by_label("Tags").fill("Docks")
    gm.get_by_label("In the scene").uncheck()
    press(gm, "Save and add another")
    expect(gm.locator("#toasts")).to_contain_text("Dock thug is saved.")
    expect(gm.get_by_label("Name").first).to_be_empty()
    gm.get_by_label("Name").first.fill("Sea witch")
    for search, spell in (("force sh", "Force Shield 1"), ("damage", "Damage 1")):
        gm.get_by_role("searchbox").fill(search)
        gm.get_by_role("checkbox", name=spell, exact=True).check()
    gm.get_by_role("searchbox").press("Enter")
    press(gm, "Create NPC")
    expect(gm.locator("main")).to_contain_text("Away")
    thug, witch = group.gm.get(f"{group.url}/characters?present=false&tag=docks")["items"]
    assert (thug["cosmos"]["magic"], len(witch["cosmos"]["ready"])) == (None, 2)

    gm.goto(f"{group.url}/bestiary")
    gm.get_by_label("Tick Sea witch").check()
    gm.get_by_label("Search the bestiary").fill("thug")
    expect(gm.locator("#bestiary li")).to_have_count(1)
    press(gm, "Bring in Dock thug")
    expect(gm.locator("#bestiary li")).to_contain_text("Send away")
    gm.get_by_label("Tick Dock thug").check()
    look(gm, "bestiary")
    press(gm, "New fight")
    for name in ("Dock thug", "Sea witch"):
        expect(panel(gm).get_by_label(name)).to_have_value("1")
    gm.keyboard.press("Escape")
    press(gm, "Pack")
    expect(gm.locator("[name=characters]:checked")).to_have_count(2)
