import pytest
from playwright.sync_api import expect

from tests.browser.helpers import tap
from tests.characters.sorcery.factories import Sorcerer, new_spell

pytestmark = pytest.mark.slow


def test_one_anime_leap_carries_four_to_the_rooftop_for_seven_pp(group, visit, look):
    mika = Sorcerer(group, group.player, "Mika", 0, pp_max=12)
    rin, sol, _ = (Sorcerer(group, group.other, name, 0) for name in ("Rin", "Sol", "Kai"))
    page = visit(group.player, mika.url)
    panel = page.locator("#panel")

    tap(page, "Become a sorcerer")
    panel.get_by_label("Level to reach").fill("3")
    expect(panel.locator(".price")).to_have_text("14 GP")
    tap(panel, "Buy")
    tap(page, "6 free spells to pick")
    page.get_by_label("Show").select_option("All spells")
    page.get_by_label("Search spells").fill("you")
    expect(page.get_by_text("Needs Sorcery 5. You have 3: 8 GP more.").first).to_be_visible()
    page.get_by_label("Search spells").fill("leap")
    expect(page.locator("#offers li")).to_have_count(1)
    tap(page, "Learn Anime Leap")
    tap(panel, "Ask the GM")
    expect(page.locator("#offers").get_by_text("Waiting")).to_be_visible()
    expect(page.locator("#offers li")).to_have_count(1)
    page.get_by_label("Search spells").fill("blast")
    expect(page.locator("#offers")).to_contain_text("Blast Attack")
    look(page, "sorcery-browser")

    gm = visit(group.gm, f"{group.url}/screen", phone=False)
    tap(gm.locator("#requests"), "Approve")
    expect(gm.locator("[id^=request-]")).to_have_count(0)

    page.goto(mika.url)
    page.locator("#spellbook summary").click()
    for boost, gp in ("Affect Others", 2), ("Area Boost 3", 3):
        tap(page, "Add metamagic")
        panel.get_by_label(boost).check()
        expect(panel.locator(".price")).to_have_text(f"{gp} GP")
        tap(panel, "Buy")
        expect(page.locator("#spellbook")).to_contain_text(boost)

    tap(page, "Cast Anime Leap")
    for friend, pp in ("Rin", 3), ("Sol", 5), ("Kai", 7):
        panel.get_by_role("checkbox", name=friend, exact=True).check()
        expect(panel.locator(".price")).to_have_text(f"{pp} PP")
    look(page, "sorcery-cast")
    tap(panel, "Cast")
    expect(panel).to_contain_text("1 for Anime Leap + 6 for 3 added targets = 7 PP.")
    tap(panel, "Done")
    expect(page.locator("#pp b")).to_have_text("5")

    friend = visit(group.other, rin.url)
    tap(friend, "Use Anime Leap")
    expect(friend.locator("#effects")).to_have_count(0)
    tile = gm.locator(f"#tile-{sol.id}")
    expect(tile).to_contain_text("Anime Leap")
    tap(tile, "End turn")
    expect(tile).not_to_contain_text("Anime Leap")


def test_a_contest_and_a_blast_are_settled_from_the_gms_screen(group, visit, look):
    new_spell(group, "Sure Strike", gp=3, pp=1, reach="others", damage="1d2+5")
    mika = Sorcerer(group, group.player, "Mika", 6, resolve=20).knows("Lure", "Sure Strike", "Natural Armor")
    rin = Sorcerer(group, group.other, "Rin", 0, hp=6, body="sentient-mecha", mecha_resolve=19)
    mika.do("buy-gimmick", name="Jet Boots", gp=2, pp=1)
    mika.do("learn", "Comet Lance", by=group.gm, overrule="Taught by the fox")
    mika.cast("Natural Armor")
    page, gm = visit(group.player, mika.url), visit(group.gm, f"{group.url}/screen", phone=False)
    panel = page.locator("#panel")

    tap(page, "Cast Lure")
    panel.get_by_role("checkbox", name="Rin", exact=True).check()
    panel.get_by_label("Rin resists").check()
    expect(panel).to_contain_text("54% to work")
    panel.get_by_role("checkbox", name="Rin", exact=True).uncheck()
    panel.get_by_label("Anyone else").fill("Hydra")
    panel.get_by_label("They resist").check()
    expect(panel).to_contain_text("the GM will give")
    tap(panel, "Cast")
    gm.get_by_label("What is Hydra’s Resolve?").fill("2")
    tap(gm, "Answer")
    tap(gm.locator("#panel"), "Done")
    expect(panel).to_contain_text("Hydra is beaten.")
    tap(panel, "Done")
    expect(page.locator("#effects")).to_contain_text("Concentrating on Lure")
    look(page, "sorcery-sheet")

    tap(page, "Cast Sure Strike")
    expect(panel.get_by_role("button", name="Cast")).to_be_disabled()
    panel.get_by_label("Let go of Lure").check()
    panel.get_by_role("checkbox", name="Rin", exact=True).check()
    expect(panel.locator(".quote")).not_to_contain_text("no target")
    tap(panel, "Cast")
    expect(gm.locator("#blows")).to_contain_text("damage for Rin")
    look(gm, "sorcery-screen")
    tap(gm.locator("#blows"), "Apply")
    expect(gm.locator(f"#tile-{rin.id}")).to_contain_text("Knocked out")

    gm.goto(f"{mika.url}/sorcery/ledger")
    tap(gm, "Remove Jet Boots")
    tap(gm.locator("#panel"), "Remove and refund")
    expect(gm.locator("#ledger")).not_to_contain_text("Jet Boots")
    gm.set_viewport_size(page.viewport_size)
    look(gm, "sorcery-ledger")
