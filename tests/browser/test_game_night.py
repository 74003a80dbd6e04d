"""A GM and two players share a table, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import control, press, tap
from tests.characters.factories import blast, hero
from tests.factories import id_of

pytestmark = pytest.mark.slow

TABLET = {"width": 820, "height": 1100}


def test_a_scene_in_each_system_reaches_everyone(group, visit, look, loaded_dice):
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    hero(group, group.gm, "The Lurker", visibility="hidden")
    one, two = visit(group.player, mika), visit(group.other, f"{rin}/tab/cosmos")
    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    gm.set_viewport_size(TABLET)
    tile = gm.locator(f"#tile-{id_of(mika)}")

    # Sorcery, while the other player is in the middle of a sentence.
    two.get_by_label("More for Rin").click()
    press(two, "Name, gear and notes")
    notes = two.locator("#panel").get_by_label("Notes", exact=True)
    notes.press_sequentially("The bridge is")
    notes.press("ArrowLeft")
    notes.press("ArrowLeft")
    tap(one, "Cast Minor Blast")
    one.locator("#panel").get_by_role("checkbox", name="Rin", exact=True).check()
    press(one.locator("#panel"), "Cast")
    press(one.locator("#panel"), "Done")
    expect(two.locator("#toasts[aria-live]")).to_contain_text("Mika casts Minor Blast at Rin.")
    expect(tile.locator(".sorcery")).to_contain_text("9/10")
    two.keyboard.type("really ")
    expect(notes).to_have_value("The bridge really is")
    press(two.locator("#panel"), "Save")

    # Cosmos, while the target's phone has no signal.
    two.context.set_offline(True)
    expect(two.locator("#offline")).to_contain_text("Connection lost")
    press(one, "Cosmos")
    one.locator("#cosmos-spells a[href*='/cosmos/cast']").click()
    one.locator("#panel").get_by_role("radio", name="Rin").check()
    loaded_dice(5, 6, 1, 1, 4)
    press(one.locator("#panel"), "Cast")
    expect(one.locator("#panel")).to_contain_text("for 4 damage")
    tap(two, "Dice")
    expect(two.locator("#toasts")).to_contain_text("safe to try again")
    look(two, "night-offline")
    two.context.set_offline(False)
    expect(two.locator("#offline")).to_be_hidden()
    expect(two.locator("#lately")).to_contain_text("Mika casts Damage 1 at Rin")

    # The Bridge Hack, while the GM is typing a refusal that they then think better of.
    press(two, "Bridge")
    tap(two, "Cast a spell")
    two.locator("#panel").get_by_label("Control Mind").check()
    press(two.locator("#panel"), "Ask the GM")
    gm.get_by_text("Refuse it").click()
    refusal = gm.get_by_label("Note to the player")
    refusal.press_sequentially("Not on a")
    group.player.post(f"{group.url}/roll", {"label": "nerve"})
    expect(gm.locator(".screen-log")).to_contain_text("for nerve")
    expect(refusal).to_be_focused()
    expect(refusal).to_have_value("Not on a")
    look(gm, "night-screen-tablet")
    tap(gm, "3 successes")
    expect(two.locator("#panel .drawn-cards > li")).to_have_count(4)
    press(gm.locator("#panel"), "Done")

    # The GM takes the evening back to its first cast.
    tap(gm.locator(".screen-log"), "Mika casts Minor Blast")
    press(gm.locator("#panel"), "Undo")
    expect(gm.locator("#panel .working li")).to_have_count(3)
    look(gm, "night-undo-back")
    press(gm.locator("#panel"), "Undo all 3")
    expect(tile.locator(".sorcery")).to_contain_text("10/10")
    expect(two.locator("#deck b")).to_have_text("52")
    for player in (one, two):
        expect(player.locator("body")).not_to_contain_text("Lurker")


def test_an_update_keeps_scroll(group, visit):
    mika = hero(group, group.player)
    page = visit(group.player, mika)
    page.evaluate("scrollTo({top: 120, behavior: 'instant'})")
    blast(group, group.gm, mika)
    expect(page.locator("#pp b")).to_have_text("9")
    assert page.evaluate("scrollY") == 120


def test_a_lost_answer_can_be_retried_and_a_double_tap_acts_once(group, visit):
    mika = hero(group, group.player)
    page = visit(group.player, mika)
    panel = page.locator("#panel")

    def lose_the_answer(route):
        group.player.browser.post(
            route.request.url, route.request.post_data, content_type="application/x-www-form-urlencoded"
        )
        route.abort()

    tap(page, "Cast Minor Blast")
    panel.get_by_label("Nobody in particular").check()
    expect(control(panel, "Cast", exact=True)).to_be_enabled()
    page.route(lambda url: "/sorcery/cast" in url and "quote" not in url, lose_the_answer, times=1)
    press(panel, "Cast")
    expect(page.locator("#toasts")).to_contain_text("safe to try again")
    press(panel, "Cast")
    press(panel, "Done")
    assert group.gm.get(mika)["sorcery"]["pp"] == 9

    control(page, "End turn").dblclick()
    expect(page.locator("#lately")).to_contain_text("turn")
    assert [event["kind"] for event in group.events(group.gm)].count("end-turn") == 1


def test_an_answer_is_shown_though_an_update_took_its_button_away(group, visit):
    mika = hero(group, group.player)
    group.player.post(f"{mika}/bridge/cast", {"verb": "sense", "noun": "mind"})
    gm = visit(group.gm, f"{group.url}/queue", phone=False)

    def overtake(route):
        gm.evaluate("document.querySelector('[id^=waiting-]').remove()")
        route.continue_()

    gm.route("**/answer", overtake)
    tap(gm, "1 success")
    expect(gm.locator("#panel .drawn-cards > li")).to_have_count(4)


def reach(page, name):
    """Tabs to the control whose name has these words, and presses Enter."""
    target = control(page.locator("#panel") if page.locator("#panel[open]").count() else page, name)
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("control => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches “{name}”")


def test_a_cast_in_each_system_takes_only_a_keyboard(group, visit, loaded_dice):
    mika = hero(group, group.player)
    page, gm = visit(group.player, mika), visit(group.gm, f"{group.url}/queue", phone=False)
    title, panel = page.locator("#panel-title"), page.locator("#panel")

    reach(page, "Cast Minor Blast")
    expect(title).to_be_focused()
    panel.get_by_label("Nobody in particular").press("Space")
    reach(page, "Cast")
    expect(panel).to_contain_text("Mika casts Minor Blast")
    page.keyboard.press("Escape")
    expect(page.locator("#pp b")).to_have_text("9")
    expect(control(page, "Cast Minor Blast")).to_be_focused()

    reach(page, "Cosmos")
    reach(page, "Cast Damage 1")
    expect(title).to_be_focused()
    loaded_dice(3, 3, 2)
    panel.get_by_role("radio", name="Nobody in particular").press("Space")
    reach(page, "Cast")
    reach(page, "Pay 3 more")
    reach(page, "Done")

    reach(page, "Bridge")
    reach(page, "Cast a spell")
    expect(title).to_be_focused()
    reach(page, "Ask the GM")
    reach(gm, "1 success")
    expect(panel.locator(".drawn-cards > li")).to_have_count(4)
