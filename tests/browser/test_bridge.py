import pytest
from django.core.cache import cache
from playwright.sync_api import expect

from characters.bridge.store import SHEETS
from characters.models import Character
from rulebook.bridge.cards import DECK
from rulebook.bridge.deck import Deck
from rulebook.bridge.sheet import Sheet
from tests.browser.helpers import press
from tests.characters.bridge.helpers import ATTRIBUTES, WREN
from tests.factories import id_of
from tests.rolls import HAND

pytestmark = pytest.mark.slow


def stack(address, top):
    sheet = Sheet(tuple(ATTRIBUTES.values()), Deck((*top, *(c for c in DECK if c not in top))), "gods", "7C")
    character = Character.objects.get(pk=id_of(address))
    SHEETS.save(None, character, SHEETS.load([character])[character.key], sheet)
    cache.clear()


def test_the_first_worked_case_between_a_player_and_the_gm(group, visit, look):
    group.gm.patch(group.url, {"systems": ["bridge"]})
    player = visit(group.player, f"{group.url}/characters/new")
    player.get_by_role("textbox", name="Name", exact=True).fill("Wren")
    player.get_by_label("INT", exact=True).fill("9 of clubs")
    press(player, "Deal")
    expect(player.locator(".six-cards .playing-card")).to_have_count(6)
    expect(player.get_by_label("INT", exact=True)).to_have_value("9♣")
    player.get_by_label("Patron").select_option(label="7♣ God of Luck")
    look(player, "bridge-new")
    press(player, "Create character")
    expect(player.get_by_role("button", name="Check INT 9 of clubs")).to_be_visible()
    stack(player.url, HAND)

    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    player.get_by_role("link", name="Cast a spell").click()
    panel = player.locator("#panel")
    panel.get_by_label("Control Body").check()
    expect(panel).to_contain_text("Usually needs 3 successes")
    panel.get_by_label("Sense Magic").check()
    panel.get_by_label("Far-Away").check()
    panel.get_by_label("What do you want to happen?").fill("Is the far tower warded?")
    expect(panel).to_contain_text("85% to work")
    look(player, "bridge-cast")
    press(panel, "Ask the GM")
    expect(panel.get_by_role("button", name="Withdraw")).to_be_visible()
    expect(player.locator("#attributes button[value=int]")).to_be_disabled()

    expect(gm.locator("#screen")).to_contain_text("Is the far tower warded?")
    look(gm, "bridge-screen")
    press(gm, "2 successes 85%")
    turned = panel.locator(".drawn-cards > li")
    marks = ["3♥ Success", "J♣ Miss Suit match Minor boon", "9♦ Miss", "7♣ Success Suit match Major boon"]
    expect(turned).to_have_count(4)
    assert [" ".join(text.replace("\ufe0e", "").split()) for text in turned.all_text_contents()] == marks
    expect(panel).to_contain_text("It works")
    look(player, "bridge-result")
    press(panel, "Done")
    expect(player.locator("#deck b")).to_have_text("50")
    expect(player.locator("#discards b")).to_have_text("2")
    expect(player.locator("main .drawn-cards > li")).to_have_count(4)

    gm.get_by_role("link", name="Save this ruling").click()
    gm.locator("#panel").get_by_label("Name").fill("Wardsight")
    press(gm, "Save")
    expect(player.get_by_role("link", name="Cast Wardsight")).to_be_visible()
    look(player, "bridge-sheet")
    player.emulate_media(reduced_motion="reduce")
    player.get_by_role("link", name="Cast Wardsight").click()
    press(panel, "Cast")
    expect(turned).to_have_count(4)
    assert player.evaluate("document.getAnimations().length") == 0


def test_a_real_deck_is_counted_down_to_exhaustion_and_back(group, visit, look):
    group.options(manual_rolls=True)
    wren = group.character(group.player, "Wren", bridge=WREN | {"real_deck": True})
    group.player.post(f"{wren}/bridge/damage", {"amount": 48})
    player = visit(group.player, wren)
    panel = player.locator("#panel")
    player.get_by_role("button", name="Check INT").click()
    panel.get_by_role("radio", name="9 of clubs").check()
    look(player, "bridge-real-card")
    press(panel, "Enter")
    expect(panel.locator(".outcome")).to_have_text("Critical")
    press(panel, "Done")

    player.locator("#deck").click()
    expect(panel).to_contain_text("face down")
    look(player, "bridge-damage")
    press(panel, "Take damage: 5")
    expect(player.locator("#exhausted")).to_contain_text("Healing or any rest ends it")
    expect(player.get_by_role("button", name="Cast a spell")).to_be_disabled()
    look(player, "bridge-exhausted")
    press(player, "Rest an hour")
    expect(player.locator("#deck b")).to_have_text("10")
    player.locator("#discards").click()
    press(panel, "Long rest")
    expect(panel).to_contain_text("Take a long rest?")
    expect(player.locator("#deck b")).to_have_text("10")
    look(player, "bridge-long-rest")
    panel.get_by_role("button", name="Rest").click()
    expect(player.locator("#deck b")).to_have_text("52")


def test_the_gm_edits_the_pantheon_and_a_deck(group, visit, look):
    wren = group.character(group.player, "Wren", bridge=WREN)
    gm = visit(group.gm, f"{group.url}/pantheon", phone=False)
    panel = gm.locator("#panel")
    gm.get_by_role("link", name="Edit God of Luck").click()
    panel.get_by_label("Major boon").fill("Turn up one more card.")
    press(panel, "Save")
    expect(gm.locator("#deity-7C")).to_contain_text("Turn up one more card.")
    expect(gm.locator("#deity-7C")).to_contain_text("Patron of Wren")
    look(gm, "bridge-pantheon")
    gm.get_by_role("link", name="Edit the verbs and nouns").click()
    panel.get_by_role("textbox", name="Sense", exact=True).fill("Scry")
    look(gm, "bridge-words")
    press(panel, "Save")
    expect(gm.locator("#pantheon")).to_contain_text("Scry")

    gm.goto(wren)
    gm.get_by_text("Look through the piles").click()
    gm.get_by_role("link", name="Pick the discards").click()
    panel.get_by_role("checkbox", name="king of spades").check()
    press(panel, "Set the piles")
    expect(gm.locator("#deck b")).to_have_text("51")
    look(gm, "bridge-gm-sheet")


def test_the_search_for_saved_spells_keeps_the_focus(group, visit):
    mika = group.character(group.player, bridge={})
    page = visit(group.player, mika)
    page.evaluate("address => htmx.ajax('GET', address, '#panel-body')", f"{mika}/bridge/spells")
    box = page.get_by_label("Search saved spells")
    box.fill("sense")
    with page.expect_response("**/spells?q=sense"):
        box.press("Enter")
    expect(box).to_have_attribute("value", "sense")
    expect(box).to_be_focused()
