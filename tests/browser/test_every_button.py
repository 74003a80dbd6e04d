"""Each button that links lead to is tapped in haste, and pressed with “In secret” ticked."""

from contextlib import contextmanager
from datetime import UTC, datetime
from random import Random
from urllib.parse import urljoin, urlsplit

import pytest
from django.core.cache import cache

from campaign.models import Event
from characters.engine import journal
from tests.browser.putting_back import put_back
from tests.faults.crawler import HTMX, sort_of, surf
from tests.faults.factories import Scene
from tests.routes.discovery import without_effect

pytestmark = pytest.mark.slow

# A button acts at one tap if it carries its own value, or if its form has nothing to fill in.
ONE_TAP_BUTTONS = """html => [...new DOMParser().parseFromString(html, "text/html").forms]
    .filter((form) => form.method === "post")
    .flatMap((form) => [...form.querySelectorAll("button:enabled:not([type=button], [hidden])")]
        .filter((button) => button.name || !form.querySelector("input:not([type=hidden]), select, textarea"))
        .map((button) => [form.getAttribute("action"), button.name, button.value]))"""
SPOT_OF_BUTTON = """([action, name, value]) => {
    const button = [...(panel.open ? panel : document).querySelectorAll("button:enabled:not([hidden])")].find(
        (each) => each.type === "submit" && each.form?.getAttribute("action") === action
            && each.name === name && each.value === value);
    for (const part of document.querySelectorAll("details")) part.open ||= part.contains(button);
    button.scrollIntoView({block: "center", behavior: "instant"});
    const box = button.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
BUSY = "document.querySelector('.htmx-request') !== null || (typeof running !== 'undefined' && running)"
SUBMIT_BUTTONS = "#panel form button:not([type=button])"


@pytest.fixture
def scene(chromium, transactional_db, monkeypatch):
    monkeypatch.setattr(journal, "CHANCE", Random(7))
    return Scene()


def pages_of(scene):
    return surf(scene.gm, *scene.starts(), *scene.rarities(scene.gm))


def cancel_what_waits(scene):
    """Some actions are refused while another waits."""
    for event in Event.objects.filter(status=Event.Status.WAITING):
        scene.gm.post(f"/events/{event.pk}/cancel")


def is_panel(scene, address):
    return "HX-Retarget" in scene.gm.browser.get(address, headers=HTMX)


def open_in_panel(page, address):
    page.evaluate("address => htmx.ajax('GET', address, {target: '#panel-body'})", address)


@contextmanager
def noting(page, event):
    noted = []

    def note(what):
        noted.append(what)

    page.on(event, note)
    yield noted
    page.remove_listener(event, note)


def tap_and_let_the_page_catch_up(page, spot):
    """Waits for the next page, or for the live refresh that renews every form's key. Returns the status."""
    with noting(page, "load") as loads:
        with page.expect_response(lambda response: response.request.method == "POST") as answer:
            page.mouse.click(*spot)
        leaves = "hx-redirect" in answer.value.headers or answer.value.request.is_navigation_request()
        for _ in range(1_000):
            if loads if leaves else not page.evaluate(BUSY):
                return answer.value.status
            page.wait_for_timeout(20)
    raise AssertionError(f"The page never settles after {answer.value.url}.")


def test_every_one_tap_button_acts_once_when_tapped_again_after_150_and_400_ms(scene, visit):
    """The page's clock is stopped, so that each further tap comes after the answer, as on a quick network."""
    page = visit(scene.gm, scene.url, reduced_motion="reduce")
    buttons = {}
    for found in pages_of(scene):
        for action, name, value in page.evaluate(ONE_TAP_BUTTONS, found.html) if found.forms else ():
            kind = sort_of(urljoin(found.address, action)), name
            buttons.setdefault(kind, (found.address, [action, name, value]))
    page.clock.install()
    page.clock.pause_at(datetime(2100, 1, 1, tzinfo=UTC))

    tapped, faults = [], []
    for address, button in buttons.values():
        if button[0] == "/logout":
            continue
        with put_back():
            if "/do/" in button[0]:
                cancel_what_waits(scene)
            in_panel = is_panel(scene, address)
            page.goto(scene.url if in_panel else address)
            if in_panel:
                open_in_panel(page, address)
            page.clock.run_for(700)
            spot = page.evaluate(SPOT_OF_BUTTON, button)
            status = tap_and_let_the_page_catch_up(page, spot)
            with noting(page, "request") as sent:
                for wait in (150, 250):
                    page.clock.run_for(wait)
                    page.mouse.click(*spot)
                page.evaluate("fetch('/healthz')")
            again = [each.url for each in sent if each.method == "POST" or "hx-target" in each.headers]
            # An editor's previews follow any change to its form by themselves, and act on nothing.
            again = [url for url in again if not urlsplit(url).path.endswith(("/appraisal", "/preview"))]
            if again:
                faults.append(f"{button} on {address} went on to {again}")
            if status < 400:
                tapped.append(urlsplit(button[0]).path.rsplit("/", 1)[1])
            # An open page would hear of the database being put back, and might leave.
            page.goto("about:blank")
        cache.clear()
    assert not faults, "\n".join(faults)
    assert {"end-turn", "end-scene", "resolve", "damage", "check", "undo", "answer"} <= set(tapped), tapped


def test_every_button_of_every_panel_keeps_a_secret(scene, visit):
    page = visit(scene.gm, scene.url, reduced_motion="reduce")
    # A call for a roll has a box of its own, `in_secret`, and is no action’s panel.
    secretive = [
        each.address for each in pages_of(scene) if "In secret" in each.html and "/calls/" not in each.address
    ]
    panels = [address for address in secretive if is_panel(scene, address)]
    page.route(lambda url: "/pulse" in url, lambda route: route.fulfill(status=204))
    page.route(
        "**", lambda route: route.fulfill(status=204) if route.request.method == "POST" else route.fallback()
    )
    latest, kept = Event.objects.latest("pk").pk, 0
    for address in panels:
        open_in_panel(page, address)
        for button in page.locator(SUBMIT_BUTTONS).all():
            page.locator("#panel [name=secret]").evaluate("box => { box.checked = true }")
            with page.expect_request_finished(lambda request: request.method == "POST") as sent:
                button.evaluate("button => { button.disabled = false; button.click() }")
            body = sent.value.post_data
            assert "secret=on" in body.split("&"), f"A button of {address} sends {body}."
            with without_effect():
                scene.gm.browser.post(sent.value.url, body, "application/x-www-form-urlencoded", headers=HTMX)
                audiences = set(Event.objects.filter(pk__gt=latest).values_list("audience", flat=True))
            assert audiences <= {Event.Audience.GM}, f"Players are told of {body} at {address}."
            kept += len(audiences)
    assert kept > 40
