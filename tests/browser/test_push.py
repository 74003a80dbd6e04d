"""A page with its socket, without one, and with one that has died."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import press, tap
from tests.characters.factories import blast, hero

pytestmark = pytest.mark.slow

SHOW = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def connected(page):
    page.wait_for_function("() => socket?.readyState === WebSocket.OPEN && !running")
    return page


def requests_of(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    return asked


def test_an_idle_page_asks_nothing_and_a_change_costs_it_one_request(group, visit):
    mika = hero(group, group.player)
    page = visit(group.player, mika)
    page.clock.install()
    page.reload()
    asked = requests_of(connected(page))
    page.clock.run_for(9_000)
    blast(group, group.gm, mika)
    expect(page.locator("#toasts")).to_contain_text("Mika casts Minor Blast")
    expect(page.locator("#pp b")).to_have_text("9")
    assert [url for url in asked if "/static/" not in url] == [page.url]


def test_an_editor_keeps_its_writing_and_gets_only_its_frame_with_the_menu(group, visit):
    page = connected(visit(group.player, f"{group.url}/notes/new"))
    page.get_by_label("Title").fill("Half a thought")
    page.get_by_label("Menu", exact=True).click()
    real_dice = page.get_by_role("link", name="Real dice")
    expect(real_dice).to_have_count(0)
    with page.expect_request(page.url) as refresh:
        group.options(manual_rolls=True)
    assert refresh.value.headers["live-refresh"] == "frame"
    real_dice.click()
    expect(page.locator("#panel")).to_be_visible()
    expect(page.get_by_label("Title")).to_have_value("Half a thought")


def test_eight_tabs_of_one_browser_all_keep_up_and_can_act(group, visit):
    mika = hero(group, group.player)
    tabs = [visit(group.player, mika)]
    for _ in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(mika)
    for tab in tabs:
        connected(tab)
    tap(tabs[-1], "Cast Minor Blast")
    tabs[-1].locator("#panel").get_by_label("Nobody in particular").check()
    press(tabs[-1].locator("#panel"), "Cast")
    for tab in tabs:
        expect(tab.locator("#pp b")).to_have_text("9")
    expect(tabs[0].locator("#toasts")).to_contain_text("Mika casts Minor Blast")
    expect(tabs[-1].locator("#toasts")).not_to_contain_text("Mika casts Minor Blast")


def test_a_phone_whose_socket_died_in_its_sleep_catches_up_on_waking(group, visit):
    mika = hero(group, group.player)
    page = connected(visit(group.player, mika))
    page.evaluate(SHOW, True)
    page.evaluate("socket.onmessage = null; clearTimeout(silence)")
    blast(group, group.gm, mika)
    page.evaluate(SHOW, False)
    expect(page.locator("#pp b")).to_have_text("9")
    connected(page)
    blast(group, group.gm, mika)
    expect(page.locator("#pp b")).to_have_text("8")


def test_a_page_replaces_a_socket_that_has_gone_silent(group, visit):
    mika = hero(group, group.player)
    page = visit(group.player, mika)
    page.clock.install()
    page.reload()
    connected(page).evaluate("socket.onmessage = null")
    blast(group, group.gm, mika)
    page.clock.run_for(26_000)
    expect(page.locator("#pp b")).to_have_text("9")
    assert connected(page).evaluate("socket.onmessage !== null")


def test_a_page_that_is_refused_a_socket_polls(group, visit, monkeypatch):
    monkeypatch.setattr("spellwright.serving.push.MOST_SOCKETS", 0)
    mika = hero(group, group.player)
    page = visit(group.player, mika)
    for left in ("9", "8"):
        blast(group, group.gm, mika)
        expect(page.locator("#pp b")).to_have_text(left)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_that_was_signed_out_elsewhere_is_taken_away(group, visit):
    hero(group, group.player)
    page = connected(visit(group.player, group.url))
    expect(page.locator("main")).to_contain_text("Mika")
    group.player.browser.post("/logout")
    expect(page).to_have_url(re.compile(rf"/login\?next={group.url}$"))
    expect(page.locator("body")).not_to_contain_text("Mika")


def test_unsaved_writing_outlasts_being_signed_out_elsewhere(group, visit):
    page = connected(visit(group.player, f"{group.url}/notes/new"))
    page.get_by_label("Title").fill("The dragon’s hoard")
    group.player.browser.post("/logout")
    expect(page.locator("#offline")).to_have_text("You are signed out. Sign in again in another tab.")
    expect(page.get_by_label("Title")).to_have_value("The dragon’s hoard")


def test_a_cast_fetches_its_own_page_once_and_nothing_else(group, visit):
    mika = hero(group, group.player)
    page = connected(visit(group.player, mika))
    tap(page, "Cast Minor Blast")
    page.locator("#panel").get_by_label("Nobody in particular").check()
    fetched = []
    page.on("request", lambda request: request.resource_type == "fetch" and fetched.append(request.url))
    press(page.locator("#panel"), "Cast")
    expect(page.locator("#pp b")).to_have_text("9")
    connected(page)
    assert fetched == [page.url]


def test_the_tv_is_pushed_to_and_is_cut_off_when_its_link_ends(group, visit):
    mika = hero(group, group.player)
    link = group.gm.post(f"{group.url}/table-view")["url"]
    tv = connected(visit(None, urlsplit(link).path, phone=False))
    asked = requests_of(tv)
    blast(group, group.gm, mika)
    expect(tv.locator("body")).to_contain_text("Mika casts Minor Blast")
    assert [url for url in asked if "/pulse" in url] == []
    group.gm.delete(f"{group.url}/table-view")
    expect(tv.locator("body")).to_contain_text("This link for the TV has ended")
    expect(tv.locator("body")).not_to_contain_text("Mika")
