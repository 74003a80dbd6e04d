"""What is in view on the GM's screen, and what a toast may not cover or repeat."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import control
from tests.characters.factories import hero
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies, npc

pytestmark = pytest.mark.slow

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
KNIFE = {"saved_rolls": [{"name": "Knife", "dice": "2d8+2", "damage": 1}]}
# Shows a toast, and returns the links, controls and numbers in view that it lies over.
COVERED = """([words, kind]) => {
  toasts.replaceChildren();
  const within = document.querySelector("#panel[open]") ?? document;
  const inView = [...within.querySelectorAll("a, button, input, summary, .vital, .gauge")].filter(each => {
    const {left, top, width, height} = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });
  showToast("A fairly long message. ".repeat(words), kind);
  return new Promise(done => setTimeout(() => {
    const a = toasts.firstElementChild.getBoundingClientRect();
    const header = document.querySelector(".site-header").getBoundingClientRect();
    const covered = inView.filter(each => {
      const b = each.getBoundingClientRect();
      // Whatever has scrolled under the header was hidden already.
      const top = each.closest("main") ? Math.max(b.top, header.bottom) : b.top;
      const isInSight = top < (b.top + b.bottom) / 2 + 1;
      return !isInSight || a.left < b.right && b.left < a.right && a.top < b.bottom && top < a.bottom;
    }).map(each => each.outerHTML);
    done(a.top >= 0 && a.width > 150 ? covered : ["The toast is out of sight."]);
  }, 60));
}"""


def laptop(visit, group):
    page = visit(group.gm, f"{group.url}/screen", phone=False, reduced_motion="reduce")
    page.set_viewport_size(LAPTOP)
    return page


def test_characters_come_first_with_no_hole_and_npcs_are_rows(group, visit, look):
    for name in ("Mika", "Rin", "Sol", "Tam", "Vex"):
        group.character(group.player, name, sorcery={})
    npc(group, "Ogre", **KNIFE)
    gm = laptop(visit, group)
    tiles = [each.bounding_box() for each in gm.locator(".tile").all()]
    column = gm.locator(".screen-party").bounding_box()
    assert tiles[0]["y"] < 130
    assert max(each["y"] + each["height"] for each in tiles) < gm.locator("#controls").bounding_box()["y"]
    for last_in_line in (tiles[2], tiles[4]):
        right = last_in_line["x"] + last_in_line["width"]
        assert right == pytest.approx(column["x"] + column["width"], abs=1)
    row = gm.locator("#npcs li")
    assert row.bounding_box()["height"] < 50
    row.get_by_label("Amount").fill("2")
    row.get_by_label("Amount").press("Enter")
    expect(row).to_contain_text("HP 3/5")
    look(gm, "screen")
    gm.set_viewport_size(PHONE)
    look(gm, "screen-phone")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_current_row_comes_into_view_and_sides_differ_in_more_than_colour(group, visit, size):
    friend = npc(group, "Ferryman", tags=["Ally"])
    fight = Battle(group, hero(group, group.player), friend, copies(npc(group, "Imp", **KNIFE), 20))
    group.gm.post(f"{fight.sheet('Imp 1')}/sorcery/damage", {"amount": 5})
    gm = laptop(visit, group)
    gm.set_viewport_size(size)
    signs = gm.locator(".fighter-side use").evaluate_all("all => all.map(each => each.getAttribute('href'))")
    assert signs[:4] == ["#i-shield", "#i-shield", "#i-swords", "#i-swords"]
    expect(control(gm, "Imp 1", exact=True)).to_have_css("text-decoration-line", "line-through")
    for turns, name in ((20, "Imp 20"), (1, "Mika")):
        for _ in range(turns):
            fight.do("next")
        row = gm.locator(".fighter[aria-current]", has_text=name)
        expect(row).to_be_in_viewport(ratio=0.98)
        header = gm.locator(".fight > header").bounding_box()
        assert row.bounding_box()["y"] >= header["y"] + header["height"] - 1
        expect(control(gm, "Next", exact=True)).to_be_in_viewport(ratio=1)
        if size == LAPTOP:
            expect(gm.locator(".screen-log li").first).to_be_in_viewport(ratio=1)


def test_a_toast_covers_nothing_on_any_page_or_size(group, visit):
    mika = hero(group, group.player)
    Battle(group, mika, copies(npc(group, "Imp", "open", **KNIFE), 12))
    page = laptop(visit, group)
    for address in (f"{group.url}/screen", mika, f"{group.url}/spells", "/"):
        page.goto(address)
        for width in (360, 900, 1160, 1366):
            page.set_viewport_size({"width": width, "height": 740})
            for scroll in (0, 300):
                page.evaluate(f"scrollTo({{top: {scroll}, behavior: 'instant'}})")
                for toast in ([9, ""], [6, "failed"]):
                    assert page.evaluate(COVERED, toast) == [], (address, width, scroll, toast)
    page.goto(mika)
    control(page, "Cast Minor Blast").first.click()
    expect(page.locator("#panel[open]")).to_be_visible()
    for width in (360, 768, 1366):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate(COVERED, [5, "failed"]) == [], width


def test_a_toast_repeats_nothing_in_view_and_keeps_its_undo(group, visit):
    mika = hero(group, group.player)
    fight = Battle(group, copies(npc(group, "Imp", "open", **KNIFE), 1), mika)
    gm = laptop(visit, group)
    control(gm, "Knife on Mika").click()
    expect(gm.locator(".screen-log")).to_contain_text("Imp 1 uses Knife on Mika")
    expect(gm.locator(".snackbar.shown")).to_contain_text("Imp 1 uses Knife on Mika")
    assert gm.locator("#toasts").bounding_box()["height"] < 54
    assert gm.locator(".snackbar").bounding_box()["width"] < 80
    control(gm.locator("#toasts"), "Undo").click()
    expect(gm.locator(".fighter[aria-current]")).to_contain_text("Imp 1")
    expect(gm.locator("#blows")).to_have_count(0)
    assert fight.where() == (1, "Imp 1")

    # A phone's banner shows the turn, but its log is out of view.
    phone = visit(group.player, mika)
    is_quiet = "line => { showToast(line); return toasts.lastElementChild.matches('.shown') }"
    assert phone.evaluate(is_quiet, "Round 2 begins. It is Mika’s turn.")
    assert not phone.evaluate(is_quiet, "Imp 1 uses Knife on Mika.")


def test_next_stays_put_whatever_the_next_fighter_is_called(group, visit):
    Battle(group, "Imp", "Rat", "High Priestess Anaximandrianopolis of the Drowned Star")
    gm = laptop(visit, group)
    before = gm.locator(".fight-next").bounding_box()
    gm.locator(".fight-next").click()
    expect(gm.locator(".fight > header")).to_contain_text("Next: High Priestess")
    assert gm.locator(".fight-next").bounding_box() == before


def test_a_toast_beside_a_panel_stays_clear_of_the_bar(group, visit):
    gm = laptop(visit, group)
    control(gm, "Dice").click()
    expect(gm.locator("#panel[open]")).to_be_visible()
    for width in (1100, 1160, 1280, 1366, 1920):
        gm.set_viewport_size({"width": width, "height": 740})
        assert gm.evaluate(COVERED, [5, "failed"]) == [], width
        toast = gm.locator(".snackbar").bounding_box()
        assert toast["x"] + toast["width"] <= gm.locator("#main-nav").bounding_box()["x"], width


def test_three_waiting_blows_leave_a_request_and_the_log_in_view(group, visit):
    mika = hero(group, group.player)
    fight = Battle(group, copies(npc(group, "Lantern eel", **KNIFE), 4), mika)
    for _ in range(3):
        fight.do("attack", name="Knife", targets=[{"character": id_of(mika)}])
    group.player.post(f"{mika}/sorcery/learn", {"spell": group.spell("Lure"), "pay": "gp"})
    gm = laptop(visit, group)
    expect(gm.locator("#blows li")).to_have_count(3)
    expect(gm.locator("#requests")).to_be_in_viewport(ratio=0.99)
    expect(gm.locator(".screen-log li").first).to_be_in_viewport(ratio=1)


def test_a_call_comes_before_the_fight_on_a_phone(group, visit):
    Battle(group, hero(group, group.player), copies(npc(group, "Imp"), 8))
    gm = visit(group.gm, f"{group.url}/screen")
    group.gm.post(f"{group.url}/calls", {"action": "roll"})
    expect(gm.locator(".call")).to_be_in_viewport(ratio=1)
