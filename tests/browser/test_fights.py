"""Four rounds in each game, as a GM on a laptop and two players on phones, with every tap of the GM's counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import control, panel
from tests.characters.cosmos.factories import Medium
from tests.characters.sorcery.factories import Sorcerer, new_spell

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1366, "height": 768}
PARTY = ("Mika", "Rin", "Sol")
KNIFE = {"saved_rolls": [{"name": "Knife", "dice": "2d8+2", "damage": 1}]}


class Hand:
    """Counts taps. Typing in a box is one."""

    def __init__(self):
        self.taps = 0

    def press(self, scope, name):
        self.taps += 1
        control(scope, name, exact=True).click()

    def tap(self, locator):
        self.taps += 1
        locator.click()

    def type(self, box, text):
        self.taps += 1
        box.fill(text)

    def count(self):
        taps, self.taps = self.taps, 0
        return taps


class Night:
    """Three players' characters against a boss and some cultists, who go in that order."""

    def __init__(self, group, visit, system, party, cultists):
        group.gm.patch(group.url, {"systems": [system]})
        self.group, self.hand = group, Hand()
        self.gm = gm = visit(group.gm, f"{group.url}/screen", phone=False)
        gm.set_viewport_size(LAPTOP)
        phones = [visit(person, party[place]) for place, person in enumerate((group.player, group.other))]
        self.phones, self.party = dict(zip(PARTY, phones, strict=False)), party
        self.cultists = [f"Cultist {number}" for number in range(1, cultists + 1)]

    def prepare(self, look, loaded_dice, name):
        gm, hand = self.gm, self.hand
        hand.press(gm, "Fights")
        hand.press(gm, "New fight")
        hand.type(panel(gm).get_by_label("Cultist"), str(len(self.cultists)))
        hand.type(panel(gm).get_by_label("Astronomer"), "1")
        if name:
            look(gm, name)
        loaded_dice(6, 6, 5, 5, 4, 4, 3, 3, 2, 2)
        hand.press(panel(gm), "Start now")
        hand.press(gm, f"Reveal {len(self.cultists) + 1}")
        hand.press(panel(gm), "Reveal")
        expect(gm.locator(".fighter").get_by_text("Hidden")).to_have_count(0)
        return hand.count()

    def turn_of(self, name):
        row = self.gm.locator(".fighter[aria-current]")
        expect(row.locator(".row-name")).to_contain_text(name)
        return row

    def players_turns(self, act):
        """Each character acts and ends their turn. Sol is played on Rin's phone."""
        for name, sheet in zip(PARTY, ("Mika", "Rin", "Rin"), strict=True):
            phone = self.phones[sheet]
            phone.evaluate("poll()")
            heading = phone.locator(".turn-banner strong")
            expect(heading).to_have_text("Your turn" if name == sheet else f"{name}’s turn")
            expect(phone).to_have_title(f"Your turn · {sheet} · Test table")
            act(name, phone)
            if name != sheet:
                control(phone, f"Go to {name}").click()
            control(phone, "End turn", exact=True).click()
            expect(heading).not_to_have_text("Your turn")
            if name != sheet:
                phone.go_back()
        self.gm.evaluate("poll()")

    def cultists_turns(self, waiting=0):
        for place, name in enumerate(self.cultists):
            self.hand.press(self.turn_of(name), f"Knife on {PARTY[place % 3]}")
            expect(self.gm.locator("#blows li")).to_have_count(waiting + place + 1)

    def close_round(self, number, waiting=0, held=False):
        """`held` is for a round that the last attack doesn't end, because a shield would run out with it."""
        self.hand.press(self.gm.locator("#blows"), f"Apply all {waiting + len(self.cultists)}")
        expect(self.gm.locator("#blows")).to_have_count(0)
        if held:
            self.hand.press(self.gm, "Next")
        expect(self.gm.locator(".fight > header")).to_contain_text(f"Round {number + 1}")
        return self.hand.count()

    def end(self):
        self.hand.press(self.gm, "End fight")
        self.hand.press(panel(self.gm), "End the fight")
        expect(self.gm.locator(".fight")).to_have_count(0)
        for name, phone in self.phones.items():
            expect(phone.locator(".turn-banner")).to_have_count(0)
            expect(phone).to_have_title(f"{name} · Test table")

    def character(self, name):
        found = self.group.gm.get(f"{self.group.url}/characters")["items"]
        return next(each for each in found if each["name"] == name)


def owners(group):
    return zip((group.player, group.other, group.other), PARTY, strict=True)


