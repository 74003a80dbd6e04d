"""A round at one table: the GM on a laptop, two players on phones, and the TV."""

from itertools import groupby, pairwise
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import from_menu, panel, press, tap
from tests.characters.factories import COSMOS, at, damage, hero
from tests.characters.sheets.portraits.factories import give_portrait
from tests.rolls import HIT

pytestmark = pytest.mark.slow

LAPTOP, TV = {"width": 1366, "height": 768}, {"width": 1920, "height": 1080}
# Returns the parts of the TV that reach past the screen, or past the box that they are in.
CUT_OFF = """() => [...document.querySelectorAll(".tv-order li, .tv-hero, .tv-stage :is(tr, img, .outcome, footer)")]
  .filter(part => {
    const own = part.getBoundingClientRect();
    const box = (part.closest(".tv-stage > *, .tv-order") ?? document.documentElement).getBoundingClientRect();
    return own.bottom > Math.min(box.bottom, innerHeight) + 1 || own.right > box.right + 1 || own.top < box.top - 1;
  }).map(part => part.textContent)"""


def switch_on(visit, person, address):
    tv = visit(person, urlsplit(address).path, phone=False)
    tv.set_viewport_size(TV)
    return tv


def test_a_round_with_a_gm_two_players_and_the_tv(group, visit, look, loaded_dice):
    group.options(manual_rolls=True)
    mika = hero(group, group.player)
    rin = group.character(group.other, "Rin", cosmos=COSMOS | {"skills": {"Recon": 1}})
    spy = group.character(group.gm, "Spy", visibility="hidden", cosmos=COSMOS)
    give_portrait(group.player, mika)
    group.other.submit(f"{group.url}/real-dice", {"real_dice": "on"})
    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    gm.set_viewport_size(LAPTOP)
    first, second = visit(group.player, mika), visit(group.other, f"{group.url}/rules")

    from_menu(gm, "The TV")
    press(gm, "Make a link for the TV")
    tv = switch_on(visit, group.gm, gm.locator("#tv-link .copy-field code").inner_text())
    look(gm, "tv-set-up")
    expect(tv.get_by_text("The next roll will appear here.")).to_be_visible()

    fighters = [at(each) | {"initiative": 9 - place} for place, each in enumerate((mika, spy, rin))]
    fight = f"/fights/{group.gm.post(f'{group.url}/fights', {'fighters': fighters})['id']}"
    group.gm.post(f"{fight}/start")
    acting = tv.locator(".tv-order [aria-current]")
    expect(acting).to_have_text("Mika")
    assert acting.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)") == 320
    cast = damage(group, group.player, mika, rolls=HIT | {"damage": [4]})["event"]
    expect(tv.get_by_label("The latest roll")).to_contain_text(cast["summary"])
    look(tv, "tv-cast")

    gm.goto(f"{group.url}/screen")
    press(gm, "Call for a roll")
    expect(panel(gm).get_by_role("link", name="Recon")).to_be_visible()
    look(gm, "call-what")
    press(panel(gm), "Recon")
    expect(panel(gm).get_by_text("Who rolls")).to_be_visible()
    look(gm, "call-target")
    press(panel(gm), "8+")

    # 2D − 3 reaches 8 on 3 of 36 rolls, and 2D + 1 on 21.
    expect(first.locator("#calls button")).to_contain_text("8%")
    expect(second.locator("#calls button")).to_contain_text("58%")
    second.evaluate("scrollTo({top: 2000, behavior: 'instant'})")
    expect(second.locator("#calls button")).to_be_in_viewport()
    look(first, "call-prompt")
    loaded_dice(2, 3)
    tap(first.locator("#calls"), "Roll")
    expect(panel(first)).to_contain_text("Mika fails a roll of Recon")
    press(panel(first), "Done")
    expect(first.locator(".call-prompt")).to_have_count(0)
    expect(gm.locator(".call tr.failed")).to_contain_text("Mika")
    look(gm, "call-on-screen")

    tap(second.locator("#calls"), "Roll")
    for die, face in (("Die 1", "3"), ("Die 2", "4")):
        panel(second).get_by_label(die).locator(f"[value='{face}']").check()
    press(panel(second), "Enter")
    for page in (gm, tv):
        expect(page.locator(".call-table .made")).to_have_text("Rin 8 Made")
        expect(page.get_by_text("2 of 2 rolled, 1 made it")).to_be_visible()
    look(tv, "tv-call")
    press(gm, "Close the call")
    expect(gm.locator(".call-table")).to_have_count(0)

    press(first, "End turn")
    expect(acting).to_have_text("The GM’s turn")
    assert "Spy" not in tv.content()
    group.gm.post(f"{fight}/next")
    expect(acting).to_have_text("Rin")
    press(panel(second), "Done")
    press(second, "End turn")
    expect(tv.get_by_text("Round 2")).to_be_visible()

    group.gm.delete(f"{group.url}/table-view")
    expect(tv.get_by_text("This link for the TV has ended")).to_be_visible()
    assert "Mika" not in tv.content()


