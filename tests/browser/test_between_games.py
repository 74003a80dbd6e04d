"""A night from start to recap, a note, and the count in a tab that is in the background."""

import pytest
from playwright.sync_api import expect

from tests.characters.factories import damage, hero
from tests.rolls import CRITICAL

pytestmark = pytest.mark.slow

NOTE = """# The ferryman
He wants **2*3 silver** and *never* looks at the water.

1. Ask about the bell
   - and who rang it
2. See [the map](https://example.org/map)

> The river remembers."""


def test_a_night_ends_in_a_recap_and_a_sheet_to_take_home(group, visit, look):
    mika = hero(group, group.player)
    gm, player = visit(group.gm, f"{group.url}/screen", phone=False), visit(group.player, mika)
    gm.get_by_role("button", name="Start the night").click()
    expect(gm.get_by_role("button", name="End the night")).to_be_visible()
    damage(group, group.gm, mika, rolls=CRITICAL)
    asked = group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 3})
    expect(gm).to_have_title("(1) GM’s screen · Test table")
    look(gm, "night-screen")
    group.gm.post(f"/requests/{asked['id']}/approve")
    gm.get_by_role("button", name="End the night").click()
    gm.get_by_label("Title").fill("The ford")
    gm.get_by_label("Publish the recap").check()
    look(gm, "night-editor")
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("heading", name="Night 1: The ford")).to_be_visible()

    offer = player.locator(".notice").get_by_role("link", name="Save to my phone")
    with player.expect_download() as download:
        offer.click()
    assert download.value.suggested_filename.endswith(".pdf")
    look(player, "night-offer")
    player.goto(group.url)
    expect(player.locator("#last-recap")).to_contain_text("Mika gets 3 GP.")
    look(player, "night-party")
    player.goto(f"{group.url}/log")
    look(player, "night-log")

    player.goto(f"{group.url}/notes")
    player.get_by_role("link", name="New note").click()
    player.get_by_label("Title").fill("Clues")
    player.get_by_label("Text").fill(NOTE)
    look(player, "note-editor")
    player.get_by_role("button", name="Save").click()
    expect(player.locator(".written strong")).to_have_text("2*3 silver")
    look(player, "note")
    gm.goto(f"{group.url}/notes?q=the")
    look(gm, "notes")

    gm.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    group.player.post(f"{mika}/requests", {"kind": "gp"})
    expect(gm).to_have_title("(1) Notes · Test table")


def test_unsaved_writing_outlives_the_removal_of_its_note(group, visit):
    note = f"/notes/{group.gm.post(f'{group.url}/notes', {'audience': 'everyone'})['id']}"
    writer, idler = (visit(person, f"{note}/edit") for person in (group.player, group.other))
    writer.get_by_label("Text").fill("An hour’s work")
    group.gm.delete(note, 204)
    expect(idler.locator("#toasts")).to_contain_text("no longer available")
    warning = writer.get_by_text("Copy what you have written")
    expect(warning).to_be_visible()
    group.gm.post(f"{note}/restore")
    expect(warning).to_be_hidden()
    writer.get_by_role("button", name="Save").click()
    expect(writer.locator(".written")).to_have_text("An hour’s work")
