"""From an invite to a first spell on a phone, in each game and by both ways, counting the taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import control, panel, press
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow

# Every click in the page is counted, whichever line of the test makes it. Typing is not a tap.
COUNT_TAPS = (
    "addEventListener('click', () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1, true)"
)


def join(group, visit, name):
    page = visit(None, "/healthz")
    page.add_init_script(COUNT_TAPS)
    page.goto(f"/join/{group.gm.post(f'{group.url}/invites')['token']}")
    page.get_by_label("Name").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    press(page, "Sign up and join")
    press(page, "New character")
    return page


def taps(page):
    return int(page.evaluate("sessionStorage.taps"))


def cast(page, spell):
    page.locator("main li").filter(has_text=spell).locator("a[href*='/cast']").first.click()
    confirm(page, spell)


def confirm(page, spell):
    press(panel(page), "Cast")
    expect(page.locator("#lately")).to_contain_text(f"casts {spell}")


def test_a_ready_made_character_casts_in_five_taps(group, visit, look, loaded_dice):
    for name, spell in (("Akane", "Anime Leap"), ("Dessa", "Force Shield 1"), ("Wren", "Smell of Sorcery")):
        page = join(group, visit, f"For {name}")
        if name == "Akane":
            look(page, "newcomers-start")
        control(page, f"Play {name}").click()
        expect(control(page, f"Try {spell}")).to_be_in_viewport(ratio=1)
        look(page, f"newcomers-{name.lower()}")
        loaded_dice(*([5, 5] if name == "Dessa" else []))
        press(page, f"Try {spell}")
        confirm(page, spell)
        assert taps(page) == 5
        page.close()
    group.character(group.player, "Max", sorcery={"pp_max": 99}, cosmos={"profile": "FFFFFF"})
    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    expect(gm.locator("#newcomers li strong")).to_have_text(["Max"])
    look(gm, "newcomers-screen")


def next_step(page, title):
    press(page, "Next")
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def send(page, gm, name):
    page.get_by_label("What are they called?").fill(name)
    press(page, "Send to the GM")
    expect(page.locator("main")).to_contain_text("can play once the GM has approved")
    press(gm.locator("#requests"), "Review")
    press(panel(gm), "Approve")
    expect(page.locator("main")).not_to_contain_text("can play once")


def test_a_guided_character_casts_in_a_dozen_taps_or_fewer(group, visit, look, loaded_dice):
    gm = visit(group.gm, f"{group.url}/screen", phone=False)

    page = join(group, visit, "Sorcerer")
    control(page.locator("#start-sorcery"), "Make your own").click()
    look(page, "guide-sorcery-numbers")
    next_step(page, "Sorcery Level")
    look(page, "guide-sorcery-level")
    next_step(page, "Spells")
    page.get_by_label("Anime Leap").check()
    expect(page.locator("#tally")).to_contain_text(
        "16 of 30 GP left. Free spells to pick: 2 of level 1, 1 of"
    )
    page.reload()
    expect(page.get_by_label("Anime Leap")).to_be_checked()
    expect(page.locator("#tally")).to_be_in_viewport()
    look(page, "guide-sorcery-spells")
    next_step(page, "Name")
    look(page, "guide-name")
    send(page, gm, "Mika")
    cast(page, "Anime Leap")
    assert taps(page) == 10
    page.close()

    page = join(group, visit, "Medium")
    control(page.locator("#start-cosmos"), "Make your own").click()
    loaded_dice(*[4] * 15, 5, 5)
    press(page, "Roll")
    expect(page.get_by_label("Force (FOR)")).to_have_value("12")
    look(page, "guide-cosmos-scores")
    next_step(page, "Training")
    next_step(page, "Spells")
    page.get_by_label("Force Shield 1").check()
    expect(page.locator("#tally")).to_contain_text("7 of 8 levels")
    next_step(page, "Name")
    send(page, gm, "Rin")
    cast(page, "Force Shield 1")
    assert taps(page) == 11
    page.close()

    page = join(group, visit, "Bridger")
    control(page.locator("#start-bridge"), "Make your own").click()
    press(page, "Deal")
    expect(page.get_by_label("Strength")).not_to_have_value("")
    look(page, "guide-bridge-cards")
    next_step(page, "Temple and patron")
    next_step(page, "Name")
    send(page, gm, "Ash")
    press(page, "Cast a spell")
    press(panel(page), "Ask the GM")
    control(gm, "1 success").click()
    expect(panel(page).locator(".drawn-cards > li")).to_have_count(4)
    assert taps(page) == 9
