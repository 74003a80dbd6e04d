"""Times every page, API operation and command, on SQLite or the empty database that DATABASE_URL names."""

import os
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

from spellwright import startup


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__)
    parser.add_argument("--nights", type=int, default=50, help="played in the large campaign (default: 50)")
    parser.add_argument("--runs", type=int, default=5, help="of each request (default: 5)")
    parser.add_argument("--top", type=int, default=15, help="rows in each table (default: 15)")
    parser.add_argument("--only", default="", metavar="REGEX", help="the routes to time, and no commands")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.update(
            SPELLWRIGHT_DATA=folder, SPELLWRIGHT_DISCORD_API="off", SPELLWRIGHT_HOSTS="testserver"
        )
        startup.prepare()
        from benchmarks.sweep import report

        report.sweep(options)


main()
