"""Measures SQLite, or the empty PostgreSQL database that DATABASE_URL names. Needs Linux, for /proc."""

import json
import os
import subprocess
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    awkward,
    browsing,
    bulk,
    bystander,
    delays,
    downtime,
    growth,
    load,
    packs,
    pages,
    printing,
    spellbound,
)
from benchmarks.client import SERVER, Site, serving
from benchmarks.tables import show

# Each part, with the campaigns that it needs from `data.py`.
ON_ONE_SERVER = {
    "pages": (pages.latencies, ["usual", "tenfold", "crowded"]),
    "odds": (pages.odds, ["usual"]),
    "fight": (pages.fight, ["usual", "fight"]),
    "spellbound": (spellbound.spellbound, ["usual"]),
    "downtime": (downtime.downtime, []),
    "browsing": (browsing.browsing, []),
    "advice": (pages.advice, ["usual"]),
    "weight": (pages.weight, ["usual"]),
    "load": (load.club_night, ["tables"]),
    "packs": (packs.packs, []),
    "printing": (printing.printing, ["usual"]),
    "growth": (growth.played, []),
    "fights": (growth.fought, []),
    "bestiary": (growth.stocked, []),
}
ON_FRESH_SERVERS = {
    "delays": (delays.delays, ["usual"]),
    "files": (bulk.files, ["usual", "tenfold"]),
    "bystander": (bystander.bystander, ["tenfold", "tables"]),
    "awkward": (awkward.awkward, []),
}
NEEDS = {name: needs for name, (_, needs) in (ON_ONE_SERVER | ON_FRESH_SERVERS).items()}


@contextmanager
def installed(
    campaigns: set[str], source: Path | None = None
) -> Iterator[Callable[[], AbstractContextManager[Site]]]:
    """Builds the data in a temporary folder, and yields a function that starts a server on it."""
    with TemporaryDirectory() as folder:
        environment = {**os.environ, "SPELLWRIGHT_DATA": folder, "SPELLWRIGHT_DISCORD_API": "off"}
        data = json.loads(
            subprocess.check_output([*SERVER, "build", *campaigns], env=environment, cwd=source)
        )
        yield partial(serving, environment, data, source)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", nargs="+", choices=NEEDS, default=list(NEEDS))
    choice.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="compare with another version, on SQLite"
    )
    parser.add_argument("--seconds", type=int, default=60, help="of the load test (default: 60)")
    options = parser.parse_args()
    if options.against:
        os.environ.pop("DATABASE_URL", None)
        with (
            installed({"usual"}) as ours,
            installed({"usual"}, options.against) as theirs,
            ours() as site,
            theirs() as other,
        ):
            show("against", pages.against(site, other))
        return
    load.SECONDS = options.seconds
    with installed({campaign for name in options.only for campaign in NEEDS[name]}) as fresh_server:
        for name in options.only:
            if name in ON_FRESH_SERVERS:
                show(name, ON_FRESH_SERVERS[name][0](fresh_server))
            else:
                with fresh_server() as site:
                    show(name, ON_ONE_SERVER[name][0](site))


main()
