"""Every editor, through Back, a reload, a cut connection and a second writer. They are found from the routes."""

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.helpers import from_menu, panel, pause, press
from tests.characters.factories import hero
from tests.factories import id_of
from tests.routes.discovery import page_routes
from tests.spells.cosmos.test_plain_text import TWO_COLUMNS

pytestmark = pytest.mark.slow

BLANKS = {"system": "sorcery", "card": "7C", "slug": "gods"}
FORM = "form[data-draft]"


def is_editor(route):
    address = route.pattern.format(**{name: BLANKS.get(name, "1") for name in route.blanks})
    return route.method == "GET" and hasattr(resolve(address).func, "acts_once_itself")


def editors():
    for route in filter(is_editor, page_routes()):
        is_for_a_game = {"system", "spell_id"} & set(route.blanks)
        for system in ("sorcery", "cosmos", "bridge") if is_for_a_game else ("sorcery",):
            yield pytest.param(route, system, id=f"{route.name} {system}")


def address_of(group, route, system):
    gm, url = group.gm, group.url
    makers = {
        "campaign_id": lambda: group.id,
        "system": lambda: system,
        "character_id": lambda: id_of(hero(group, group.player, numbers={"Gold": 9})),
        "spell_id": lambda: gm.post(f"{url}/spells", {"system": system, "name": "Hex"})["id"],
        "note_id": lambda: gm.post(f"{url}/notes", {"audience": "everyone"})["id"],
        "night_id": lambda: gm.post(f"{url}/nights/start")["id"],
        "school_id": lambda: gm.get(f"{url}/schools")["items"][0]["id"],
    }
    return route.pattern.format(
        **{name: BLANKS[name] if name not in makers else makers[name]() for name in route.blanks}
    )


def field_to_edit(page):
    """Returns a long text if the form has one, or else a number or a short text, with what each writer types."""
    kinds = {
        "textarea:not([name=skills])": ("Mine", "Theirs"),
        "input[type=number]": ("2", "3"),
        "input[type=text]": ("5♥", "6♥"),
    }
    for kind, typed in kinds.items():
        if (fields := page.locator(f"{FORM} {kind}:visible")).count():
            name = fields.first.get_attribute("name")
            return f"{FORM} [name={name}]", kind.startswith("textarea"), *typed
    raise AssertionError("The editor has nothing to type in.")


def save(page):
    page.wait_for_timeout(700)  # Or it would be taken for a double tap.
    with page.expect_response(
        lambda answer: answer.request.method == "POST" and answer.url == page.url
    ) as sent:
        page.locator(FORM).get_by_role("button", name="Save", exact=True).click()
    return sent.value.status


def drafts(page):
    return page.evaluate("localStorage.length")


@pytest.mark.parametrize(("route", "system"), list(editors()))
def test_an_editor_loses_nobodys_writing(group, visit, route, system):
    address = address_of(group, route, system)
    makes_something = address.endswith("/new")
    mine = visit(group.gm, address)
    field, is_long, my_text, their_text = field_to_edit(mine)
    if makes_something and (name := mine.locator(f"{FORM} [name=name], {FORM} [name=title]")).count():
        name.fill("Brand new")
        my_text = "Brand new" if field.endswith("[name=name]") else my_text
    start = f"{mine.input_value(field)}\n".lstrip() if is_long else ""
    mine.fill(field, start + my_text)

    mine.goto(f"{group.url}/log")
    if not makes_something:
        theirs = visit(group.gm, address, phone=False)
        theirs.fill(field, start + their_text)
        assert save(theirs) == 200
    merged = f"{start}{their_text}\n{my_text}" if is_long and not makes_something else start + my_text
    mine.go_back()
    expect(mine.locator(field)).to_have_value(merged)
    expect(mine.locator(f"{FORM}[inert]")).to_have_count(0)
    mine.reload()
    expect(mine.locator(field)).to_have_value(merged)
    expect(mine.get_by_text("This is your unsaved draft")).to_be_visible()

    mine.context.set_offline(True)
    mine.locator(FORM).get_by_role("button", name="Save", exact=True).click()
    expect(mine.locator("#toasts")).to_contain_text("kept on this device")
    expect(mine.locator(field)).to_have_value(merged)
    mine.context.set_offline(False)
    mine.locator("#toasts .snackbar").click()

    if not (is_long or makes_something):
        expect(mine.locator(".notice.bad:visible")).to_contain_text(f"they changed it to “{their_text[0]}")
    assert save(mine) == 200
    reader = visit(group.gm, address)
    if makes_something:
        assert "Brand new" in group.gm.call("get", f"{group.url}/export").getvalue().decode()
    else:
        expect(reader.locator(field)).to_have_value(merged)
    mine.goto("/account")
    assert drafts(mine) == 0