def test_thirty_fighters_a_large_party_and_long_names_fit_on_the_tv(group, visit):
    gm, url = group.gm, f"{group.url}/table-view"
    party = [
        group.character(group.player, f"{'Aubergine ' * 11}{number}", cosmos=COSMOS) for number in range(13)
    ]
    foes = [{"name": f"{'Cultist ' * 12}{number}"} for number in range(17)]
    gm.post(f"/fights/{gm.post(f'{group.url}/fights', {'fighters': [*map(at, party), *foes]})['id']}/start")
    tv = switch_on(visit, None, gm.post(url)["url"])

    def fits(words):
        expect(tv.locator(".tv-stage")).to_contain_text(words)
        assert tv.evaluate(CUT_OFF) == []

    for called in (party[:5], party[:12], party):
        asked = {"action": "cosmos/save", "characters": [at(each)["character"] for each in called]}
        gm.post(f"/calls/{gm.post(f'{group.url}/calls', asked)['id']}/roll-rest")
        fits(f"{len(called)} of {len(called)} rolled")
    gm.post(f"{group.url}/roll", {"dice": "100d6", "label": "luck " * 23 + "end"})
    fits("luck end")
    gm.patch(url, {"invite": gm.post(f"{group.url}/invites")["id"]})
    fits("Scan to join")


def test_a_long_note_moves_on_by_itself_until_it_is_held(group, visit):
    gm, url = group.gm, f"{group.url}/table-view"
    text = "\n\n".join(f"Verse {number}. {'The tide turns. ' * 10}" for number in range(1, 21))
    note = gm.post(f"{group.url}/notes", {"title": "Ballad", "text": text, "audience": "everyone"})
    tv = switch_on(visit, None, gm.post(url)["url"])
    tv.emulate_media(reduced_motion="reduce")
    gm.patch(url, {"note": note["id"]})
    tv.clock.install()
    tv.reload()
    written = tv.locator(".written")

    tops = []
    for _ in range(60):
        tv.clock.run_for(6000)
        tops.append(written.evaluate("note => note.scrollTop"))
    height, whole = written.evaluate("note => [note.clientHeight, note.scrollHeight]")
    stops = [top for top, _ in groupby(tops)]
    first_reading = stops[: stops.index(0, 1)]
    assert first_reading[-1] == whole - height > height
    assert all(0 < later - earlier < height for earlier, later in pairwise(first_reading))

    written.click()
    held = written.evaluate("note => note.scrollTop")
    tv.clock.run_for(120_000)
    assert written.evaluate("note => note.scrollTop") == held


def test_a_call_is_in_sight_on_the_screen_however_much_else_waits(group, visit):
    group.options(manual_rolls=True)
    for name in ("Ana", "Bo", "Cy"):
        character = group.character(group.player, name, cosmos=COSMOS)
        group.player.post(f"{character}/cosmos/save", {"by_hand": True})
    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    gm.set_viewport_size(LAPTOP)
    group.gm.post(f"{group.url}/calls", {"action": "roll"})
    expect(gm.get_by_role("button", name="Close the call")).to_be_in_viewport(ratio=1)
