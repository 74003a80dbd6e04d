"""A club night: 40 campaigns with five open pages each, and a cast in each every five seconds."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPException
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, sleep

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from benchmarks.client import Browser, Site

SECONDS = 60
PAGES_EACH = 5
QUIET_SECONDS, LAST_WAIT = 10, 3
REFRESH = {"Live-Refresh": "true"}
CAST_EVERY = 5
IDLE_CASTS = 100
CPU_STATES = "user nice system idle iowait irq softirq steal"


class Night:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.end = 0.0
        self.casts: list[float] = []
        self.delays: list[float] = []
        self.first_seq: dict[int, int] = {}
        self.began: defaultdict[int, list[float]] = defaultdict(list)
        self.errors: list[Exception] = []

    def cast(self, browser: Browser, campaign: dict[str, int]) -> float:
        path = f"/characters/{campaign['character']}/do/sorcery/cast"
        return browser.act(path, spell=campaign["spell"], names="Imp").seconds

    def keep_casting(self, campaign: dict[str, int], delay: float) -> None:
        browser = Browser(self.site, "player")
        for _ in self._beats(delay, CAST_EVERY):
            self.began[campaign["id"]].append(monotonic())
            try:
                self.casts.append(self.cast(browser, campaign))
            except (OSError, HTTPException) as error:
                self.errors.append(error)

    def keep_current(self, campaign: dict[str, int], socket: ClientConnection) -> None:
        """Fetches the page again after each change, as an open page does, and notes how long ago the cast began."""
        browser, shown = Browser(self.site, "player"), 0
        while monotonic() < self.end + LAST_WAIT:
            try:
                if socket.recv(1):
                    began = list(self.began[campaign["id"]])
                    page = browser.get(f"/characters/{campaign['character']}", REFRESH)
                    [seq] = re.findall(rb'data-seq="(\d+)"', page.body)
                    now_shown = int(seq) - self.first_seq[campaign["id"]]
                    self.delays += [monotonic() - each for each in began[shown:now_shown]]
                    shown = min(now_shown, len(began))
            except TimeoutError:
                continue
            except (OSError, HTTPException, WebSocketException) as error:
                self.errors.append(error)
                return

    def connect(self, campaign: dict[str, int]) -> ClientConnection:
        browser, path = Browser(self.site, "player"), f"/campaigns/{campaign['id']}/pulse"
        seq = self.first_seq[campaign["id"]] = json.loads(browser.get(path).body)["seq"]
        address = f"ws://127.0.0.1:{self.site.port}{path}?after={seq}"
        return connect(address, additional_headers=browser.headers, proxy=None, ping_interval=None)

    def _beats(self, delay: float, every: float) -> Iterator[None]:
        """Yields at a steady interval until the night ends."""
        beat = monotonic() + delay
        while max(beat, monotonic()) < self.end:
            sleep(max(0, beat - monotonic()))
            yield
            beat += every


def _p99(seconds: list[float]) -> float:
    return quantiles(seconds, n=100)[-1]


def _ticks() -> tuple[int, int]:
    """Returns the machine's processor time so far: idle or waiting for the disk, and in all."""
    _, *counts = Path("/proc/stat").read_text().split()
    ticks = dict(zip(CPU_STATES.split(), map(int, counts), strict=False))
    return ticks["idle"] + ticks["iowait"], sum(ticks.values())


def club_night(site: Site) -> Iterator[list[str]]:
    night, campaigns, chance = Night(site), site.data["tables"], random.Random(1)
    browser = Browser(site, "player")
    idle = median(night.cast(browser, campaign) for campaign in islice(cycle(campaigns), IDLE_CASTS))
    with ExitStack() as stack, ThreadPoolExecutor(len(campaigns) * (PAGES_EACH + 1)) as threads:
        pages = [(each, stack.enter_context(night.connect(each))) for each in campaigns * PAGES_EACH]
        used = site.processor_seconds()
        sleep(QUIET_SECONDS)
        resting = (site.processor_seconds() - used) / QUIET_SECONDS
        night.end = monotonic() + SECONDS
        memory, before = 0.0, _ticks()
        jobs = [threads.submit(night.keep_current, *page) for page in pages]
        jobs += [
            threads.submit(night.keep_casting, each, chance.uniform(0, CAST_EVERY)) for each in campaigns
        ]
        while monotonic() < night.end:
            sleep(1)
            memory = max(memory, sum(site.megabytes("Pss")))
        idle_ticks, all_ticks = (now - then for now, then in zip(_ticks(), before, strict=True))
        for job in jobs:
            job.result()
    loaded, worst, delays = median(night.casts), _p99(night.casts), night.delays
    spread = "; ".join(f"{each * 1000:.0f} ms" for each in (median(delays), _p99(delays), max(delays)))
    yield ["Under load", "Measured"]
    yield [f"The server with {len(pages)} idle pages", f"{resting:.1%} of one core"]
    yield ["Casts; errors", f"{len(night.casts):,}; {len(night.errors)}"]
    yield ["Changes that reached a page", f"{len(delays):,} of {len(night.casts) * PAGES_EACH:,}"]
    yield ["From a cast’s start to a fetched page: median; p99; worst", spread]
    yield ["A cast’s median when idle; under load", f"{idle * 1000:.1f} ms; {loaded * 1000:.1f} ms"]
    yield ["A cast’s p99", f"{worst * 1000:.0f} ms, {worst / idle:.1f} × its idle median"]
    yield [
        "The processors, shared with this client and the database",
        f"{1 - idle_ticks / all_ticks:.0%} busy",
    ]
    yield ["The server’s memory, all processes", f"{memory:.0f} MB"]
