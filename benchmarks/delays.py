"""From a tap on one page to the change on the others, in Chromium, which shares the machine with the server."""

import os
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.client import Site
from benchmarks.tables import Row

WARM_UP, TAPS = 5, 50
PHONE, LAPTOP = (360, 740), (1366, 768)
# Notes the time of each tap, and of the first change since to the log that the page shows.
STOPWATCH = """() => {
    const latest = () => document.querySelector("[id^=log-]").id;
    let shown = latest();
    document.addEventListener("click", () => { window.tapped = Date.now(); }, true);
    new MutationObserver(() => {
        if (latest() === shown) return;
        shown = latest();
        window.note(Date.now());
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
NEXT_CHANGE = "() => { window.changed = new Promise((resolve) => { window.note = resolve; }); }"


def delays(fresh_server: Callable[[], AbstractContextManager[Site]]) -> Iterator[Row]:
    with fresh_server() as site:
        on_one = _times(site, site)
        with fresh_server() as other:
            on_two = _times(site, other)
    yield ["From the tap to", "Median", "Worst", "Across two servers: median", "Worst"]
    for name in on_one:
        figures = (measure(times[name]) for times in (on_one, on_two) for measure in (median, max))
        yield [name, *(f"{each:.0f} ms" for each in figures)]


def _times(site: Site, other: Site) -> dict[str, list[int]]:
    """A player casts from their sheet on `site`. On `other`, one watches the party and the GM has the screen open."""
    campaign = site.data["usual"]
    url, sheet = f"/campaigns/{campaign['id']}", f"/characters/{campaign['characters']['sorcery']}"
    panel = f"{sheet}/do/sorcery/cast?spell={campaign['spells']['sorcery']}&names=Imp"
    times = defaultdict(list)
    with sync_playwright() as playwright:
        path = os.environ.get("SPELLWRIGHT_BROWSER") or shutil.which("chromium")
        flags = ["--no-proxy-server", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        caster = _open(browser, site, "player", sheet, PHONE)
        pages = {
            "The caster’s sheet": caster,
            "Another player’s party page": _open(browser, other, "player", url, PHONE),
            "The GM’s screen": _open(browser, other, "gm", f"{url}/screen", LAPTOP),
        }
        for _ in range(WARM_UP + TAPS):
            caster.evaluate("address => htmx.ajax('GET', address, {target: '#panel-body'})", panel)
            caster.wait_for_timeout(800)  # A second tap any sooner would be taken for a double tap.
            for page in pages.values():
                page.evaluate(NEXT_CHANGE)
            button = caster.locator("#panel").get_by_role("button", name="Cast").last.bounding_box()
            assert button
            caster.mouse.click(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
            time.sleep(0.4)  # Playwright would otherwise take the cores from what is being timed.
            changes = {name: page.evaluate("changed") for name, page in pages.items()}
            for name, changed in changes.items():
                times[name].append(changed - caster.evaluate("tapped"))
    return {name: each[WARM_UP:] for name, each in times.items()}


def _open(browser: Browser, site: Site, who: str, path: str, size: tuple[int, int]) -> Page:
    base = f"http://127.0.0.1:{site.port}"
    context = browser.new_context(viewport={"width": size[0], "height": size[1]})
    context.add_cookies([{"name": "sessionid", "value": site.data[who]["session"], "url": base}])
    page = context.new_page()
    page.goto(base + path)
    page.evaluate(STOPWATCH)
    return page
