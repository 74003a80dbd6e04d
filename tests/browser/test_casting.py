"""What is in view on a phone while a spell is aimed at one of many, and once it is cast."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import panel, press
from tests.characters.factories import at, damage, hero
from tests.characters.sheets.effects.spells import POISON, Invented
from tests.gamenight.fights.factories import Battle
from tests.rolls import CRITICAL, FORM_FUMBLE

pytestmark = pytest.mark.slow
LONG = "Bartholomew Featherstonehaugh"
# Whether any word of a chip runs over two lines.
BREAKS_A_WORD = """() => [...document.querySelectorAll(".targets .chip")].some((chip) =>
  [...chip.childNodes].filter((node) => node.data).some((node) => [...node.data.matchAll(/\\S+/g)].some((word) => {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return range.getClientRects().length > 1;
  })))"""


@pytest.fixture
def mika(group):
    """A caster with thirteen targets: herself, two friends, eight cultists, their model and a hydra."""
    mika = hero(group, group.player, saved_rolls=[{"name": "Knife", "dice": "2d8+2", "damage": "1d6"}])
    friends = [hero(group, group.other, name) for name in ("Rin", LONG)]
    Battle(group, mika, *friends, {**at(hero(group, group.gm, "Cultist")), "copies": 8}, "Hydra")
    return mika


def open_panel(page, address):
    page.evaluate("address => htmx.ajax('GET', address, '#panel-body')", address)


def is_uncovered(locator):
    expect(locator).to_be_in_viewport(ratio=1)
    return locator.evaluate("""(node) => {
      const { x, width, bottom } = node.getBoundingClientRect();
      return node.contains(document.elementFromPoint(x + width / 2, bottom - 4));
    }""")


def test_target_cost_chance_and_button_are_in_view_together(group, mika, visit, look):
    Invented(group, "bridge", POISON, name="Clinging Fire")
    page = visit(group.player, mika, reduced_motion="reduce")
    for address, stakes in (
        (f"do/sorcery/cast?spell={group.spell('Minor Blast')}", ["1 PP", "46%"]),
        (f"do/cosmos/cast?spell={group.spell('Damage 1')}", ["1 FOR", "%"]),
        (f"do/bridge/cast?spell={group.spell('Clinging Fire')}", ["Needs 1 success", "98%"]),
        ("use-roll?name=Knife", []),
    ):
        open_panel(page, f"{mika}/{address}")
        expect(panel(page).get_by_label("Rin", exact=True)).to_be_hidden()
        target = panel(page).get_by_label("Cultist 8", exact=True)
        target.check()
        if "sorcery" in address:
            panel(page).get_by_label("Cultist 8 resists").check()
        prices = panel(page).locator(".price")
        expect(prices).to_have_count(len(stakes))
        expect(prices).to_contain_text(stakes or [])
        assert page.evaluate("panel.scrollTop") == 0
        assert all(map(is_uncovered, [target, *prices.all(), panel(page).locator("[data-submit]")]))
        expect(panel(page)).not_to_contain_text("Exact fractions")

        panel(page).get_by_text("More targets").click()
        panel(page).get_by_label(LONG, exact=True).check()
        assert not page.evaluate(BREAKS_A_WORD)
    open_panel(page, f"{mika}/do/cosmos/cast?spell={group.spell('Damage 1')}")
    panel(page).get_by_text("What it does").click()
    expect(panel(page).get_by_role("link", name="Read the spell")).to_be_in_viewport()
    look(page, "cast-thirteen")


def test_a_folded_target_is_picked_without_scripts(group, mika, visit):
    page = visit(group.player, f"{mika}/use-roll?name=Knife", java_script_enabled=False)
    page.get_by_text("More targets").click()
    page.get_by_label("Rin", exact=True).check()
    press(page.locator("main"), "Roll")
    expect(page.locator(".verdict")).to_contain_text("Mika uses Knife on Rin")


def test_a_result_leads_with_its_dice_and_its_working_stays_as_it_was_left(group, visit, look):
    group.options(manual_rolls=True)
    mika = hero(group, group.player)
    casts = [
        damage(group, group.player, mika, rolls=rolls)["event"]["id"] for rolls in (CRITICAL, FORM_FUMBLE)
    ]
    page = visit(group.player, mika)
    open_panel(page, f"/events/{casts[0]}")
    expect(panel(page).locator(".outcome b")).to_have_text("Critical")
    ends = page.evaluate("document.getAnimations().map((each) => each.effect.getComputedTiming().endTime)")
    assert max(ends, default=0) <= 600
    look(page, "cast-critical")
    die = panel(page).locator(".result .die").first
    assert die.bounding_box()["width"] >= 56
    assert all(map(is_uncovered, [die, panel(page).locator(".outcome"), panel(page).get_by_text("Done")]))
    expect(panel(page).locator(".working")).to_be_hidden()

    panel(page).get_by_text("The working").click()
    assert is_uncovered(panel(page).get_by_text("Done"))
    page.reload()
    page.emulate_media(reduced_motion="reduce")
    open_panel(page, f"/events/{casts[1]}")
    expect(panel(page).locator(".outcome b")).to_have_text("Fumble")
    expect(panel(page).locator(".working")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    look(page, "cast-fumble")
