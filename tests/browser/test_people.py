"""From an empty installation to a full table, and a forgotten password."""

import re

import pytest
from playwright.sync_api import expect

from campaign.accounts import one_time_links
from tests.browser.helpers import from_menu, press
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow


def give(page, name, password, button):
    page.get_by_label("Name").fill(name)
    page.locator("[name=password]").fill(password)
    press(page, button)


def test_a_host_starts_a_campaign_and_a_player_joins_and_leaves(transactional_db, visit, look):
    gm = visit(None, "/login", phone=False)
    look(gm, "login-desktop")
    gm.goto(one_time_links.first_account_path())
    give(gm, "Morgan", PASSWORD, "Create account")
    expect(gm.get_by_text("The table is empty")).to_be_visible()
    look(gm, "home-empty")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").first.fill("The Salt Road")
    press(gm, "Create campaign")
    from_menu(gm, "People")
    press(gm, "Make an invite link")
    press(gm, "Copy")
    expect(gm.get_by_text("Copied.")).to_be_visible()

    phone = visit(None, gm.locator(".copy-field code").inner_text())
    look(phone, "join")
    gm.get_by_text("How to let phones in").click()
    phone.get_by_label("Show what I type").check()
    expect(phone.locator("[name=password]")).to_have_attribute("type", "text")
    give(phone, "Robin", PASSWORD, "Sign up and join")
    expect(phone.get_by_text("Welcome to The Salt Road.")).to_be_visible()
    expect(gm.locator("#members")).to_contain_text("Robin")
    look(gm, "people-desktop")

    from_menu(phone, "People")
    gm.get_by_label("Manage Robin").click()
    press(gm, "Make a GM")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    look(phone, "people-phone")
    press(phone, "Revoke")
    expect(gm.get_by_role("button", name="Make an invite link")).to_be_visible()
    phone.get_by_label("Manage Robin").click()
    phone.get_by_role("link", name="Leave the campaign").click()
    press(phone, "Leave")
    expect(phone.get_by_text("You have left The Salt Road.")).to_be_visible()
    expect(gm.locator("#members")).not_to_contain_text("Robin")


def test_a_player_gets_back_in_by_the_hosts_link_and_makes_a_token(group, visit, look):
    group.gm.made_host()
    phone = visit(None, "/")
    give(phone, "player", "forgotten", "Sign in")
    expect(phone.get_by_text("don’t match an account")).to_be_visible()
    phone.get_by_text("Forgot your password?").click()
    look(phone, "login-phone")

    host = visit(group.gm, "/host")
    look(host, "host")
    press(host, "Reset link for player")
    phone.goto(host.locator("#panel .copy-field code").inner_text())
    look(host, "reset-link")
    phone.get_by_label("New password").fill("remembered now")
    press(phone, "Save and sign in")
    expect(phone.get_by_role("link", name="Test table")).to_be_visible()
    look(phone, "home")

    from_menu(phone, "Your account")
    phone.get_by_label("What it is for").fill("Dice bot")
    press(phone, "Make a token")
    press(phone, "Copy")
    phone.get_by_label("What it is for").press("ControlOrMeta+v")
    expect(phone.get_by_label("What it is for")).to_have_value(re.compile(r"^sw_[\w-]{43}$"))
    look(phone, "account")
    press(phone, "Revoke Dice bot")
    expect(phone.get_by_text("That token no longer works.")).to_be_visible()
    expect(phone.locator("#tokens")).not_to_contain_text("Dice bot")
    from_menu(phone, "Sign out")
    expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()
