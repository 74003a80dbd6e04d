"""What happens between actions: lost answers, stray taps, and pages that have gone stale."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from tests.browser.helpers import panel, pause, press, tap
from tests.characters.factories import hero

pytestmark = pytest.mark.slow


def kinds(group):
    return [event["kind"] for event in group.events(group.gm)]


def test_a_retry_after_a_lost_answer_and_a_refresh_acts_once(group, visit):
    page = visit(group.player, hero(group, group.player))

    def lose_the_answer(route):
        group.player.browser.post(
            route.request.url,
            route.request.post_data,
            "application/x-www-form-urlencoded",
            headers={"HX-Request": "true"},
        )
        route.abort()

    page.route("**/end-turn", lose_the_answer, times=1)
    press(page, "End turn")
    expect(page.locator("#toasts")).to_contain_text("safe to try again")
    expect(page.locator("#lately")).to_contain_text("turn")
    press(page, "End turn")
    expect(page.locator("#toasts")).to_contain_text("Your earlier try had gone through")
    assert kinds(group).count("end-turn") == 1
    pause(page)
    with page.expect_response("**/end-turn"):
        press(page, "End turn")
    assert kinds(group).count("end-turn") == 2


def test_a_tap_on_a_toast_dismisses_it_and_presses_nothing_beneath(group, visit):
    page = visit(group.player, f"{hero(group, group.player)}/tab/bridge", reduced_motion="reduce")
    page.evaluate("showToast('Rin rests.', 'failed')")
    toast = page.locator("#toasts .snackbar")
    box = toast.bounding_box()
    # Whatever the layout, one attribute now lies under the whole screen.
    page.locator("#attributes button").first.evaluate(
        "button => { button.style = 'position: fixed; inset: 0; width: 100%' }"
    )
    page.mouse.dblclick(box["x"] + 20, box["y"] + box["height"] / 2)
    expect(toast).to_have_count(0)
    assert page.locator(".htmx-request, #panel[open]").count() == 0
    assert "check" not in kinds(group)


def test_a_page_goes_when_its_viewer_may_no_longer_see_it(group, visit):
    lurker = group.character(group.gm, "The Lurker", sorcery={})
    role = f"{group.url}/members/{group.other.user.pk}"
    group.gm.patch(role, {"role": "gm"})
    player = visit(group.player, lurker)
    screen, sheet = (visit(group.other, path) for path in (f"{group.url}/screen", hero(group, group.player)))
    group.gm.patch(lurker, {"visibility": "hidden"})
    group.gm.patch(role, {"role": "player"})
    for page, notice in (
        (player, "no longer available"),
        (screen, "no longer available"),
        (sheet, "no longer a GM"),
    ):
        expect(page.locator("#toasts")).to_contain_text(notice)
        assert "The Lurker" not in page.locator("main").inner_text()
        expect(page.locator("body")).to_have_attribute("data-role", "player")


def test_a_page_that_the_browser_kept_for_its_back_button_is_loaded_again(group, visit):
    page = visit(group.player, hero(group, group.player))
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()


def test_a_refused_form_opens_at_its_first_error(group, visit, look):
    mika = hero(group, group.player)
    page = visit(group.player, f"{group.url}/characters/new")
    page.get_by_role("textbox", name="Name", exact=True).fill("Wren")
    for game in page.locator("[name=games]").all():
        game.check()
    card = page.get_by_label("INT", exact=True)
    card.fill("no card")
    press(page, "Create character")
    expect(page.locator("main :focus")).to_be_in_viewport()
    expect(card).to_be_focused()

    page.goto(f"{mika}/tab/cosmos")
    tap(page, "Cast Damage 1")
    press(panel(page), "Cast")
    expect(panel(page).locator(":focus")).to_have_text("Choose who or what this is aimed at.")
    look(page, "cosmos-needs-a-target")


def test_a_list_that_was_corrected_on_disk_is_asked_for_again(group, visit, tmp_path):
    page = visit(group.gm, f"{group.url}/lists/sorcery/import")
    file, field = tmp_path / "spells.csv", page.get_by_label("CSV, TSV or XLSX file")
    file.write_text("Name,Level\nSpark,high\n")
    field.set_input_files(file)
    expect(page.locator("#preview")).to_contain_text("high")
    file.write_text("Name,Level\nSpark,2\nEmber,3\n")
    # Chromium compares the times of change to the second.
    os.utime(file, (file.stat().st_atime, file.stat().st_mtime + 5))
    press(page, "Preview")
    expect(page.locator("#toasts")).to_contain_text("“spells.csv” has changed or moved since you chose it.")
    field.set_input_files(file)
    expect(page.locator("#preview")).to_contain_text("Ember")


def test_a_browser_that_cannot_mix_colours_still_shows_its_ticks(group, visit):
    def without_mixing(route):
        name = urlsplit(route.request.url).path.removeprefix("/static/")
        css = Path(finders.find(name)).read_text(encoding="utf-8")
        route.fulfill(body=css.replace("color-mix(", "unknown("), content_type="text/css")

    page = visit(group.gm, "/healthz")
    page.route(lambda url: "/static/css/" in url, without_mixing)
    page.goto(f"{group.url}/roll")
    page.get_by_label("In secret").check()
    expect(page.get_by_label("In secret")).to_have_css("background-color", "rgb(77, 58, 158)")
    expect(page.locator(".btn-soft").first).to_have_css("background-color", "rgb(244, 239, 228)")
