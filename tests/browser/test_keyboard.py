"""A whole game with no pointer: the focus can always be seen, and stays near whatever was just done."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.helpers import control
from tests.browser.keyboard import Typist
from tests.characters.cosmos.factories import Medium
from tests.factories import PASSWORD, Person
from tests.pdf_parsing import squeezed

pytestmark = pytest.mark.slow

# Keeps back every request for odds. `sendHeld` sends the one for this FOR, once it has been made.
HOLD_ODDS = """force => {
    window.sendHeld = null;
    panel.addEventListener("htmx:confirm", event => {
        event.preventDefault();
        if (panel.querySelector("[name=force]").value === force) window.sendHeld = event.detail.issueRequest;
    });
}"""


@pytest.fixture
def sit(visit):
    return lambda *where, **how: Typist(visit(*where, reduced_motion="reduce", **how))


def test_a_whole_game_takes_only_a_keyboard(transactional_db, sit, loaded_dice):
    # This first request also loads the app, which a busy machine can't do within the browser's time limit.
    assert Person("GM").get("/campaigns")["items"] == []
    gm = sit(None, "/login", phone=False)
    player = sit(None, found_a_campaign(gm))
    join_with_a_character(player)
    gm.follow("Screen")
    play_sorcery(player, gm)
    play_cosmos(player, gm, loaded_dice)
    play_bridge(player, gm)
    undo_the_last_cast(player, gm)
    print_the_sheet(player)


def test_odds_that_arrive_late_leave_the_focus_in_sight(group, sit):
    mika = Medium(group, "Damage 1", for_max=9, magic=1)
    player = sit(group.player, mika.url)
    page, panel = player.page, player.panel
    player.open(page.locator("#cosmos-spells a[href*='/cosmos/cast']"))
    player.tick(panel.get_by_role("radio", name="Someone else…"))
    player.type(panel.locator("[name=target_name]"), "Imp")

    def retype_force_and_go_on(force, place):
        page.evaluate(HOLD_ODDS, force)
        player.type(panel.locator("[name=force]"), force)
        page.wait_for_function("() => window.sendHeld")
        player.reach(place)
        stale = panel.locator("[aria-live] > *").first.element_handle()
        page.evaluate("() => sendHeld()")
        page.wait_for_function("node => !node.isConnected", arg=stale)
        player.is_on(place)

    retype_force_and_go_on("7", panel.get_by_text("Modifier and more"))
    retype_force_and_go_on("8", panel.get_by_role("button", name="Find the best power"))


def test_a_live_update_leaves_a_reader_where_they_scrolled_to(group, sit):
    mika = Medium(group, "Damage 1", for_max=9, magic=1)
    player = sit(group.player, mika.url)
    page, first = player.page, player.page.locator("#characteristics button").first
    player.reach(first)
    player.keys.press("End")
    expect(first).not_to_be_in_viewport()
    group.gm.patch(mika.url, {"name": "Mika the Red"})
    expect(page.get_by_role("heading", level=1)).to_contain_text("Mika the Red")
    expect(first).not_to_be_in_viewport()


def found_a_campaign(gm):
    page = gm.page
    gm.type(page.get_by_label("Name"), "GM")
    gm.type(page.locator("[name=password]"), PASSWORD)
    gm.keys.press("Enter")
    gm.follow("New campaign")
    gm.type(page.get_by_label("Name").first, "The Salt Road")
    gm.follow("Create campaign")
    gm.follow("Invite players")
    gm.enter("Make an invite link")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    gm.is_on("#invites")
    return page.locator(".copy-field code").inner_text()


def join_with_a_character(player):
    page = player.page
    player.type(page.get_by_label("Name"), "Player")
    player.type(page.locator("[name=password]"), PASSWORD)
    player.follow("Sign up and join")
    player.follow("New character")
    player.follow("fill in one form")
    player.type(page.get_by_role("textbox", name="Name", exact=True), "Mika")
    for game in ("Sorcery", "Cosmos Force Science", "The Bridge Hack"):
        player.tick(page.get_by_role("checkbox", name=game, exact=True))
    for name, typed in (("profile", "777a98"), ("for_max", "9"), ("magic", "1")):
        player.type(page.locator(f"[name=cosmos-{name}]"), typed)
    player.follow("Create character")


def play_sorcery(player, gm):
    page, panel = player.page, player.panel
    player.open("Become a sorcerer")
    player.reach(panel.get_by_label("Level to reach"))
    player.keys.press("ArrowUp")
    player.keys.press("ArrowUp")
    expect(panel.locator(".price")).to_have_text("14 GP")
    player.submit("Buy")
    expect(control(page, "free spells to pick")).to_be_visible()
    player.is_on("#spellbook")

    player.follow("free spells to pick")
    player.choose(page.get_by_label("Show"), "All spells")
    player.type(page.get_by_label("Search spells"), "minor bl")
    expect(page.locator("#offers li")).to_have_count(1)
    player.open("Learn Minor Blast")
    player.submit("Ask the GM")
    expect(page.locator("#offers")).to_contain_text("Waiting")
    player.is_on("#offers :focus")
    gm.enter("Approve")
    expect(gm.page.locator("#requests")).to_have_count(0)
    gm.is_on("#waiting:focus, .screen-log:focus")

    player.follow("Sheet")
    before = int(page.locator("#pp b").inner_text())
    player.open("Cast Minor Blast")
    player.tick(panel.get_by_label("Nobody in particular"))
    player.submit("Cast")
    expect(panel).to_contain_text("Mika casts Minor Blast")
    player.is_on("#panel-title")
    player.keys.press("Escape")
    expect(page.locator("#pp b")).to_have_text(str(before - 1))
    player.is_on(control(page, "Cast Minor Blast"))
    player.enter("End turn")
    expect(page.locator("#lately")).to_contain_text("turn")
    player.is_on(control(page, "End turn"))


def play_cosmos(player, gm, loaded_dice):
    page, panel = player.page, player.panel
    player.follow(control(page, "Cosmos", exact=True))
    player.open("Learn a spell")
    player.choose(panel.get_by_role("combobox", name="Spell", exact=True), "Damage 1 · level 1")
    player.tick(panel.locator("[name=method][value=known]"))
    player.submit("Ask the GM")
    expect(page.locator("#requests")).to_contain_text("Damage 1")
    player.is_on(control(page, "Learn a spell"))
    gm.open("Review")
    gm.submit("Approve")
    expect(gm.page.locator("#requests")).to_have_count(0)
    gm.is_on("#waiting:focus, .screen-log:focus")

    player.open(control(page.locator("#cosmos-spells"), "Damage 1"))
    player.submit("Make these ready")
    cast = page.locator("#cosmos-spells a[href*='/cosmos/cast']")
    expect(cast).to_be_visible()
    player.is_on("#cosmos-spells")
    player.open(cast)
    player.tick(panel.get_by_role("radio", name="Someone else…"))
    player.type(panel.locator("[name=target_name]"), "Imp")
    player.type(panel.locator("[name=force]"), "7")
    loaded_dice(3, 3, 4, 3, 5)
    player.submit("Cast")
    player.enter("Pay 3 more")
    expect(panel).to_contain_text("for 5 damage")
    player.is_on("#panel-title")
    player.submit("Done")
    expect(page.locator("#for")).to_contain_text("FOR 5 / 9")
    player.is_on(cast)

    gm.enter("Next round")
    expect(gm.page.locator("#cosmos-controls")).to_contain_text("round 2")
    gm.is_on(control(gm.page, "Next round"))


def play_bridge(player, gm):
    panel = player.panel
    player.follow(control(player.page, "Bridge", exact=True))
    player.open("Cast a spell")
    player.tick(panel.get_by_label("Sense Magic"))
    player.type(panel.get_by_label("What do you want to happen?"), "Is the door warded?")
    player.submit("Ask the GM")
    # The GM's answer takes this button away.
    player.reach(control(panel, "Withdraw"))
    gm.open("1 success")
    gm.keys.press("Escape")
    expect(gm.page.locator("[id^=waiting-]")).to_have_count(0)
    gm.is_on("#waiting:focus, .screen-log:focus")
    expect(panel.locator(".drawn-cards > li")).to_have_count(4)
    player.is_on("#panel [data-live-from]")
    player.submit("Done")
    player.is_on("#saved-spells")


def undo_the_last_cast(player, gm):
    expect(player.page.locator("#lately")).to_contain_text("Mika casts Sense Magic")
    gm.open(control(gm.page.locator(".screen-log"), "Mika casts Sense Magic"))
    gm.submit("Undo")
    expect(player.page.locator("#lately .undone")).to_have_count(1)
    expect(player.page.locator("#deck b")).to_have_text("52")
    gm.is_on(".screen-log :focus")
    player.is_on("#saved-spells")


def print_the_sheet(player):
    page, menu = player.page, player.page.get_by_label("More for Mika")
    player.enter(menu)
    player.keys.press("Tab")
    player.keys.press("Escape")
    player.is_on(menu)
    player.enter(menu)
    player.open(control(page.locator("main"), "Print"))
    with page.expect_download() as download:
        player.enter("Character sheet")
    assert squeezed("Minor Blast") in squeezed(PdfReader(download.value.path()).pages[0].extract_text())
    player.keys.press("Escape")
    player.is_on(menu)
