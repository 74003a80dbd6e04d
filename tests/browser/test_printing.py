from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.pdf_parsing import add_spell, squeezed
from tests.spells.cosmos.test_plain_text import TWO_COLUMNS
from tests.spells.printing.test_form import NO_GLYPH

pytestmark = pytest.mark.slow


def download(page, role, name):
    with page.expect_download() as started:
        page.get_by_role(role, name=name).first.click()
    return started.value.suggested_filename, PdfReader(started.value.path()).pages


def words(pages):
    return squeezed("".join(page.extract_text() for page in pages))


def test_a_player_prints_a_spell_a_selection_and_a_sheet(group, visit, look):
    mika = group.character(group.player, cosmos={})
    page = visit(group.player, f"/spells/{group.spell('Damage 1')}")
    page.locator("main").get_by_role("link", name="Print").click()
    page.get_by_label("A4").check()
    look(page, "print-spell")
    name, [form] = download(page, "button", "Spell form")
    assert (name, round(form.mediabox.width)) == ("Damage 1.pdf", 595)
    assert "SpellNameDamage1" in words([form])

    page.goto(f"{group.url}/spells?system=cosmos")
    page.get_by_label("Tick Time Shift").check()
    page.locator(".ticked").get_by_role("button", name="Print").click()
    expect(page.get_by_label("A4")).to_be_checked()
    look(page, "print-catalogue")
    _, cards = download(page, "button", "Cards")
    assert "TimeShift" in words(cards)
    assert "Damage1" not in words(cards)

    page.goto(mika)
    page.get_by_label("More for Mika").click()
    page.locator("main").get_by_role("link", name="Print").click()
    assert download(page, "button", "Character sheet")[0] == "Mika.pdf"


def test_the_gm_prints_the_party_after_a_warning(group, visit, look):
    group.character(group.player, f"Mika {NO_GLYPH}", sorcery={})
    page = visit(group.gm, group.url, phone=False)
    page.get_by_label("Menu", exact=True).click()
    page.get_by_role("link", name="Print").click()
    look(page, "print-page")
    assert download(page, "button", "Table reference")[0] == "Sorcery reference.pdf"
    page.get_by_role("button", name="The whole party").click()
    expect(page.locator(".notice")).to_contain_text("U+D0000")
    look(page, "print-warning")
    assert "Playedbyplayer" in words(download(page, "link", "Download anyway")[1])


def test_a_pasted_spell_is_previewed_edited_and_saved(group, visit, look):
    page = visit(group.player, f"{group.url}/spells/cosmos/new", phone=False)
    page.get_by_text("Paste a form from plain text").click()
    page.get_by_label("The form, in two columns or one").fill(TWO_COLUMNS)
    page.get_by_role("button", name="Fill in the editor").click()
    expect(page.locator("#preview pre")).to_contain_text("Spell Name: Frost Lance")
    page.get_by_role("button", name="Narrative").click()
    expect(page.get_by_text("Nothing is left to answer")).to_be_visible()
    page.locator("#id_name").fill("Ice Lance")
    expect(page.locator("#preview pre")).to_contain_text("Spell Name: Ice Lance")
    look(page, "print-editor")
    page.locator("#id_level").fill("0")
    expect(page.locator("#preview-note")).to_contain_text("Level")
    expect(page.locator("#preview img")).to_be_visible()
    page.locator("#id_level").fill("3")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Ice Lance")).to_be_visible()
    [saved] = group.player.get(f"{group.url}/spells?q=ice+lance")["items"]
    assert (saved["level"], saved["range_step"], saved["skills"]) == (3, 2.5, {"Physics": 1, "Vacc Suit": 2})


def test_the_browsers_own_print_has_the_content_and_no_controls(group, visit):
    mika = group.character(group.player, sorcery={})
    spell = add_spell(group, name="Saga", description="on and on " * 900 + "the-end")
    page = visit(group.player, mika, color_scheme="dark")
    for path, last in ((mika, "Mika"), (f"/spells/{spell}", "the-end"), (f"{group.url}/rules", "Metamagic")):
        page.goto(path)
        assert last in words(PdfReader(BytesIO(page.pdf())).pages)
        page.emulate_media(media="print")
        expect(page.locator(":is(button, .btn, nav, input, .site-header):visible")).to_have_count(0)
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        page.emulate_media(media="null")
