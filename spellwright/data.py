"""The data folder, which holds the SQLite database and the secret key."""

import os
import secrets
from pathlib import Path

import platformdirs


def folder() -> Path:
    path = Path(os.environ.get("SPELLWRIGHT_DATA") or platformdirs.user_data_dir("spellwright", False))
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def secret_key(data: Path) -> str:
    path = data / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
