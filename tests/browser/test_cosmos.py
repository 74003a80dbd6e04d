import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.helpers import from_menu, panel, press
from tests.characters.cosmos.factories import Medium
from tests.pdf_parsing import squeezed
from tests.rolls import HIT

pytestmark = pytest.mark.slow


def test_a_spell_is_invented_approved_studied_cast_and_printed(group, visit, look):
    mika = Medium(group, "Damage 1", for_max=12, magic=2)
    Medium(group, name="Rin", owner=group.other, for_max=7)
    player = visit(group.player, f"{group.url}/spells/cosmos/new")
    gm = visit(group.gm, f"{group.url}/screen", phone=False)

    player.get_by_role("textbox", name="Name", exact=True).fill("Ember Dart")
    player.get_by_role("combobox", name="Effect", exact=True).select_option("damage")
    player.get_by_label("Description", exact=True).fill("A sliver of fire.")
    player.locator("summary").get_by_text("Fumble", exact=True).click()
    first, second = (player.get_by_role("group", name=f"Row {n}") for n in (1, 2))
    expect(second).to_be_hidden()
    first.get_by_label("Result").select_option("backfire")
    first.get_by_label("From").fill("4")
    press(player, "Save")
    expect(player.get_by_role("alert").first).to_contain_text("nothing happens on 1, 2 or 3")
    second.get_by_label("Result").select_option("lock-days")
    second.get_by_label("To", exact=True).fill("3")
    look(player, "cosmos-editor")
    press(player, "Save")
    expect(player.get_by_role("heading", name="Ember Dart")).to_be_visible()
    spell_page = player.url

    player.goto(f"{mika.url}")
    player.get_by_role("link", name="Learn a spell").click()
    panel(player).get_by_role("combobox", name="Spell", exact=True).select_option(
        label="Ember Dart · level 1"
    )
    panel(player).get_by_label("By inventing it", exact=True).check()
    expect(panel(player)).to_contain_text("45 days a try")
    press(player, "Ask the GM")

    gm.locator("#requests").get_by_role("link", name="Review").click()
    expect(panel(gm)).to_contain_text("By inventing it")
    press(panel(gm), "Approve")

    group.options(manual_rolls=True)
    group.player.submit(f"{group.url}/real-dice", {"real_dice": "on"})
    player.get_by_role("link", name="Ember Dart By inventing it").click()
    expect(panel(player)).to_contain_text("58% to work")
    roll_by_hand(player, "Study", 6, 6)
    expect(panel(player)).to_contain_text("Mika studies Ember Dart and learns it.")
    press(player, "Done")
    player.locator("#cosmos-spells").get_by_role("link", name="Ember Dart").click()
    press(player, "Make these ready")

    player.get_by_role("link", name="Cast Ember Dart").click()
    panel(player).get_by_role("radio", name="Rin").check()
    panel(player).get_by_role("button", name="More").first.click()
    expect(panel(player)).to_contain_text("6 m · power 1")
    look(player, "cosmos-cast")
    roll_by_hand(player, "Cast", 3, 3)
    player.get_by_role("button", name="Pay 2 more").click()
    enter(player, 1, 1)
    expect(panel(player)).to_contain_text("Roll 1d6 for the damage")
    enter(player, 5)
    expect(panel(player)).to_contain_text("forced through, for 5 damage")
    look(player, "cosmos-result")
    press(player, "Done")
    expect(player.locator("#for")).to_contain_text("FOR 8 / 12")
    expect(gm.get_by_role("article").filter(has_text="Rin")).to_contain_text("END 2")

    player.goto(spell_page)
    player.get_by_role("link", name="Print").click()
    with player.expect_download() as download:
        panel(player).get_by_role("button", name="Spell form").click()
    printed = squeezed(PdfReader(download.value.path()).pages[0].extract_text())
    assert squeezed("Spell Name Ember Dart") in printed
    assert squeezed("4–6: the caster takes 1D damage") in printed