def test_four_rounds_of_sorcery(group, visit, look, loaded_dice):
    dart = new_spell(group, "Dart", gp=1, pp=1, reach="others", range_m=9, damage="1d2")
    party = [Sorcerer(group, person, name, 1, hp_max=30).knows("Dart") for person, name in owners(group)]
    Sorcerer(group, group.gm, "Astronomer", 1, "hidden", hp_max=40).knows("Dart")
    group.character(group.gm, "Cultist", visibility="hidden", sorcery={"hp_max": 6}, armor=1, **KNIFE)
    night = Night(group, visit, "sorcery", [each.url for each in party], cultists=6)
    gm, hand = night.gm, night.hand
    assert night.prepare(look, loaded_dice, "fight-new") == 7
    boss = night.character("Astronomer")["id"]

    def cast(name, phone):
        sorcerer = party[PARTY.index(name)]
        sorcerer.person.post(
            f"{sorcerer.url}/sorcery/cast", {"spell": dart, "targets": [{"character": boss}]}
        )

    look(night.phones["Mika"], "fight-your-turn")
    for number in range(1, 5):
        night.players_turns(cast)
        hand.press(night.turn_of("Astronomer"), "Dart")
        target = panel(gm).get_by_role("checkbox", name="Mika", exact=True)
        if not target.is_checked():
            hand.tap(target)
        hand.press(panel(gm), "Cast")
        hand.press(panel(gm), "Done")
        hand.press(gm, "Next")
        night.cultists_turns(waiting=4)
        if number == 1:
            expect(gm.locator(".fighter")).to_have_count(10)
            for seen in (
                gm.locator(".fighter").last,
                control(gm, "Next", exact=True),
                gm.locator("#blows li").first,
                control(gm.locator("#blows"), "Apply all 10"),
                gm.locator(".screen-log li").nth(1),
            ):
                expect(seen).to_be_in_viewport(ratio=1)
            assert gm.evaluate("scrollY") == 0
            look(gm, "fight-screen")
            night.phones["Rin"].locator(".turn-banner summary").click()
            look(night.phones["Rin"], "fight-order")
        # The boss's target is picked once, and then remembered.
        assert night.close_round(number, waiting=4) == (12 if number == 1 else 11)
    assert party[1].sheet["hp"] == 30 - 4 * 2

    row = gm.locator(".fighter", has_text="Cultist 3")
    row.get_by_label("Amount").fill("6")
    row.get_by_label("Amount").press("Enter")
    expect(row).to_contain_text("Fallen")
    control(row, "Cultist 3").click()
    look(gm, "fight-fighter")
    control(panel(gm), "Remove", exact=True).click()
    expect(gm.locator(".fighter")).to_have_count(9)
    gm.set_viewport_size({"width": 360, "height": 740})
    look(gm, "fight-screen-phone")
    night.end()


def test_four_rounds_of_cosmos(group, visit, look, loaded_dice):
    party = [Medium(group, "Force Shield 1", name=name, owner=person) for person, name in owners(group)]
    Medium(group, "Damage 1", name="Astronomer", visibility="hidden")
    group.character(group.gm, "Cultist", visibility="hidden", cosmos={}, **KNIFE)
    night = Night(group, visit, "cosmos", [each.url for each in party], cultists=2)
    gm, hand = night.gm, night.hand
    assert night.prepare(look, loaded_dice, "") == 7

    def raise_a_shield(name, phone):
        if name == "Mika":
            loaded_dice(5, 6, 6)
            control(phone.locator("#cosmos-spells"), "Force Shield 1").click()
            control(panel(phone), "Cast", exact=True).click()
            control(panel(phone), "Done", exact=True).click()

    for number in range(1, 5):
        night.players_turns(raise_a_shield)
        expect(control(night.turn_of("Astronomer"), "Damage 1", exact=True)).to_be_visible()
        expect(gm.locator(".fighter").first).to_contain_text("Force Shield 1")
        hand.press(gm, "Next")
        night.cultists_turns()
        if number == 1:
            look(gm, "fight-cosmos")
        assert night.close_round(number, held=True) == 5
        assert (party[0].sheet["shields"], group.gm.get(group.url)["clock"]["rounds"]) == ([], number)
    assert [sum(each.sheet["wounds"].values()) for each in party] == [0, 4, 0]
    night.end()


def test_four_rounds_of_the_bridge_hack(group, visit, look, loaded_dice):
    party = [group.character(person, name, bridge={}) for person, name in owners(group)]
    boss = group.character(group.gm, "Astronomer", visibility="hidden", bridge={})
    group.character(group.gm, "Cultist", visibility="hidden", bridge={}, **KNIFE)
    night = Night(group, visit, "bridge", party, cultists=2)
    gm, hand = night.gm, night.hand
    assert night.prepare(look, loaded_dice, "") == 7

    for number in range(1, 5):
        night.players_turns(lambda name, phone: None)
        row = night.turn_of("Astronomer")
        hand.type(row.get_by_label("Amount"), "3")
        hand.press(row, "Damage Astronomer in The Bridge Hack")
        expect(row).to_contain_text(f"Deck {52 - 3 * number}/52")
        hand.press(gm, "Next")
        night.cultists_turns()
        assert night.close_round(number) == 6
    assert [group.gm.get(each)["bridge"]["draw_count"] for each in (*party, boss)] == [48, 48, 52, 40]
    night.end()
