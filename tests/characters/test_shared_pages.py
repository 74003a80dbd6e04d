"""What the pages that all three games share tell a person."""

import re

from tests.cast import id_of
from tests.characters.heroes import HIT, MISS, at, damage, hero

NOTE = "Not <b>indoors</b>"
NOTE_ON_A_PAGE = "Not &lt;b&gt;indoors&lt;/b&gt;"


def news(table, person, after):
    return person.browser.get(f"{table.url}/pulse?after={after}").json()["news"]


def refused_cast(table, person, address):
    table.options(manual_rolls=True)
    event = damage(table, person, address, rolls=MISS)["event"]
    table.gm.submit(f"/events/{event['id']}/cancel", {"note": NOTE})
    return event["seq"]


def test_the_note_on_a_cancelled_cast_is_in_the_log_on_the_sheet_and_in_the_news(table):
    mika = hero(table, table.player)
    seq = refused_cast(table, table.player, mika)
    assert NOTE_ON_A_PAGE in table.player.page(f"{table.url}/log")
    assert NOTE_ON_A_PAGE in table.player.page(mika)
    [line] = news(table, table.player, seq)
    assert line.startswith("Cancelled: Mika casts Damage 1")
    assert line.endswith(f"{table.gm.user.name}: “{NOTE}”")


def test_the_note_on_a_concealed_characters_cast_stays_with_the_gm(table):
    seq = refused_cast(table, table.gm, hero(table, table.gm, "Shade", visibility="name-only"))
    assert NOTE_ON_A_PAGE in table.gm.page(f"{table.url}/log")
    assert "indoors" not in table.player.page(f"{table.url}/log")
    [line] = news(table, table.player, seq)
    assert "indoors" not in line


def test_a_hidden_attacker_changes_the_numbers_and_leaves_the_player_no_line(table):
    mika, shade = hero(table, table.player), hero(table, table.gm, "Shade", visibility="hidden")
    sheet, log = table.player.get(mika)["cosmos"], table.player.get(f"{table.url}/events")
    damage(table, table.gm, shade, target=at(mika), rolls={**HIT, "matrix": [1, 1], "damage": [3]})
    assert table.player.get(mika)["cosmos"] != sheet
    assert table.player.get(f"{table.url}/events") == log


def test_the_roller_offers_real_dice_to_those_who_may_use_them(table):
    roller, box = f"{table.url}/roll", 'name="by_hand"'
    table.options(manual_rolls=False)
    assert box in table.gm.page(roller)
    assert box not in table.player.page(roller)
    table.options(manual_rolls=True)
    assert box in table.player.page(roller)
    assert 'aria-label="Die 2"' in table.player.submit(roller, {"dice": "2d6", "by_hand": "on"})


def test_a_log_line_counts_the_dice_that_it_leaves_out(table):
    table.gm.post(f"{table.url}/roll", {"dice": "8d6"})
    assert " more</small>" not in table.gm.page(f"{table.url}/log")
    table.gm.post(f"{table.url}/roll", {"dice": "11d6"})
    assert "and 3 more" in table.gm.page(f"{table.url}/log")


def test_an_archived_sheet_says_why_it_cannot_act_and_offers_the_way_back(table):
    mika = hero(table, table.player)
    assert "Bring back" not in table.player.page(mika)
    table.player.patch(mika, {"archived": True})
    page = table.player.page(mika)
    assert "Mika is archived" in page
    assert "Bring back" in page
    table.player.submit(f"/characters/{id_of(mika)}/archive", {"restore": "1"})
    assert table.player.get(mika)["archived"] is False


def test_the_preview_of_undoing_back_can_be_declined(table):
    mika = hero(table, table.player)
    first = damage(table, table.gm, mika, rolls=HIT)["event"]
    damage(table, table.gm, mika, rolls=HIT)
    assert "data-close>Keep them" in table.gm.submit(f"/events/{first['id']}/undo", status=409)


def test_on_the_screen_buttons_that_open_a_panel_look_alike_in_every_game(table):
    hero(table, table.player)
    tiles = table.gm.page(f"{table.url}/screen").split("screen-party")[1].split("screen-log")[0]
    assert set(re.findall(r'<a class="(btn [^"]*)"', tiles)) == {"btn btn-sm btn-quiet"}
    assert set(re.findall(r'<button class="(btn [^"]*)"', tiles)) == {"btn btn-sm btn-soft"}
