"""A club night: 40 campaigns with five open pages each, and a cast in each every five seconds, for a minute."""

import json
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, sleep

from benchmarks.client import Browser, Site

SECONDS = 60
PAGES_EACH = 5
POLL_EVERY = 1.4
CAST_EVERY = 5
IDLE_CASTS = 100
CPU_STATES = "user nice system idle iowait irq softirq steal"


class Night:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.end = 0.0
        self.casts: list[float] = []
        self.polls: list[float] = []
        self.errors: list[Exception] = []

    def cast(self, browser: Browser, campaign: dict[str, int]) -> float:
        path = f"/characters/{campaign['character']}/do/sorcery/cast"
        return browser.act(path, spell=campaign["spell"], names="Imp").seconds

    def keep_casting(self, campaign: dict[str, int], delay: float) -> None:
        browser = Browser(self.site, "player")
        for _ in self._beats(delay, CAST_EVERY):
            try:
                self.casts.append(self.cast(browser, campaign))
            except (OSError, HTTPException) as error:
                self.errors.append(error)

    def keep_polling(self, campaign: dict[str, int], delay: float) -> None:
        """Polls as an open page does, and fetches the page again after each change."""
        browser, seq = Browser(self.site, "player"), 0
        for _ in self._beats(delay, POLL_EVERY):
            try:
                answer = browser.get(f"/campaigns/{campaign['id']}/pulse?after={seq}")
                self.polls.append(answer.seconds)
                if answer.status == 200:
                    if seq:
                        browser.get(f"/characters/{campaign['character']}")
                    seq = json.loads(answer.body)["seq"]
            except (OSError, HTTPException) as error:
                self.errors.append(error)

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
    night.end = monotonic() + SECONDS
    memory, before = 0.0, _ticks()
    with ThreadPoolExecutor(len(campaigns) * (PAGES_EACH + 1)) as threads:
        jobs = []
        for campaign in campaigns:
            jobs.append(threads.submit(night.keep_casting, campaign, chance.uniform(0, CAST_EVERY)))
        for campaign in campaigns * PAGES_EACH:
            jobs.append(threads.submit(night.keep_polling, campaign, chance.uniform(0, POLL_EVERY)))
        while monotonic() < night.end:
            sleep(1)
            memory = max(memory, sum(site.megabytes("Pss")))
        for job in jobs:
            job.result()
    idle_ticks, all_ticks = (now - then for now, then in zip(_ticks(), before, strict=True))
    busy = 1 - idle_ticks / all_ticks
    loaded, worst = median(night.casts), _p99(night.casts)
    yield ["Under load", "Measured"]
    yield ["Casts; polls; errors", f"{len(night.casts):,}; {len(night.polls):,}; {len(night.errors)}"]
    yield ["A cast’s median when idle; under load", f"{idle * 1000:.1f} ms; {loaded * 1000:.1f} ms"]
    yield ["A cast’s p99", f"{worst * 1000:.0f} ms, {worst / idle:.1f} × its idle median"]
    yield ["A poll’s median; p99", f"{median(night.polls) * 1000:.0f} ms; {_p99(night.polls) * 1000:.0f} ms"]
    yield ["The processors, shared with this client and the database", f"{busy:.0%} busy"]
    yield ["The server’s memory, all processes", f"{memory:.0f} MB"]
