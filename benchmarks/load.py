"""A club night: 40 tables of five open pages, each table casting every five seconds, for a minute."""

import json
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, sleep

from benchmarks.client import Browser, Site

SECONDS, PAGES_A_TABLE, POLL_EVERY, CAST_EVERY, IDLE_CASTS = 60, 5, 1.4, 5, 100


class Night:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.end = 0.0
        self.casts: list[float] = []
        self.polls: list[float] = []
        self.errors: list[Exception] = []

    def cast(self, browser: Browser, table: dict[str, int]) -> float:
        return browser.act(
            f"/characters/{table['character']}/do/sorcery/cast", spell=table["spell"], names="Imp"
        ).seconds

    def keep_casting(self, table: dict[str, int], delay: float) -> None:
        browser = Browser(self.site, "player")
        for _ in self._beats(delay, CAST_EVERY):
            try:
                self.casts.append(self.cast(browser, table))
            except (OSError, HTTPException) as error:
                self.errors.append(error)

    def keep_polling(self, table: dict[str, int], delay: float) -> None:
        """As a page does, it fetches itself again after each change."""
        browser, seq = Browser(self.site, "player"), 0
        for _ in self._beats(delay, POLL_EVERY):
            try:
                answer = browser.get(f"/campaigns/{table['id']}/pulse?after={seq}")
                self.polls.append(answer.seconds)
                if answer.status == 200:
                    if seq:
                        browser.get(f"/characters/{table['character']}")
                    seq = json.loads(answer.body)["seq"]
            except (OSError, HTTPException) as error:
                self.errors.append(error)

    def _beats(self, delay: float, every: float) -> Iterator[None]:
        beat = monotonic() + delay
        while max(beat, monotonic()) < self.end:
            sleep(max(0, beat - monotonic()))
            yield
            beat += every


def _p99(seconds: list[float]) -> float:
    return quantiles(seconds, n=100)[-1]


def _ticks() -> tuple[int, int]:
    """The machine's processor time so far: idle or waiting for the disk, and in all."""
    times = [int(each) for each in Path("/proc/stat").read_text().split()[1:9]]
    return times[3] + times[4], sum(times)


def club_night(site: Site) -> Iterator[list[str]]:
    night, tables, chance = Night(site), site.data["tables"], random.Random(1)
    browser = Browser(site, "player")
    idle = median(night.cast(browser, tables[n % len(tables)]) for n in range(IDLE_CASTS))
    night.end = monotonic() + SECONDS
    memory, before = 0.0, _ticks()
    with ThreadPoolExecutor(len(tables) * (PAGES_A_TABLE + 1)) as threads:
        jobs = [threads.submit(night.keep_casting, table, chance.uniform(0, CAST_EVERY)) for table in tables]
        jobs += [
            threads.submit(night.keep_polling, table, chance.uniform(0, POLL_EVERY))
            for table in tables * PAGES_A_TABLE
        ]
        while monotonic() < night.end:
            sleep(1)
            memory = max(memory, sum(site.megabytes("Pss")))
        for job in jobs:
            job.result()
    idle_ticks, all_ticks = (now - then for now, then in zip(_ticks(), before, strict=True))
    busy = 1 - idle_ticks / all_ticks
    worst = _p99(night.casts)
    yield ["Under load", "Measured"]
    yield ["Casts; polls; errors", f"{len(night.casts):,}; {len(night.polls):,}; {len(night.errors)}"]
    yield [
        "A cast’s median when idle; under load",
        f"{idle * 1000:.1f} ms; {median(night.casts) * 1000:.1f} ms",
    ]
    yield ["A cast’s p99", f"{worst * 1000:.0f} ms, {worst / idle:.1f} × its idle median"]
    yield ["A poll’s median; p99", f"{median(night.polls) * 1000:.0f} ms; {_p99(night.polls) * 1000:.0f} ms"]
    yield ["The processors, shared with this client and the database", f"{busy:.0%} busy"]
    yield ["The server’s memory, all processes", f"{memory:.0f} MB"]
