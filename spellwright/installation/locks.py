"""Locks between the processes that share a data folder.

Each is an empty SQLite file, because SQLite's locks can be shared or exclusive, work alike on every platform,
and end with their process however it dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spellwright.errors import CommandError

PATIENCE = 600


@contextmanager
def held(
    data: Path,
    name: str,
    *,
    shared: bool = False,
    wait: float = PATIENCE,
    busy: str = "Another Spellwright command is still at work on this data. Try again when it has finished.",
) -> Iterator[None]:
    (data / "locks").mkdir(exist_ok=True)
    with closing(sqlite3.connect(data / "locks" / name, timeout=wait, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(busy) from None
            raise
        yield
