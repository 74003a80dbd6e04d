"""Sweeps a small campaign and a large one, and prints the worst."""

import gc
import re
from argparse import Namespace
from collections.abc import Iterator
from statistics import median

from django.conf import settings
from django.db import connection
from django.urls import clear_url_caches

from benchmarks.sweep.attempts import Attempts
from benchmarks.sweep.commands import time_commands
from benchmarks.sweep.playing import Season
from benchmarks.sweep.timing import Sweep, time_routes
from benchmarks.tables import Row, show
from campaign.models import Event, User
from characters.models import Character, Request
from spells.models import Spell
from tests.faults.factories import Scene
from tests.routes.discovery import api_routes, page_routes

TARGET = 10
# These hash a password, which is slow on purpose.
SIGNING_IN = re.compile(r"/(login|sign-up|first-account|reset/|account\b)")


def sweep(options: Namespace) -> None:
    routes = [each for each in page_routes() + api_routes() if re.search(options.only, each.name)]
    settings.ROOT_URLCONF = "benchmarks.baseline"
    clear_url_caches()
    campaigns = {"small": _campaign("small", 0), "large": _campaign("large", options.nights)}
    gc.freeze()
    _print_routes(*(time_routes(each, routes, options.runs) for each in campaigns.values()), top=options.top)
    if not options.only:
        small, large = (time_commands(each.scene.id, size) for size, each in campaigns.items())
        rows = [[name, _seconds(small[name]), _seconds(large[name])] for name in small]
        show("commands", [["Command", "Small campaign", "Large"], *rows])


def _campaign(size: str, nights: int) -> Attempts:
    # Every scene's accounts have the same names.
    for user in User.objects.all():
        user.name = f"Another {user.name}"
        user.save()
    scene = Scene()
    ids = scene.ids()
    if nights:
        season = Season(scene)
        season.end_what_runs()
        for number in range(nights):
            season.night(number)
    attempts = Attempts(scene, ids)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    print(f"The {size} campaign has {_contents(scene)}.\n", flush=True)
    return attempts


def _contents(scene: Scene) -> str:
    rows = {"events": Event, "characters": Character, "spells": Spell, "requests": Request}
    return ", ".join(
        f"{model._default_manager.filter(campaign=scene.id).count():,} {name}" for name, model in rows.items()
    )


def _print_routes(small: Sweep, large: Sweep, *, top: int) -> None:
    both = [name for name in large.timings if name in small.timings]
    slowest = sorted(large.timings, key=lambda name: -large.timings[name].bare_views)
    apart = [name for name in slowest if large.timings[name].is_file or SIGNING_IN.search(name)]
    tapped = [name for name in slowest if name not in apart]

    def growth(name: str) -> float:
        return large.timings[name].bare_views / small.timings[name].bare_views

    def table(title: str, names: list[str]) -> Iterator[Row]:
        yield [title, "Large", "× a bare view", "× small", "Queries, small; large"]
        for name in names[:top]:
            now, was = large.timings[name], small.timings.get(name)
            change = (
                [f"{growth(name):.1f}", f"{was.queries}; {now.queries}"] if was else ["", f"; {now.queries}"]
            )
            yield [name, f"{now.seconds * 1000:.0f} ms", f"{now.bare_views:.1f}", *change]

    show("slowest", table("The slowest", tapped))
    show("growth", table("The fastest-growing", sorted(set(both) - set(apart), key=growth, reverse=True)))
    show("files", table("Files and signing in", apart))
    ratios = [large.timings[name].bare_views for name in tapped]
    print(
        f"Of {len(ratios)} requests, {sum(ratio > TARGET for ratio in ratios)} take over {TARGET} times a bare view, "
        f"and the median takes {median(ratios):.1f} times.\n"
    )
    refused = [f"{name} ({why})" for name, why in (small.refused | large.refused).items()]
    if refused:
        print(f"These refused every attempt, and need a row in sweep/examples.py: {', '.join(refused)}.\n")
    else:
        print("No route refused.\n")


def _seconds(seconds: float | None) -> str:
    return "failed" if seconds is None else f"{seconds:.1f} s"
