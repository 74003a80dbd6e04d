"""Real pages in the Chromium or Chrome that is on the machine."""

import os
import random
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from characters.engine import journal
from tests.browser.serving import serving, wait_until_idle
from tests.factories import Group

# A name other than localhost, because phones get no secure context from a laptop.
HOST = "table.test"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 860}
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
]
AXE = Axe()
expect.set_options(timeout=30_000)


def _launch(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("SPELLWRIGHT_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    try:
        return playwright.chromium.launch(
            args=FLAGS, **({"executable_path": path} if path else {"channel": "chrome"})
        )
    except Error:
        if path:
            raise
        return pytest.skip("Install Chromium or Google Chrome, or set SPELLWRIGHT_BROWSER to its path.")


@pytest.fixture(scope="package")
def chromium():
    # Playwright keeps an event loop running, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = _launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def site():
    with serving() as gateway_and_port:
        yield gateway_and_port


@pytest.fixture
def group(chromium, transactional_db):
    return Group()


@pytest.fixture
def visit(chromium, site, transactional_db, settings):
    """Opens a browser of its own for a person, or for a stranger. Any script or policy error fails the test."""
    settings.ALLOWED_HOSTS = [HOST, "testserver"]
    gateway, port = site
    base = f"http://{HOST}:{port}"
    contexts, faults = [], []

    def note(message):
        expected = (
            "Failed to load resource",
            "Cross-Origin-Opener-Policy",
            "htmx:",
            "WebSocket connection to",
            "Response Status Error Code",
        )
        if message.type == "error" and not any(words in message.text for words in expected):
            faults.append(message.text)

    def check(response):
        if response.status >= 500 or not response.url.startswith((base, "data:", "blob:")):
            faults.append(f"{response.status} from {response.url}")
        elif response.status == 404 and "/static/" in response.url:
            faults.append(f"{response.url} is missing")

    def open_page(person, path="/", *, phone=True, **options):
        context = chromium.new_context(base_url=base, viewport=PHONE if phone else DESKTOP, **options)
        context.set_default_timeout(30_000)
        contexts.append(context)
        if person:
            context.add_cookies(
                [{"name": "sessionid", "value": person.browser.session.session_key, "url": base}]
            )
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("response", check)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    wait_until_idle(gateway)
    assert faults == []


def run_axe(page, options):
    """Returns axe-core's results. Its script is slow to load, so each document gets it once."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    # Sending back what passed would take longer than checking it.
    script = "options => axe.run(options).then(({violations}) => ({violations}))"
    return AxeResults(page.evaluate(script, options))


def wait_until_still(page):
    """Waits for a panel that is on its way, and then for motion to end."""
    page.wait_for_function("() => !document.querySelector('a.htmx-request')")
    page.wait_for_function("() => document.getAnimations().every(a => a.playState !== 'running')")


@pytest.fixture
def look():
    """Checks that a page doesn't scroll sideways and that axe-core finds nothing, in light and dark.

    With SPELLWRIGHT_SHOTS set to a folder, it also saves a screenshot there.
    """

    def check(page, name):
        wait_until_still(page)
        in_panel = page.locator("#panel[open]").count() > 0
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            if folder := os.environ.get("SPELLWRIGHT_SHOTS"):
                suffix = "-dark" if scheme == "dark" else ""
                page.screenshot(path=Path(folder, f"{name}{suffix}.png"), full_page=not in_panel)
            only = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
            found = run_axe(page, {"resultTypes": ["violations"], **only})
            assert found.violations_count == 0, f"{name}, {scheme}: {found.generate_report()}"
        page.emulate_media(reduced_motion="no-preference")
        wait_until_still(page)  # An open panel rises again when motion is turned back on.
        spill = (
            "[...document.querySelectorAll('html, #panel')].some(box => box.scrollWidth > box.clientWidth)"
        )
        assert not page.evaluate(spill), f"{name} scrolls sideways"

    return check


@pytest.fixture
def loaded_dice(monkeypatch):
    """Makes the server's next dice show these faces."""
    faces = []

    class Loaded(random.Random):
        def randint(self, low, high):
            return faces.pop(0) if faces else super().randint(low, high)

    monkeypatch.setattr(journal, "CHANCE", Loaded(11))
    return lambda *next_faces: faces.extend(next_faces)
