"""Writing a backup, and opening one that may be damaged, foreign or too new."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from spellwright.backups import rows
from spellwright.errors import CommandError
from spellwright.installation import data, environment, migrating

SQLITE_HEADER = b"SQLite format 3\0"


def write(path: Path, source: Path | None = None) -> None:
    """Saves the installation as it is at one moment, without holding up play.

    `source` is a file to read in place of the live SQLite database, as `readable` yields.
    """
    with scratch(path.parent) as draft:
        if connection.vendor == "sqlite":
            copy(source or Path(connection.settings_dict["NAME"]), draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as backup:
            backup.execute("PRAGMA journal_mode=DELETE")
            # With the key, phones stay signed in after a move. One from the environment is the host's to keep.
            if not environment.secret_key():
                backup.execute("CREATE TABLE backup_secret_key AS SELECT ? AS key", [settings.SECRET_KEY])
        data.publish(draft, path)


def copy(source: Path, target: Path) -> None:
    """Copies an SQLite database, with the commits that are still in its write-ahead log."""
    with (
        closing(sqlite3.connect(source, timeout=60)) as old,
        closing(sqlite3.connect(target, timeout=60)) as new,
    ):
        old.backup(new)


@contextmanager
def readable(live: Path, elsewhere: Path) -> Iterator[Path]:
    """Yields an SQLite database's path, or a copy's if its folder is so full or locked that it can't be opened.

    SQLite then lacks the side file that every connection shares, so nobody is writing and a plain copy is
    sound. A server must not call this: closing the file would release all its process's locks on it.
    """
    if _opens(live) or not data.obstacle(live.parent):
        yield live
        return
    with scratch(elsewhere) as twin:
        for suffix in ("", "-wal"):
            if Path(f"{live}{suffix}").exists():
                shutil.copyfile(f"{live}{suffix}", f"{twin}{suffix}")
        yield twin


def _opens(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def stage(path: Path, draft: Path) -> str:
    """Makes `draft` a checked and migrated copy of a backup, and returns the secret key that it had, if any."""
    if not is_sqlite(path):
        raise CommandError(f"{path} is not a Spellwright backup.")
    try:
        copy(path, draft)
        with opened(draft) as backup:
            _check(path, backup)
            migrating.migrate(backup)
            rows.check_tables(backup)
            return _take_key(backup)
    except (sqlite3.Error, DatabaseError) as error:
        if "disk" in str(error) and "malformed" not in str(error):
            raise
        raise CommandError(f"{path} is damaged ({error}). Try an earlier backup.") from None


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """Yields an empty file that only its owner can read, and deletes it afterwards with SQLite's side files."""
    with TemporaryDirectory(prefix=".spellwright-", dir=folder) as place:
        path = Path(place, "draft.sqlite3")
        path.touch(mode=0o600)
        yield path


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens an SQLite file as a second Django database, for this thread alone."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    database = DatabaseWrapper(connections.configure_settings({"default": given})["default"], "backup")
    connections["backup"] = database
    try:
        yield database
    finally:
        database.close()
        del connections["backup"]


def _copy_postgresql(draft: Path) -> None:
    with opened(draft) as backup:
        migrating.migrate(backup)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            rows.replace(connections["default"], backup)


def _check(path: Path, backup: BaseDatabaseWrapper) -> None:
    with backup.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DatabaseError(verdict.splitlines()[-1])
    if ("campaign", "0001_initial") not in migrating.applied(backup):
        raise CommandError(f"{path} is not a Spellwright backup.")
    if migrating.is_newer(backup):
        raise CommandError(f"{path} comes from a newer Spellwright. Upgrade this one, then restore it.")
    backup.check_constraints()


def _take_key(backup: BaseDatabaseWrapper) -> str:
    if "backup_secret_key" not in backup.introspection.table_names():
        return ""
    with backup.cursor() as cursor:
        (key,) = cursor.execute("SELECT coalesce(max(key), '') FROM backup_secret_key").fetchone()
        cursor.execute("DROP TABLE backup_secret_key")
    return str(key)
