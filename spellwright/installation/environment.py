"""Reads and checks the environment variables that a host can set."""

import hmac
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from spellwright.errors import CommandError
from spellwright.installation import checkpoints, data

# The most requests that one worker runs at once.
THREADS = 4
SHORTEST_KEY = 50
DISCORD_API = "https://discord.com/api/v10"
LOOPBACK = ("localhost", "127.0.0.1", "::1")
ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def public_url() -> str:
    given = os.environ.get("SPELLWRIGHT_PUBLIC_URL", "").strip()
    url = given.lower().rstrip("/")
    if url and not ORIGIN.fullmatch(url):
        raise CommandError(
            f"SPELLWRIGHT_PUBLIC_URL must be like https://spells.example.org, with no path. It is “{given}”."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def allowed_hosts(invite_url: str) -> list[str]:
    names = [*os.environ.get("SPELLWRIGHT_HOSTS", "").split(","), urlsplit(invite_url).netloc]
    without_ports = (re.sub(r":[0-9]+$", "", name.strip()) for name in names)
    return ["localhost", ".localhost", "127.0.0.1", "[::1]", *filter(None, without_ports)]


def second_backup_folder() -> Path | None:
    given = os.environ.get("SPELLWRIGHT_BACKUPS", "").strip()
    return Path(given).expanduser().resolve() if given else None


def discord_api() -> str:
    """Returns where Discord's messages go, or "" for nowhere. A demo can send only to this machine."""
    url = os.environ.get("SPELLWRIGHT_DISCORD_API", "").strip().rstrip("/") or DISCORD_API
    if url == "off":
        return ""
    if not re.fullmatch(rf"{ORIGIN.pattern}(/[\w.~-]+)*", url, re.ASCII):
        raise CommandError(f"SPELLWRIGHT_DISCORD_API must be “off”, or like {DISCORD_API}.")
    return "" if os.environ.get("SPELLWRIGHT_DEMO") and urlsplit(url).hostname not in LOOPBACK else url


def secret_key() -> str:
    key = os.environ.get("SPELLWRIGHT_SECRET_KEY", "")
    if 0 < len(key) < SHORTEST_KEY:
        raise CommandError(
            f"SPELLWRIGHT_SECRET_KEY needs {SHORTEST_KEY} characters or more. It has {len(key)}."
        )
    return key


def session_cookie(key: str, public_url: str) -> str:
    """Returns the cookie's name. Browsers share cookies between ports, so a server on a port needs its own."""
    if os.environ.get("SPELLWRIGHT_DEMO"):
        return "demo_sessionid"
    on_a_port = re.search(r":[0-9]+$", public_url) if public_url else os.environ.get("SPELLWRIGHT_SERVING")
    if not on_a_port:
        return "sessionid"
    return f"sessionid_{hmac.digest(key.encode(), b'session cookie', 'sha256').hex()[:8]}"


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(folder / data.DATABASE)


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": f"{checkpoints.PRAGMAS}; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        found = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        raise CommandError(
            "DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME, with any symbols in the password "
            "percent-encoded. Leave it unset for SQLite."
        )
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise CommandError(
            'PostgreSQL needs its driver. In Spellwright’s folder, run: pip install ".[postgres]"'
        )
    given: Any = found.get("OPTIONS", {})
    # Backups, Discord and the watcher of open pages each have a thread too.
    pool = {"min_size": 1, "max_size": THREADS + 3, "timeout": 10}
    # Planning a page's queries takes longer than running them, so each connection keeps its plans.
    usual = {"connect_timeout": 10, "server_side_binding": True, "prepare_threshold": 2}
    options = {**usual, **given, "pool": pool}
    # A pooler that can't keep prepared statements can't keep a cursor between transactions either.
    return {**found, "OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": not options["server_side_binding"]}
