"""The backups that nobody has to ask for, kept in rotation in the data folder."""

import logging
import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from django.conf import settings

from spellwright.backups import files
from spellwright.errors import CommandError
from spellwright.installation import locks

KEPT = {"daily": 14, "before-upgrade": 5, "before-restore": 5}
CHECK_EVERY = 60 * 60
logger = logging.getLogger(__name__)


def folder() -> Path:
    path: Path = settings.DATA / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"[:-3]


def keep(kind: str) -> Path:
    path = folder() / f"{kind}-{stamp()}.sqlite3"
    files.write(path)
    earlier = sorted(set(folder().glob(f"{kind}-*.sqlite3")) - {path}, reverse=True)
    for old in earlier[KEPT[kind] - 1 :]:
        old.unlink()
    return path


def daily() -> None:
    with locks.held(settings.DATA, "daily-backup"):
        if not any(folder().glob(f"daily-{datetime.now(UTC):%Y-%m-%d}-*.sqlite3")):
            keep("daily")


def every_day() -> NoReturn:
    """Makes the daily backup for ever. It checks hourly, since a long sleep stalls while a laptop is shut."""
    while True:
        try:
            daily()
        except (OSError, sqlite3.Error, CommandError) as error:
            logger.error("Today’s backup failed, and will be tried again in an hour: %s", error)
        time.sleep(CHECK_EVERY)
