"""What a sheet shows without scrolling, and what one tap on it does."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import control, panel, pause, press
from tests.characters.cosmos.factories import Medium
from tests.characters.factories import blast, hero
from tests.characters.sheets.effects.spells import POISON, Invented, modify
from tests.gamenight.fights.factories import Battle

pytestmark = pytest.mark.slow

GAMES = ("sorcery", "cosmos", "bridge")


def crowded(group):
    """A character of all three games in mid-fight, with something in every part of the sheet."""
    rolls = [{"name": "Knife", "dice": "2d6", "damage": "1d6"}, {"name": "Longbow", "dice": "2d8"}]
    mika = hero(group, group.player, "Mika Silverthorn", saved_rolls=rolls, armor=1)
    group.gm.patch(mika, {"cosmos": {"magic": 3, "skills": {"Physics": 1, "Vacc Suit": 0, "Pilot": 2}}})
    for game in GAMES:
        colors = [{"color": name} if game == "cosmos" else {} for name in ("Amber", "Violet", "Green")]
        Invented(group, game, POISON, name=f"Clinging {game} fire", **colors[0]).teach(mika)
        Invented(group, game, POISON, name=f"Nightmare of {game}", **colors[1]).teach(mika)
        Invented(group, game, modify("dex", 1), name=f"Grace of {game}", **colors[2]).cast(mika, mika)
    group.gm.post(f"{mika}/add-condition", {"name": "dazed", "turns": 2})
    group.gm.post(f"{mika}/cosmos/damage", {"amount": 3})
    group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 2, "reason": "The tower"})
    steps = [{"action": "sorcery/buy-level", "body": {"level": 4}}]
    group.player.post(f"{mika}/plan/saved", {"steps": steps})
    Battle(group, mika, "Cultist 1", "Cultist 2")
    return mika


def hidden_of(locator):
    """Returns the text of those elements that are off the screen, or have something over their top or foot."""
    script = """elements => elements.filter(each => {
        const {left, top, width, bottom} = each.getBoundingClientRect();
        return [top + 2, bottom - 2].some(y => !each.contains(document.elementFromPoint(left + width / 2, y)));
    }).map(each => each.ariaLabel ?? each.textContent.trim())"""
    return locator.evaluate_all(script)


def test_three_spells_and_the_head_are_in_view_in_a_crowded_fight(group, visit, look):
    mika = crowded(group)
    blast(group, group.player, mika)
    page = visit(group.player, mika, has_touch=True)
    expect(page.locator("#plan-line")).to_be_in_viewport()
    expect(page.locator("#cast-again")).to_be_in_viewport()
    for game, numbers in zip(GAMES, (2, 4, 2), strict=True):
        page.goto(f"{mika}/tab/{game}")
        casts, head = page.locator(".spell > a"), page.locator(".sheet-head :is(h1, .btn, .vital[href])")
        assert casts.count() - len(hidden_of(casts)) >= 3, game
        assert hidden_of(page.locator(".attributes button")) == []
        expect(control(page, "Remove dazed")).to_be_in_viewport()
        look(page, f"sheet-{game}")
        page.keyboard.press("End")
        expect(casts.first).not_to_be_in_viewport()
        assert (head.count(), hidden_of(head)) == (2 + numbers, []), game

    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(mika)
    assert hidden_of(page.locator("#spellbook h2, #effects h2, #requests h2, #lately h2")) == []
    assert page.locator(".sheet-columns").bounding_box()["width"] > 1200
    look(page, "sheet-laptop")


def test_a_called_roll_covers_neither_the_head_nor_the_spells(group, visit):
    mika = crowded(group)
    group.gm.post(f"{group.url}/calls", {"action": "bridge/check", "body": {"attribute": "int"}})
    page = visit(group.player, f"{mika}/tab/bridge", has_touch=True)
    assert hidden_of(page.locator(".spell > a")) == []
    page.keyboard.press("End")
    expect(page.locator(".spell").first).not_to_be_in_viewport()
    assert hidden_of(page.locator(".sheet-head .vital, .call-prompt")) == []


def test_a_number_opens_damage_healing_and_rest_and_shows_what_is_left(group, visit, look):
    page = visit(group.player, Medium(group, "Damage 1", for_now=2).url)
    page.locator("#end").click()
    panel(page).get_by_label("Amount").fill("7")
    look(page, "sheet-damage")
    press(panel(page), "Take damage")
    expect(page.locator("#end b")).to_have_text("0")
    expect(page.locator("#characteristics [value=END] b")).to_have_text("0")
    look(page, "sheet-unconscious")

    pause(page)
    page.locator("#end").click()
    panel(page).get_by_role("link", name="Heal").click()
    expect(page.locator("#panel-title")).to_have_text("Heal")
    panel(page).get_by_label("Amount").fill("3")
    panel(page).get_by_role("button", name="Heal").click()
    expect(page.locator("#end b")).to_have_text("3")
    page.locator("#for").click()
    expect(page.locator("#panel-title")).to_have_text("Rest")


def test_one_tap_rolls_a_characteristic_or_a_skill(group, visit, look, loaded_dice):
    page = visit(group.player, Medium(group, "Damage 1").url)
    for button, faces, said in (
        ("Save against EDU", (3, 3, 3), "Mika makes a save against EDU."),
        ("Roll Physics-1", (4, 4), "Mika fails a roll of Physics."),
    ):
        loaded_dice(*faces)
        expect(control(page, button)).to_be_in_viewport()
        control(page, button).click()
        expect(panel(page)).to_contain_text(said)
        press(panel(page), "Done")
        pause(page)

    page.get_by_text("Other rolls").click()
    press(page, "Untrained")
    panel(page).get_by_label("Skill").fill("Pilot")
    panel(page).get_by_label("Target number").fill("8")
    expect(page.locator("#stakes")).to_contain_text("8%")  # 11 or 12 on 2D is 3 in 36.
    look(page, "sheet-untrained")
    loaded_dice(5, 6)
    press(panel(page), "Roll")
    expect(panel(page)).to_contain_text("Mika makes a roll of Pilot.")


def test_a_characteristic_is_rolled_without_scripts(group, visit):
    page = visit(group.player, Medium(group).url, java_script_enabled=False)
    control(page, "Save against EDU").click()
    expect(page.locator("main")).to_contain_text("a save against EDU")


def test_the_first_load_is_under_150_kb(group, visit):
    mika = crowded(group)
    page = visit(group.player, mika)
    page.evaluate("document.fonts.ready")
    paths = page.evaluate("performance.getEntriesByType('resource').map(each => new URL(each.name).pathname)")
    files = {path for path in paths if path.startswith("/static/")}
    # The test server sends static files uncompressed, so they are asked of the app itself.
    answers = [group.player.browser.get(path, headers={"Accept-Encoding": "gzip"}) for path in (mika, *files)]
    assert {answer.status_code for answer in answers} == {200}
    assert any(path.endswith(".ttf") for path in files)
    assert sum(len(answer.getvalue()) for answer in answers) < 150_000
