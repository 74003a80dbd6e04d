"""Putting a backup in the installation's place, and keeping what was there."""

import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import connection, connections

from spellwright.backups import automatic, files, rows
from spellwright.errors import CommandError
from spellwright.installation import data, locks, migrating

# What a server's connections are called in PostgreSQL, where one on another machine shows too.
SERVER_NAME = "spellwright server"
STOP_FIRST = "A Spellwright server is using this data. Stop it, then restore."


def restore(path: Path) -> Path | None:
    """Replaces the installation with a backup. Returns where the old data went, or None if there was none."""
    with (
        locks.held(settings.DATA, "serving", wait=0, busy=STOP_FIRST),
        locks.held(settings.DATA, "migrating"),
        files.scratch(settings.DATA) as draft,
    ):
        key = files.stage(path, draft)
        kept = _into_sqlite(draft) if connection.vendor == "sqlite" else _into_postgresql(draft)
        if key:
            data.store_key(settings.DATA, key)
    return kept


def _into_sqlite(draft: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    try:
        kept = automatic.keep("before-restore") if live.exists() else None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        kept = _set_aside(live)
    data.reserve_database(settings.DATA)
    files.copy(draft, live)
    return kept


def _set_aside(damaged: Path) -> Path:
    """Moves a database that SQLite can't read into the backups, byte for byte, and returns its new path."""
    kept = automatic.folder() / f"damaged-{automatic.stamp()}.sqlite3"
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{damaged}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept


def _into_postgresql(draft: Path) -> Path | None:
    live = connections["default"]
    with live.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
            [SERVER_NAME],
        )
        if cursor.fetchone():
            raise CommandError(STOP_FIRST)
    if migrating.is_newer(live):
        raise CommandError("A newer Spellwright has used this database. Restore into an empty one instead.")
    in_use = bool(migrating.applied(live))
    migrating.migrate(live)
    kept = automatic.keep("before-restore") if in_use else None
    with files.opened(draft) as backup:
        rows.replace(backup, live)
    return kept
