"""Writing a spell's parts with a thumb, at a desk, and without scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import pause, press
from tests.characters.approvals.factories import pending
from tests.spells.parts.examples import BURN, EACH_KIND, LASTING, MEND, SKILLED, SLOW, write

pytestmark = pytest.mark.slow


def add(page, kind):
    """Adds a part, and returns its row."""
    rows = page.locator(".part")
    before = rows.count()
    page.get_by_text("Add something that it does").click()
    pause(page)
    press(page, kind)
    expect(rows).to_have_count(before + 1)
    pause(page)
    return rows.last


def saved(person, page):
    page.wait_for_url(lambda url: url.rsplit("/", 1)[1].isdigit())
    return person.get(f"/spells/{page.url.rsplit('/', 1)[1]}")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_player_writes_a_clinging_fire(group, visit, look, scripts):
    page = visit(group.player, f"{group.url}/spells/sorcery/new", java_script_enabled=scripts)
    page.fill("#id_name", "Clinging Fire")
    burn = add(page, "Deals damage")
    expect(burn.get_by_label("Dice or a number")).to_be_focused()
    burn.get_by_label("Dice or a number").fill("1d4")
    burn.get_by_label("Each turn").check()
    add(page, "Heals")
    slow = add(page, "Raises or lowers a number")
    slow.get_by_label("Raises or lowers", exact=True).select_option("Lowers")
    expect(slow.get_by_label("The skill’s name")).to_be_hidden()
    press(page, "Remove part 2")
    expect(page.locator(".part")).to_have_count(2)
    pause(page)

    slow.get_by_label("By how much").press("Enter")
    expect(page.locator(".part").first).to_contain_text("which is instant")
    if scripts:
        look(page, "parts-refused")
    page.get_by_label("Duration").select_option("The scene")
    press(page, "Save")
    lowered = {**SLOW, "stat": "resolve", "by": -1}
    assert saved(group.player, page)["parts"] == [{**BURN, "scales": False}, lowered]
    if scripts:
        look(page, "parts-on-the-page")


def test_a_draft_keeps_the_parts_that_were_added_and_removed(group, visit):
    spell = write(group, "cosmos", [SLOW])
    page = visit(group.gm, f"/spells/{spell['id']}/edit")
    press(page, "Remove part 1")
    expect(page.locator(".part")).to_have_count(0)
    page.reload()
    expect(page.get_by_text("This is your unsaved draft")).to_be_visible()
    expect(page.locator(".part")).to_have_count(0)

    heal = add(page, "Heals")
    heal.get_by_label("Dice or a number").fill("2")
    heal.get_by_label("On the caster").check()
    group.gm.patch(f"/spells/{spell['id']}", {"parts": [SLOW, SKILLED]})
    page.reload()
    # The stored spell has two, until the merge.
    expect(page.get_by_label("The skill’s name")).to_have_count(1)
    expect(page.get_by_label("The skill’s name")).to_have_value("Vacc Suit")
    expect(page.locator("#appraisal")).to_contain_text("Level")
    press(page, "Save")
    assert saved(group.gm, page)["parts"] == [MEND, SKILLED]


def test_a_new_spells_draft_keeps_a_part_that_is_half_written(group, visit):
    page = visit(group.player, f"{group.url}/spells/cosmos/new")
    add(page, "Gives a condition").get_by_label("Helpless").check()
    page.reload()
    expect(page.get_by_label("Helpless")).to_be_checked()
    page.reload()
    expect(page.get_by_label("Helpless")).to_be_checked()


def test_a_bridge_spell_asks_for_turns_once_it_has_a_part(group, visit, look):
    page = visit(group.gm, f"{group.url}/spells/bridge/new")
    expect(page.get_by_label("Turns that it lasts")).to_be_hidden()
    page.fill("#id_name", "Ember")
    add(page, "Deals damage").get_by_label("Each turn").check()
    page.get_by_label("Turns that it lasts").fill("3")
    page.get_by_text("Add something that it does").click()
    look(page, "parts-bridge-adding")
    press(page, "Save")
    assert saved(group.gm, page)["turns"] == 3


@pytest.mark.parametrize("phone", [True, False])
@pytest.mark.parametrize("system", LASTING)
def test_every_kind_fits_the_screen(group, visit, look, system, phone):
    for name, parts in (("first", EACH_KIND[:7]), ("rest", [*EACH_KIND[7:], SKILLED])):
        page = visit(group.gm, f"/spells/{write(group, system, parts, name=name)['id']}/edit", phone=phone)
        expect(page.locator(".part")).to_have_count(len(parts))
        look(page, f"parts-{system}-{name}-{'phone' if phone else 'desktop'}")


def test_the_gm_reads_and_settles_a_change_to_the_parts(group, visit, look):
    spell = f"/spells/{write(group, 'sorcery', [BURN, SLOW], by=group.player)['id']}"
    group.player.post(f"{spell}/submit")
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    wanted = [{**BURN, "dice": "2d4"}, {**SLOW, "by": -4}, MEND]
    group.player.patch(spell, {"parts": wanted})
    group.gm.patch(spell, {"parts": [{**BURN, "dice": 1}, SLOW]})
    page = visit(group.gm, f"/requests/{pending(group)[0]}", phone=False)
    page.get_by_label("Take player’s").check()
    look(page, "parts-review")
    with page.expect_response(lambda answer: answer.request.method == "POST" and answer.url == page.url):
        press(page, "Approve")
    assert group.other.get(spell)["parts"] == wanted
