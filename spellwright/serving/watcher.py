"""Notices that a campaign has changed, whichever worker, server or command changed it.

While pages are open, a thread reads all their campaigns' `seq` in one query, many times a second. Unlike
PostgreSQL's LISTEN, that works on both databases and through a connection pooler.
"""

import asyncio
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, Thread

from django.db import Error, connection

from campaign.models import Campaign
from campaign.web.pulses import Told

EVERY_SECONDS = 0.025
AFTER_FAILURE_SECONDS = 1


@dataclass(eq=False)
class Page:
    """An open page, with what it was last told."""

    told: Told
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)


class Watcher:
    def __init__(self) -> None:
        # Replaced and never changed, because the thread reads it.
        self.pages: frozenset[Page] = frozenset()
        self._thread: Thread | None = None
        self._wake = Event()

    @contextmanager
    def watching(self, told: Told) -> Iterator[Page]:
        page = Page(told)
        self.pages |= {page}
        if self._thread is None:
            self._thread = Thread(target=self._watch, args=[asyncio.get_running_loop()], daemon=True)
            self._thread.start()
        self.look_now()
        try:
            yield page
        finally:
            self.pages -= {page}

    def look_now(self) -> None:
        self._wake.set()

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        while True:
            self._wake.clear()
            pages = self.pages
            if not pages:
                connection.close()
                self._wake.wait()
                continue
            seqs = _seqs({page.told.campaign_id for page in pages})
            for page in pages:
                if seqs.get(page.told.campaign_id) != page.told.seq:
                    with suppress(RuntimeError):  # The loop is closed as the worker stops.
                        loop.call_soon_threadsafe(page.is_behind.set)
            self._wake.wait(EVERY_SECONDS)


def _seqs(campaign_ids: Collection[int]) -> dict[int, int]:
    """Returns each campaign's `seq`. If the database fails it returns none, so that every page's pulse is run."""
    # Building this query with the ORM would take several times as long as running it.
    marks = ", ".join(["%s"] * len(campaign_ids))
    query = f"SELECT id, seq FROM {Campaign._meta.db_table} WHERE id IN ({marks})"
    try:
        with connection.cursor() as cursor:
            cursor.execute(query, list(campaign_ids))
            return dict(cursor.fetchall())
    except Error:
        connection.close()
        time.sleep(AFTER_FAILURE_SECONDS)
        return {}
