"""What the host's page says about backups. That page is in an app below this one, so it asks through a tag."""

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
    return {"daily": connection.vendor == "sqlite", "latest": latest}
