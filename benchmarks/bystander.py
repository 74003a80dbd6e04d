"""How long someone in another campaign waits, polling and rolling, while each large job runs."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from itertools import cycle
from threading import Event

from benchmarks.bulk import export_campaign, import_list, new_campaign, print_spells
from benchmarks.client import Answer, Browser, Site

LIST_ROWS = 20_000
# A connection stays with one worker, so several are used in turn to meet the one that has the job.
CONNECTIONS = 8
SECONDS_BETWEEN = 0.05


def bystander(fresh_server: Callable[[], AbstractContextManager[Site]]) -> Iterator[list[str]]:
    with fresh_server() as site:
        gm, campaign = Browser(site, "gm"), f"/campaigns/{site.data['tenfold']['id']}"
        file = export_campaign(gm, campaign).body
        sorcery, cosmos = new_campaign(gm, "sorcery"), new_campaign(gm, "cosmos")
    jobs: dict[str, Callable[[Browser], Answer]] = {
        "Export the tenfold campaign": lambda gm: export_campaign(gm, campaign),
        "Print its Cosmos forms": lambda gm: print_spells(gm, campaign),
        "Download a backup": lambda gm: gm.api("/host/backup"),
        f"Import {LIST_ROWS:,} Sorcery spells": partial(import_list, campaign=sorcery, csv=_list("gone")),
        f"Import {LIST_ROWS:,} Cosmos spells": partial(import_list, campaign=cosmos, csv=_list("gone")),
        "Import a change to each of those": partial(import_list, campaign=cosmos, csv=_list("spent")),
        "Export them": lambda gm: gm.api(f"{cosmos}/spells/export.csv"),
        "Import the tenfold campaign": lambda gm: gm.api("/campaigns/import", file),
    }
    yield ["During", "The job", "Longest poll", "Longest roll", "Rolls", "A worker’s peak memory"]
    for name, job in jobs.items():
        with fresh_server() as site:
            yield [name, *_measure(site, job)]


def _list(word: str) -> bytes:
    """Returns a list of the most rows allowed, and nearly the most bytes."""
    description = f"Light gathers and turns and is {word}. " * 13
    rows = (f"Listed {n},{n % 9 + 1},{description}\n" for n in range(LIST_ROWS))
    return "".join(["Name,Level,Description\n", *rows]).encode()


def _measure(site: Site, job: Callable[[Browser], Answer]) -> list[str]:
    table, done = f"/campaigns/{site.data['tables'][0]['id']}", Event()

    def repeat(request: Callable[[Browser], Answer]) -> Callable[[], list[float]]:
        """Warms each connection, and returns a function that times the request until the job is done."""
        browsers = [Browser(site, "player") for _ in range(CONNECTIONS)]
        for browser in browsers:
            request(browser)

        def waits() -> list[float]:
            seconds = []
            for browser in cycle(browsers):
                seconds.append(request(browser).seconds)
                if done.wait(SECONDS_BETWEEN):
                    break
            return seconds

        return waits

    polling = repeat(lambda browser: browser.get(f"{table}/pulse?after=0"))
    rolling = repeat(lambda browser: browser.api(f"{table}/roll", {"dice": "2d6"}))
    with ThreadPoolExecutor() as threads:
        polls, rolls = threads.submit(polling), threads.submit(rolling)
        try:
            seconds = job(Browser(site, "gm")).seconds
        finally:
            done.set()
    times = (f"{each:.2f} s" for each in (seconds, max(polls.result()), max(rolls.result())))
    return [*times, f"{len(rolls.result())}", f"{max(site.megabytes('VmHWM')[1:]):.0f} MB"]
