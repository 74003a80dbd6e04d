"""The menu, the search palette and the keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import press, tap
from tests.characters.factories import at, hero

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1366, "height": 768}


@pytest.mark.parametrize("size", [{"width": 360, "height": 740}, LAPTOP])
def test_all_of_the_menu_is_in_view(group, visit, look, size):
    page = visit(group.gm, f"/campaigns/{group.id}/notes")
    page.set_viewport_size(size)
    page.get_by_label("Menu", exact=True).click()
    menu = page.locator(".site-header .menu")
    expect(menu.locator(".eyebrow")).to_have_text(["Look up", "Play", "Prepare", "Campaign", "You"])
    for entry in menu.locator("a, button").all():
        entry.click(trial=True)
    assert menu.locator("> div").evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(menu.locator("> div")).to_be_in_viewport(ratio=1)
    look(page, f"menu-{size['width']}")


def test_notes_and_rules_are_in_the_bar_where_there_is_room(group, visit):
    page = visit(group.gm, f"/campaigns/{group.id}/rules")
    links = page.locator("#main-nav a:visible")
    expect(links).to_have_text(["Screen", "Party", "Queue", "Spells", "Log", "Dice"])
    page.set_viewport_size(LAPTOP)
    expect(links).to_have_text(["Screen", "Party", "Queue", "Spells", "Log", "Notes", "Rules", "Dice"])
    expect(page.locator("#main-nav [aria-current]")).to_have_text("Rules")


@pytest.mark.parametrize("system", ["cosmos", "sorcery"])
def test_a_blank_spell_starts_at_its_name_and_isnt_appraised(group, visit, look, system):
    page = visit(group.player, f"{group.url}/spells/{system}/new")
    expect(page.locator("#appraisal")).to_have_text(
        "Say what the spell does, and its level and odds appear here."
    )
    assert page.locator("#id_name").bounding_box()["y"] < 230
    look(page, f"blank-{system}")
    page.locator("#id_description").fill("It rains frogs.")
    expect(page.locator("#appraisal .suggestion")).to_be_visible()


def palette(page):
    return page.locator("#panel .finder")


@pytest.mark.parametrize("phone", [True, False])
def test_the_palette_finds_as_one_types_and_enter_opens_the_best(group, visit, look, phone):
    page = visit(group.player, hero(group, group.player), phone=phone)
    if phone:
        press(page, "Find")
    else:
        page.keyboard.press("Control+k")
    expect(palette(page).locator("strong").first).to_have_text("Cast Minor Blast")
    page.keyboard.type("heal")
    expect(palette(page).locator("strong").first).to_have_text("Heal")
    look(page, f"palette-{phone}")
    page.keyboard.press("ArrowDown")
    expect(palette(page).locator("a").nth(1)).to_be_focused()
    page.keyboard.type("x")
    expect(palette(page).get_by_role("searchbox")).to_have_value("healx")
    page.keyboard.press("Escape")
    expect(palette(page)).to_have_count(0)
    # No wait: each of these letters is also a key, and Enter comes before the hits do.
    page.keyboard.type("/people\n")
    expect(page.get_by_role("heading", level=1)).to_contain_text("People")


def test_the_search_works_without_scripts(group, visit):
    page = visit(group.player, hero(group, group.player), java_script_enabled=False)
    press(page, "Find")
    page.get_by_role("searchbox").fill("minor blast")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search?*")
    tap(page, "Cast Minor Blast")
    expect(page.locator("#panel-title")).to_contain_text("Minor Blast")


def test_single_keys_never_fire_while_typing_and_can_be_turned_off(group, visit, look):
    page = visit(group.player, f"{group.url}/notes/new", phone=False)
    page.locator("#id_title").fill("")
    page.keyboard.type("d/?ls")
    expect(page.locator("#id_title")).to_have_value("d/?ls")
    page.goto(f"{group.url}/log")
    page.keyboard.press("?")
    expect(page.locator("#panel-title")).to_have_text("Keys")
    look(page, "keys")
    page.get_by_label("as keys on this device").uncheck()
    page.reload()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.keyboard.type("d/?p")
    page.keyboard.press("Control+k")
    expect(palette(page).locator("a").first).to_be_visible()
    assert [url for url in requests if url.endswith(("/roll", "/keys", group.url))] == []
    page.keyboard.type("keys\n")
    expect(page.get_by_label("as keys on this device")).not_to_be_checked()


class Keys:
    """Counts keys. Each is pressed once the thing that it acts on is shown."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def press(self, keys, once):
        expect(self.page.locator(once).first).to_be_visible()
        for key in keys.split():
            self.page.keyboard.press(key)
            self.count += 1


def start_fight(group, *fighters):
    order = [{**at(each), "initiative": 20 - place} for place, each in enumerate(fighters)]
    fight = f"/fights/{group.gm.post(f'{group.url}/fights', {'fighters': order})['id']}"
    group.gm.post(f"{fight}/start")


def latest(group, count):
    return sorted(group.events(group.gm), key=lambda event: event["seq"])[-count:]


@pytest.mark.parametrize("system", ["sorcery", "cosmos", "bridge"])
def test_a_players_whole_turn_takes_under_ten_keys(group, visit, look, loaded_dice, system):
    mika = hero(group, group.player)
    thug = hero(group, group.gm, "Thug", visibility="open")
    if system == "bridge":
        dart = {"name": "Dart", "verb": "sense", "noun": "mind", "parts": [{"kind": "damage", "dice": "1d4"}]}
        group.gm.post(f"{group.url}/spells", {"system": "bridge", **dart})
    group.gm.patch(group.url, {"systems": [system]})
    start_fight(group, mika, thug)
    loaded_dice(5, 5)
    page = visit(group.player, mika, phone=False)
    keys = Keys(page)
    keys.press("/ d a Enter" if system == "bridge" else "/ Enter", once=".turn-banner")
    target = "#panel [data-key]:has-text('Thug')"
    number = page.locator(target).get_attribute("data-key")
    look(page, f"keys-{system}")
    keys.press(f"{number} Enter", once=target)
    keys.press("Enter", once="#panel .event-details")
    keys.press("n", once="body:not(:has(#panel[open]))")
    expect(page.locator(".turn-banner")).to_contain_text("Thug’s turn")
    cast, turn = latest(group, 2)
    assert (cast["kind"], "Thug" in cast["summary"], turn["kind"]) == ("cast", True, "next-turn")
    assert keys.count == (8 if system == "bridge" else 6)


def test_the_gms_whole_turn_takes_under_ten_keys(group, visit):
    mika = group.character(group.player, sorcery={"hp_max": 10})
    thug = group.character(group.gm, "Thug", sorcery={})
    group.gm.patch(thug, {"saved_rolls": [{"name": "Club", "dice": "2d6", "damage": 3}]})
    start_fight(group, thug, mika)
    page = visit(group.gm, f"{group.url}/screen", phone=False)
    keys = Keys(page)
    keys.press("/ Enter", once=".fighter")
    target = "#panel [data-key]:has-text('Mika')"
    keys.press(f"{page.locator(target).get_attribute('data-key')} Enter", once=target)
    keys.press("a", once="#panel [aria-keyshortcuts=A]")
    keys.press("n", once="body:not(:has(#panel[open]))")
    expect(page.locator(".fighter[aria-current]")).to_contain_text("Mika")
    assert (group.gm.get(mika)["sorcery"]["hp"], keys.count) == (7, 6)
