"""A first game by pages alone: from a new campaign to a cast in each system and a printed form."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.helpers import from_menu, press, tap
from tests.factories import PASSWORD, Person
from tests.pdf_parsing import squeezed

pytestmark = pytest.mark.slow


def test_a_first_game_in_all_three_systems(transactional_db, visit, look, loaded_dice):
    gm = visit(Person("GM"), "/campaigns/new", phone=False)
    gm.get_by_label("Name").first.fill("The Salt Road")
    look(gm, "first-new-campaign")
    press(gm, "Create campaign")
    press(gm, "Invite players")
    press(gm, "Make an invite link")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()

    player = visit(None, gm.locator(".copy-field code").inner_text())
    player.get_by_label("Name").fill("Player")
    player.locator("[name=password]").fill(PASSWORD)
    press(player, "Sign up and join")
    press(player, "New character")
    press(player, "fill in one form")
    player.get_by_role("textbox", name="Name", exact=True).fill("Mika")
    for game in ("Sorcery", "Cosmos Force Science", "The Bridge Hack"):
        player.get_by_role("checkbox", name=game, exact=True).check()
    player.locator("[name=cosmos-profile]").fill("777a98")
    player.locator("[name=cosmos-for_max]").fill("9")
    player.locator("[name=cosmos-magic]").fill("1")
    look(player, "first-new-character")
    press(player, "Create character")
    tap(gm, "Queue")

    play_sorcery(player, gm, look)
    play_cosmos(player, gm, look, loaded_dice)
    play_bridge(player, gm)
    print_damage(player)

    press(player, "Log")
    for words in (
        "Player joins",
        "Player creates Mika",
        "Mika asks for Minor Blast",
        "GM approves Minor Blast",
        "Mika casts Minor Blast",
        "Mika casts Damage 1 at Imp: forced through, for 5 damage",
        "Mika casts Sense Magic",
    ):
        expect(player.locator("#log")).to_contain_text(words)
    look(player, "first-log")
    from_menu(player, "Rules")
    player.get_by_label("Search the rules").fill("fumble")
    press(player, "Search")
    expect(player.get_by_role("table", name="Fumble")).to_be_visible()
    look(player, "first-rules")


def play_sorcery(player, gm, look):
    panel = player.locator("#panel")
    tap(player, "Become a sorcerer")
    panel.get_by_label("Level to reach").fill("3")
    press(panel, "Buy")
    tap(player, "free spells to pick")
    player.get_by_label("Show").select_option("All spells")
    blast_attack = player.locator("#offers li").filter(has_text="Blast Attack")
    expect(blast_attack).to_contain_text("Needs Sorcery 5. You have 3: 8 GP more.")
    tap(player, "Learn Minor Blast")
    press(panel, "Ask the GM")

    expect(gm.locator("#main-nav .nav-badge")).to_have_text("1")
    look(gm, "first-queue")
    press(gm, "Approve")
    press(player, "Sheet")
    before = int(player.locator("#pp b").inner_text())
    tap(player, "Cast Minor Blast")
    panel.get_by_label("Nobody in particular").check()
    press(panel, "Cast")
    press(panel, "Done")
    expect(player.locator("#pp b")).to_have_text(str(before - 1))


def play_cosmos(player, gm, look, loaded_dice):
    panel = player.locator("#panel")
    press(player, "Cosmos")
    tap(player, "Learn a spell")
    panel.get_by_role("combobox", name="Spell", exact=True).select_option(label="Damage 1 · level 1")
    panel.locator("[name=method][value=known]").check()
    press(panel, "Ask the GM")
    press(gm.locator("#pending"), "Review")
    press(gm.locator("#panel"), "Approve")
    tap(player.locator("#cosmos-spells"), "Damage 1")
    press(panel, "Make these ready")

    player.locator("#cosmos-spells a[href*='/cosmos/cast']").click()
    panel.get_by_role("radio", name="Someone else…").check()
    panel.locator("[name=target_name]").fill("Imp")
    panel.locator("[name=force]").fill("7")
    loaded_dice(3, 3, 4, 3, 5)
    press(panel, "Cast")
    expect(panel).to_contain_text("short by 3")
    look(player, "first-shortfall")
    player.reload()
    tap(player, "Pay 3 more")
    expect(panel).to_contain_text("3 + 3, MAGIC +1 = 7 against 10")
    expect(panel).to_contain_text("for 5 damage")
    expect(panel.locator(".working .die")).to_have_count(5)
    press(panel, "Done")
    expect(player.locator("#for")).to_contain_text("FOR 5 / 9")


def play_bridge(player, gm):
    panel = player.locator("#panel")
    press(player, "Bridge")
    tap(player, "Cast a spell")
    panel.get_by_label("Sense Magic").check()
    panel.get_by_label("What do you want to happen?").fill("Is the door warded?")
    press(panel, "Ask the GM")
    expect(gm.locator("#queue")).to_contain_text("Is the door warded?")
    tap(gm, "1 success")
    expect(panel.locator(".drawn-cards > li")).to_have_count(4)
    press(panel, "Done")
    expect(player.locator("#deck b")).not_to_have_text("52")


def print_damage(player):
    press(player, "Spells")
    press(player, "Cosmos")
    tap(player, "Damage 1")
    press(player, "Print")
    with player.expect_download() as download:
        tap(player.locator("#panel"), "Spell form")
    [page] = PdfReader(download.value.path()).pages
    text = squeezed(page.extract_text())
    labels = [
        "Spell Name Damage 1",
        "Spell Range",
        "Description of Spell",
        "Results of Fumble",
        "Spell Quantification",
    ]
    places = [text.index(squeezed(label)) for label in labels]
    assert places == sorted(places)
    press(player.locator("#panel"), "Close")
