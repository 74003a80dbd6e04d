"""The GM keeps each kind of secret through the pages, on a phone, and a player looks for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import panel, press, tap

pytestmark = pytest.mark.slow


def test_an_npc_is_known_by_name_only_and_then_not_at_all(group, visit, look):
    lurker = group.character(group.gm, "The Lurker", sorcery={"hp_max": 487})
    gm, player = visit(group.gm, lurker), visit(group.player, group.url)
    party = player.locator("main")

    def show(how_much):
        gm.get_by_label("More for The Lurker").click()
        press(gm, "Name, gear and notes")
        panel(gm).get_by_label("What players see").select_option(label=how_much)
        look(gm, "secret-npc")
        press(panel(gm), "Save")
        expect(panel(gm)).to_be_hidden()

    expect(party).to_contain_text("487")
    show("Players can target it by name, but see no numbers")
    expect(party).not_to_contain_text("487")
    expect(party).to_contain_text("The Lurker")
    show("Players don’t know of it")
    expect(party).not_to_contain_text("The Lurker")


def test_a_secret_spells_school_leaves_the_filter_of_an_open_catalogue(group, visit):
    spell = group.gm.post(
        f"{group.url}/spells", {"system": "cosmos", "name": "Hush", "school": "Veiled Hand"}
    )
    player = visit(group.player, f"{group.url}/spells?system=cosmos")
    chooser = player.get_by_role("combobox", name="School")
    expect(chooser).to_contain_text("Veiled Hand")
    (chosen,) = player.get_by_role("combobox", name="Sort").select_option(label="By name")
    group.gm.patch(f"/spells/{spell['id']}", {"secret": True})
    expect(chooser).not_to_contain_text("Veiled Hand")
    expect(player.get_by_role("combobox", name="Sort")).to_have_value(chosen)


def test_a_hidden_npc_leaves_the_filter_of_an_open_log(group, visit):
    lurker = group.character(group.gm, "The Lurker", sorcery={})
    group.character(group.gm, "The Warden", sorcery={})
    gm, player = visit(group.gm, lurker), visit(group.player, f"{group.url}/log")
    chooser = player.get_by_role("combobox", name="Character")
    expect(chooser).to_contain_text("The Lurker")
    (chosen,) = chooser.select_option(label="The Warden")
    gm.get_by_label("More for The Lurker").click()
    press(gm, "Name, gear and notes")
    panel(gm).get_by_label("What players see").select_option(label="Players don’t know of it")
    press(panel(gm), "Save")
    expect(chooser).not_to_contain_text("The Lurker")
    expect(chooser).to_have_value(chosen)


def test_a_secret_spell_leaves_a_players_catalogue(group, visit):
    player = visit(group.player, f"{group.url}/spells?system=cosmos")
    expect(player.locator("main")).to_contain_text("Time Shift")
    gm = visit(group.gm, f"/spells/{group.spell('Time Shift')}")
    press(gm, "Edit")
    gm.get_by_label("Secret: only GMs").check()
    press(gm, "Save")
    expect(gm.get_by_text("Secret", exact=True)).to_be_visible()
    player.reload()
    expect(player.locator("main")).not_to_contain_text("Time Shift")


def test_a_secret_roll_and_the_gms_notes_reach_only_the_gm(group, visit, look):
    mika = group.character(group.player, sorcery={})
    gm = visit(group.gm, mika)
    press(gm, "Notes")
    press(gm, "Edit the GM’s notes")
    panel(gm).get_by_label("GM’s notes").fill("Heir to the throne")
    press(panel(gm), "Save")
    expect(gm.locator("main")).to_contain_text("Heir to the throne")
    tap(gm, "Dice")
    panel(gm).get_by_label("In secret").check()
    panel(gm).get_by_role("textbox", name="Dice").fill("7d12")
    press(panel(gm), "Roll")
    expect(panel(gm).get_by_text("7d12").first).to_be_visible()
    look(gm, "secret-roll")

    player = visit(group.player, mika)
    press(player, "Notes")
    expect(player.get_by_text("Nothing carried yet.")).to_be_visible()
    assert "Heir to the throne" not in player.content()
    for page in (gm, player):
        page.goto(f"{group.url}/log")
    assert ["7d12" in page.locator("main").inner_text() for page in (gm, player)] == [True, False]
    assert "Heir to the throne" not in player.content()
