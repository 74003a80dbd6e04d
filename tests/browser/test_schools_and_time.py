"""A student picks a teacher and a spell at a school, and a traveller takes a friend to another line."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import from_menu, panel, press, tap
from tests.characters.cosmos.factories import Medium
from tests.characters.cosmos.test_schools import school_url, teacher
from tests.characters.cosmos.test_timelines import SPLIT, branch, gm_does, place, shift, traveller

pytestmark = pytest.mark.slow


def test_a_student_picks_a_teacher_and_a_spell_at_a_school(group, visit, look):
    Medium(group, school="Battle")
    teacher(group, "Master Ilse", 3)
    junior = Medium(group, name="Sergeant Oduya", visibility="name-only", skills={"Instructor": 1})
    gm = visit(group.gm, school_url(group), phone=False)
    press(gm, "Edit")
    panel(gm).get_by_label("Description").fill("A keep in the hills, where the drill starts before dawn.")
    panel(gm).get_by_text("Sergeant Oduya").click()
    look(gm, "school-editor")
    press(panel(gm), "Save")
    expect(gm.locator("#school")).to_contain_text("Sergeant Oduya (Instructor-1)")
    look(gm, "school-gm")

    player = visit(group.player, group.url)
    from_menu(player, "Schools")
    look(player, "schools")
    tap(player, "Battle / War")
    player.get_by_text("Sergeant Oduya").click()
    look(player, "school")
    press(player, "Learn Damage 1")
    expect(panel(player).get_by_label("Teacher")).to_have_value(str(junior.id))
    expect(panel(player).get_by_label("Instructor level")).to_be_hidden()
    look(player, "school-learn")
    tap(panel(player), "Ask")
    expect(panel(player)).to_be_hidden()
    gm.goto(f"{group.url}/queue")
    expect(gm.locator("main")).to_contain_text("with Sergeant Oduya (Instructor-1)")


def test_a_traveller_carries_a_friend_and_the_lines_are_drawn(group, visit, look, loaded_dice):
    mika, rin = traveller(group), Medium(group, name="Rin", owner=group.other)
    Medium(group, name="Sol", owner=group.other)
    player = visit(group.player, mika.url)
    tap(player, "Cast")
    panel(player).get_by_label("Slot").select_option("20")
    panel(player).get_by_text("Rin").click()
    look(player, "shift-panel")
    loaded_dice(6, 5, 1, 1, 6, 6)
    panel(player).locator(".btn-primary").click()
    expect(player.locator("#notices")).to_contain_text("364 years ahead, on the prime line")
    assert place(rin)[1] == 2**17

    shift(mika, 3, SPLIT)
    gm_does(group, "name-timeline", timeline=place(mika)[0], name="Ashen")
    shift(mika, 14)
    gm_does(group, "join-timelines", timeline=branch(group, "Jade", days_ahead=-40), days_ahead=9)
    player.goto(mika.url)
    look(player, "traveller")
    tap(player, "on the Ashen line")
    expect(player.locator(".moments li")).to_have_count(6)
    look(player, "timelines")
    gm = visit(group.gm, f"{group.url}/timelines", phone=False)
    look(gm, "timelines-gm")
    press(gm, "Move someone")
    panel(gm).get_by_text("Mika").click()
    panel(gm).get_by_label("To the line").select_option(label="Prime")
    panel(gm).get_by_label("When").fill("0")
    look(gm, "move-in-time")
    press(panel(gm), "Move them")
    expect(player.locator(".moments li", has_text="Now")).to_contain_text("Mika")