def test_a_draft_in_the_panel_can_be_discarded_and_signing_out_clears_every_draft(group, visit, look):
    mika = hero(group, group.player, gear="Rope")
    page = visit(group.player, f"{mika}/tab/notes")
    gear = panel(page).get_by_label("Gear")
    press(page, "Edit gear")
    gear.fill("Rope\nLamp")
    page.reload()
    press(page, "Edit gear")
    expect(gear).to_have_value("Rope\nLamp")
    look(page, "draft-in-panel")
    page.once("dialog", lambda question: question.accept())
    press(page, "Discard it")
    expect(gear).to_have_value("Rope")
    assert drafts(page) == 0

    gear.fill("Twine")
    group.gm.patch(mika, {"gear": "Chain", "name": "Mika the Bold"})
    page.wait_for_timeout(700)
    press(panel(page), "Save")
    expect(gear).to_have_value("Chain\nTwine")
    look(page, "clash-in-panel")

    page.goto(f"{mika}/ask")
    page.get_by_label("Reason").fill("We slew the dragon.")
    page.reload()
    expect(page.get_by_label("Reason")).to_have_value("We slew the dragon.")
    assert drafts(page) == 2
    from_menu(page, "Sign out")
    expect(page.get_by_text("You are signed out.").first).to_be_visible()
    assert drafts(page) == 0


def test_hidden_text_is_asked_about_beside_the_save_button(group, visit, look):
    page = visit(group.gm, f"{group.url}/notes/new")
    page.get_by_label("Title").fill("The town")
    page.get_by_label("Text").fill("Ask the mayor. %%The mayor lies.%%")
    page.get_by_label("Everyone").check()
    press(page, "Save")
    page.get_by_label("Cut it out").check()
    look(page, "hidden-text")
    page.reload()
    assert save(page) == 422
    page.get_by_label("Cut it out").check()
    assert save(page) == 200
    expect(page.locator(".written")).to_have_text("Ask the mayor.")


def test_saving_in_one_tab_leaves_anothers_draft_and_cancel_asks_before_discarding_it(group, visit):
    first = visit(group.gm, f"{group.url}/notes/new")
    second = first.context.new_page()
    second.goto(first.url)
    first.get_by_label("Text").fill("The first")
    second.get_by_label("Title").fill("The second")
    assert save(second) == 200
    first.reload()
    expect(first.get_by_label("Text")).to_have_value("The first")

    first.close()
    second.goto(f"{group.url}/notes/new")
    expect(second.get_by_label("Text")).to_have_value("The first")

    note = group.gm.post(f"{group.url}/notes", {"text": "Old"})["id"]
    second.goto(f"/notes/{note}/edit")
    second.get_by_label("Text").fill("New")
    second.once("dialog", lambda question: question.dismiss())
    press(second, "Cancel")
    pause(second)
    expect(second.get_by_label("Text")).to_have_value("New")
    second.once("dialog", lambda question: question.accept())
    press(second, "Cancel")
    second.wait_for_url(f"**/notes/{note}")
    second.goto(f"/notes/{note}/edit")
    expect(second.get_by_label("Text")).to_have_value("Old")


def test_a_draft_shows_what_others_changed_in_the_fields_that_it_left_alone(group, visit, look):
    mika = hero(group, group.player, gear="Rope")
    page = visit(group.player, f"{mika}/tab/notes")
    press(page, "Edit gear")
    panel(page).get_by_label("Gear").fill("Lamp")
    group.gm.patch(mika, {"name": "Mika the Bold"})
    page.reload()
    press(page, "Edit gear")
    expect(panel(page).get_by_label("Name")).to_have_value("Mika the Bold")
    expect(panel(page).get_by_label("Gear")).to_have_value("Lamp")
    expect(panel(page).get_by_text("This is your unsaved draft")).to_be_visible()
    assert group.gm.get(mika)["gear"] == "Rope"


def test_a_paste_keeps_the_secret_tick_and_its_warnings_stay_in_view(group, visit, look):
    page = visit(group.gm, f"{group.url}/spells/cosmos/new")
    page.locator("[name=secret]").check()
    page.get_by_text("Paste a form from plain text").click()
    page.locator("[name=pasted]").fill(TWO_COLUMNS)
    press(page, "Fill in the editor")
    notice = page.get_by_text("The form below is filled in from your text")
    expect(notice).to_be_in_viewport()
    expect(page.locator("[name=secret]")).to_be_checked()
    page.reload()
    expect(notice).to_be_visible()
    look(page, "pasted-draft")


def test_someone_who_is_removed_while_writing_can_copy_their_text(group, visit):
    page = visit(group.player, f"{group.url}/notes/new")
    page.get_by_label("Text").fill("My last words")
    group.gm.delete(f"{group.url}/members/{group.player.user.pk}")
    expect(page.get_by_text("Copy what you have written")).to_be_visible(timeout=20_000)
    expect(page.get_by_label("Text")).to_have_value("My last words")


def test_a_refused_editor_unfolds_every_field_at_fault(group, visit):
    page = visit(group.gm, f"{group.url}/spells/cosmos/new")
    page.locator("[name=name]").fill("Glimmer")
    page.get_by_text("Clean and critical").click()
    for outcome in ("clean", "critical"):
        page.get_by_text(f"What a {outcome} cast changes").click()
        page.locator(f"[name={outcome}_range_times]").fill("0")
    press(page, "Save")
    for outcome in ("clean", "critical"):
        expect(page.locator(f"#{outcome}-changes").get_by_text("This must be at least 1.")).to_be_visible()
        expect(
            page.get_by_text(f"{outcome.capitalize()} cast, Range ×: This must be at least 1.")
        ).to_be_visible()
