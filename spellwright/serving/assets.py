"""Addresses for static files that change with their content, so that browsers can keep them for a year."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return _address(name or "")


@cache
def _address(name: str) -> str:
    path = finders.find(name) if name and not name.endswith("/") else None
    version = f"?v={sha256(Path(path).read_bytes()).hexdigest()[:10]}" if path else ""
    return f"{settings.STATIC_URL}{name}{version}"
