"""The data folder, which holds the SQLite database, the secret key and the automatic backups."""

import os
import secrets
from pathlib import Path
from tempfile import TemporaryFile

import platformdirs

from spellwright.errors import CommandError
from spellwright.installation import locks

DATABASE = "spellwright.sqlite3"
KEY = "secret-key"
# SQLite needs a side file of half this size even to read.
LEAST_ROOM = 64 * 1024


def location() -> Path:
    chosen = os.environ.get("SPELLWRIGHT_DATA") or platformdirs.user_data_dir("spellwright", False)
    return Path(chosen).expanduser().resolve()


def folder() -> Path:
    path = location()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"{path} can’t be the data folder: {error.strerror}.") from None
    return path


def obstacle(place: Path) -> str:
    """Returns why SQLite can't write in a folder, or "". Its own errors name neither the folder nor the cause."""
    try:
        with TemporaryFile(dir=place) as probe:
            probe.write(bytes(LEAST_ROOM))
    except OSError as error:
        return error.strerror or str(error)
    for path in (*place.glob(f"{DATABASE}*"), *place.glob("locks"), *place.glob("locks/*")):
        if not os.access(path, os.W_OK):
            return f"{path.relative_to(place)} is read-only, or belongs to another user"
    return ""


def reserve_database(data: Path) -> None:
    """Creates the database's file for its owner alone. SQLite would let everyone on the machine read it."""
    if not (data / DATABASE).exists():
        (data / DATABASE).touch(mode=0o600)


def secret_key(data: Path) -> str:
    if not _stored_key(data):
        with locks.held(data, KEY):
            if not _stored_key(data):
                store_key(data, secrets.token_urlsafe(50))
    return _stored_key(data)


def store_key(data: Path, key: str) -> None:
    draft = data / f"{KEY}.new"
    draft.touch(mode=0o600)
    draft.write_text(key, "utf-8")
    publish(draft, data / KEY)


def publish(draft: Path, path: Path) -> None:
    """Gives a finished file its name, so that even a power cut leaves the whole of it or none."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def _stored_key(data: Path) -> str:
    path = data / KEY
    return path.read_text("utf-8").strip() if path.exists() else ""
