"""Times each route in this process, with whichever attempt at it succeeds. Every write is rolled back."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from typing import Any

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.sweep.attempts import Attempt, Attempts
from benchmarks.sweep.examples import example_for
from tests.routes.discovery import Route, without_effect

# SQLite works in this process, so there the processor's time says it all, whatever else the machine is doing.
clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
FILES = ("application/pdf", "application/vnd", "application/octet-stream", "image/")


@dataclass(frozen=True)
class Timing:
    seconds: float
    bare_views: float
    queries: int
    is_file: bool


@dataclass
class Sweep:
    timings: dict[str, Timing] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)


def time_routes(attempts: Attempts, routes: Sequence[Route], runs: int) -> Sweep:
    """A route that refuses every guess is tried with its example, if it has one."""
    sweep, (read, write) = Sweep(), _bare_views(attempts)
    for person in attempts.people:
        person.api.raise_request_exception = person.browser.raise_request_exception = False

    def time_route(name: str, route: Route, ways: Callable[[Route, Any], Iterator[Attempt]]) -> set[int]:
        """A GET is timed for a player and for the GM, and anything else for the first of them who may do it."""
        statuses = set()
        for person in attempts.people:
            for attempt in ways(route, person):
                with _undone(attempt), CaptureQueriesContext(connection) as queries:
                    response = attempt.send()
                    count = len(queries)
                    if response.status_code < 400 and route.method != "GET":
                        attempts.learn_from(attempt)
                statuses.add(response.status_code)
                if response.status_code < 400 or response.status_code in (403, 405):
                    break
            if response.status_code < 400:
                seconds, bare = _medians([attempt, read if route.method == "GET" else write], runs)
                is_file = _is_file(attempt, response)
                sweep.timings[f"{name}, {person.user.name}"] = Timing(seconds, seconds / bare, count, is_file)
                if route.method != "GET":
                    break
        return statuses

    for route in routes:
        name = f"{route.method} {'API ' * route.is_api}{route.name.split()[-1]}"
        statuses = time_route(name, route, attempts.at)
        if _is_refused(statuses) and example_for(route):
            try:
                with attempts.example(route) as fields:
                    statuses = time_route(name, route, partial(attempts.following, fields))
            except (AssertionError, LookupError) as error:
                sweep.refused[name] = f"its example failed: {error!r}"
                continue
        if _is_refused(statuses):
            sweep.refused[name] = str(max(statuses))
    return sweep


def _is_refused(statuses: set[int]) -> bool:
    return min(statuses) >= 400 and statuses != {405}


def _is_file(attempt: Attempt, response: Any) -> bool:
    is_upload = "file" in (attempt.data or {}) or attempt.route.pattern.endswith("/import")
    is_download = "Content-Disposition" in response or response.get("Content-Type", "").startswith(FILES)
    return is_download or (is_upload and attempt.route.method == "POST")


def _bare_views(attempts: Attempts) -> tuple[Attempt, Attempt]:
    """Returns a bare view that reads, and one that writes."""
    player, address = attempts.scene.player, f"/baseline/{attempts.scene.id}"
    read = Attempt(player, Route("GET", address), address)
    return read, Attempt(player, Route("POST", address), f"{address}/write", {"mark": secrets.token_hex(32)})


def _medians(attempts: Sequence[Attempt], runs: int) -> list[float]:
    """The attempts take turns, so that noise and cold caches fall on all alike."""
    rounds = [[_seconds(attempt) for attempt in attempts] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _seconds(attempt: Attempt) -> float:
    with _undone(attempt):
        start = clock()
        attempt.send()
        return clock() - start


@contextmanager
def _undone(attempt: Attempt) -> Iterator[None]:
    """Puts back the database, and the browser's cookies. A GET is left to fill the caches."""
    cookies = deepcopy(attempt.person.browser.cookies)
    with nullcontext() if attempt.route.method == "GET" else without_effect():
        yield
    attempt.person.browser.cookies = cookies
