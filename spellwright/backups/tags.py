"""What the host's page says about backups. That page is in an app below this one, so it asks through a tag."""

import sqlite3
from datetime import UTC, datetime
from typing import Any

from django.db import connection
from django.template import Library

from spellwright.backups import automatic

register = Library()


@register.simple_tag
def backup_status() -> dict[str, Any]:
    times = [path.stat().st_mtime for path in automatic.folder().glob("daily-*.sqlite3")]
    latest = datetime.fromtimestamp(max(times), UTC) if times else None
    on_sqlite = connection.vendor == "sqlite"
    is_old = on_sqlite and has_wal_reset_bug(sqlite3.sqlite_version_info)
    return {"daily": on_sqlite, "latest": latest, "old_sqlite": sqlite3.sqlite_version if is_old else ""}


def has_wal_reset_bug(version: tuple[int, ...]) -> bool:
    """Returns whether this SQLite lacks the fix for https://sqlite.org/wal.html#walresetbug."""
    return not (version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45))
