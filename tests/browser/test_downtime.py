"""A downtime at the table: three players line up steps on their phones, and the GM resolves it."""

import pytest
from playwright.sync_api import expect

from tests.characters.cosmos.factories import Medium
from tests.factories import MemberFactory, Person
from tests.gamenight.downtime.factories import teacher

pytestmark = pytest.mark.slow


def line_up(page, button, submit="Line it up"):
    panel = page.locator("#panel")
    panel.get_by_role("button", name=submit).click()
    expect(page.locator(".downtime-step", has_text=button)).to_be_visible()


def test_three_players_and_45_days_take_the_gm_at_most_six_taps(group, visit, look, loaded_dice):
    third = Person("third")
    MemberFactory(campaign=group.campaign, user=third.user)
    mika, rin = Medium(group), Medium(group, name="Rin", owner=group.other)
    novice = Medium(group, name="Tam", owner=third, magic=None)
    teacher(group)
    rin.do("damage", amount=8)
    gm, taps = visit(group.gm, f"{group.url}/screen", phone=False), []

    def tap(role, name):
        gm.get_by_role(role, name=name, exact=True).click()
        taps.append(name)

    tap("link", "Downtime")
    expect(gm.get_by_label("Days")).to_have_value("45")
    look(gm, "downtime-open")
    tap("button", "Open it")
    expect(gm.get_by_role("heading", name="45 days of downtime")).to_be_visible()

    phones = [
        visit(person, who.url) for person, who in ((group.player, mika), (group.other, rin), (third, novice))
    ]
    look(phones[0], "downtime-sheet")
    for phone in phones:
        phone.get_by_role("link", name="A downtime of 45 days is open").click()
    for phone in phones[:2]:
        phone.get_by_role("link", name="Ask for a spell").click()
        phone.locator("#id_spell").select_option(str(group.spell("Damage 1")))
        phone.locator("#id_teacher").select_option(index=0)
        expect(phone.locator("#stakes")).to_contain_text("95% to finish")
        if phone is phones[0]:
            look(phone, "downtime-learn")
        line_up(phone, "Study Damage 1", "Ask and line it up")
    phones[0].get_by_role("link", name="Train FOR").click()
    expect(phones[0].locator("#stakes")).to_contain_text("50% to finish")
    look(phones[0], "downtime-train")
    line_up(phones[0], "Train FOR")
    look(phones[0], "downtime-steps")
    phones[2].get_by_role("link", name="Awaken in a school").click()
    line_up(phones[2], "Awaken in a school")

    expect(gm.locator(".downtime-step")).to_have_count(4)
    look(gm, "downtime-everyone")
    tap("button", "Approve all 2")
    expect(gm.locator("#requests")).to_have_count(0)
    loaded_dice(1, 1, 6, 6, 1, 1, 1, 6, 6, 6, 6, 6, *[1] * 9)
    tap("button", "Resolve it")
    expect(phones[0].get_by_text("Days 21–40: Mika studies Damage 1 and learns it.")).to_be_visible()
    expect(gm.get_by_text("Unconscious for the first 2 days.")).to_be_visible()
    assert len(taps) <= 6
    assert (mika.sheet["for_max"], rin.sheet["conscious"], novice.sheet["magic"]) == (10, True, 0)
    phones[0].get_by_text("Days 1–20").click()
    look(phones[0], "downtime-account")
    look(gm, "downtime-resolved")
    phones[1].goto(rin.url)
    expect(phones[1].get_by_role("link", name="The downtime is over")).to_be_visible()


def test_what_is_picked_at_a_school_is_lined_up(group, visit):
    mika, (_, school) = Medium(group), teacher(group)
    group.gm.post(f"{group.url}/downtimes")
    page = visit(group.player, f"{group.url}/schools/{school['id']}")
    page.get_by_role("button", name="Learn Counter Force").click()
    expect(page.locator("#stakes")).to_contain_text("95% to finish")
    page.get_by_role("button", name="Ask and line it up").click()
    expect(page.locator(".entry", has_text="Counter Force")).to_contain_text("Asked")
    [step] = group.player.get(f"{mika.url}/downtime")["steps"]
    assert (step["title"], step["chance"]) == ("Study Counter Force", "103/108")


def test_steps_are_added_moved_and_removed_without_scripts(group, visit):
    mika = Medium(group)
    group.gm.post(f"{group.url}/downtimes", {"days": 90})
    page = visit(group.player, f"{mika.url}/downtime", java_script_enabled=False)
    page.get_by_role("link", name="Study a skill").click()
    page.get_by_text("A new skill…").click()
    page.get_by_label("The new skill").fill("Pilot")
    page.get_by_role("button", name="Line it up").click()
    page.get_by_role("link", name="Train FOR").click()
    page.get_by_role("button", name="Line it up").click()
    titles, chances = page.locator(".downtime-step strong"), page.locator(".step-chance b")
    expect(chances).to_have_text(["100%", "50%"])
    for number, change, shown in (
        (2, "Move up", ["81%", "50%"]),
        (1, "Try only once", ["50%", "100%"]),
        (1, "Remove", ["100%"]),
    ):
        page.get_by_label(f"More for step {number}").click()
        page.get_by_role("button", name=change).click()
        expect(chances).to_have_text(shown)
    expect(titles).to_have_text(["Study Pilot"])