def test_the_editor_shows_only_the_fields_that_the_effect_uses(group, visit):
    changes = {f"clean_{name}" for name in ("top_dice", "dice_times", "bonus", "bonus_per_power")}
    dice, resistance = {"dice", *changes}, {"resisted", "clean_unresisted"}
    shown = {
        "narrative": dice | resistance,
        "sense": resistance | {"clean_detail"},
        "damage": dice | resistance,
        "heal": dice | resistance,
        "shield": dice,
        "counter": set(),
        "create": dice | resistance | {"period", "grams", "clean_elements"},
        "time-shift": {"kilograms", "clean_steering"},
    }
    optional = set().union(*shown.values())
    page = visit(group.player, f"{group.url}/spells/cosmos/new")
    for fold in ("Dice, resistance and unity", "Clean and critical", "What a clean cast changes"):
        page.locator("summary").get_by_text(fold, exact=True).click()
    for effect, expected in shown.items():
        page.get_by_role("combobox", name="Effect", exact=True).select_option(effect)
        assert {name for name in optional if page.locator(f"[name={name}]").is_visible()} == expected


def test_the_gm_runs_the_clock_while_a_shield_stands(group, visit, look):
    mika = Medium(group, "Force Shield 1", "Time Shift", "Damage 1", magic=5, for_max=14, profile="78KB98")
    mika.cast("Force Shield 1", HIT, duration=1, power=5)
    mika.do("damage", amount=4)
    player, gm = visit(group.player, mika.url), visit(group.gm, f"{group.url}/screen", phone=False)
    expect(player.locator("#effects")).to_contain_text("2 rounds left")
    look(player, "cosmos-sheet")
    look(gm, "cosmos-screen")

    press(gm, "Next round")
    expect(player.locator("#effects")).to_contain_text("ends with this round")
    gm.locator("#cosmos-controls").get_by_role("link", name="Call a rest").click()
    press(gm, "Move the clock")
    expect(player.locator("#effects")).to_be_hidden()
    expect(player.locator("#for")).to_contain_text("FOR 14 / 14")


def test_a_creation_asks_for_more_and_the_clock_waits_for_it(group, visit, look):
    group.options(manual_rolls=True)
    mika = Medium(group, "Atomic Creation", magic=2)
    rin = Medium(group, "Force Shield 1", name="Rin", owner=group.other)
    shield = rin.cast("Force Shield 1", HIT, duration=1, power=2)["result"]["effect"]
    rin.do("shelter", effect=shield, inside=[rin.id, mika.id])
    player, gm = visit(group.player, mika.url), visit(group.gm, f"{group.url}/screen", phone=False)
    from_menu(player, "Real dice")
    panel(player).get_by_label("Use real dice or cards").check()
    press(panel(player), "Save")
    expect(player.locator("#effects")).to_contain_text("Inside Rin’s Force Shield 1")
    player.locator("#cosmos-spells").get_by_role("link", name="Atomic Creation").click()
    expect(panel(player)).to_contain_text("28% to work, or 98% if you pay")
    look(player, "cosmos-outright")
    roll_by_hand(player, "Cast", 6, 6)
    expect(panel(player)).to_contain_text("for the confirming roll")
    enter(player, 1, 2)
    expect(panel(player)).to_contain_text("another element")
    look(player, "cosmos-elements")

    press(gm, "Next round")
    expect(panel(gm)).to_contain_text("Mika casts Atomic Creation.")
    look(gm, "cosmos-clock-warning")
    press(panel(gm), "Move the clock")
    expect(player.locator("#effects")).to_contain_text("ends with this round")
    press(panel(player), "Oxygen")
    expect(panel(player)).to_contain_text("400 g of H, 200 g of O")


def roll_by_hand(page, button, *faces):
    expect(panel(page)).to_contain_text("You will be asked for your real dice")
    press(panel(page), button)
    enter(page, *faces)


def enter(page, *faces):
    dice = panel(page).locator(".faces")
    expect(dice).to_have_count(len(faces))
    for place, face in enumerate(faces):
        dice.nth(place).locator(f"input[value='{face}']").check()
    press(panel(page), "Enter")
