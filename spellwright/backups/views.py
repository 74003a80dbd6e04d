"""The host's download of a backup."""

import shutil
import sqlite3
from datetime import date
from tempfile import TemporaryFile

from django.conf import settings
from django.http import FileResponse, HttpRequest
from ninja import Router

from campaign.accounts import hosting
from campaign.errors import Unavailable
from spellwright.backups import files

router = Router(tags=["Hosting"])


@router.get("/host/backup")
def download_backup(request: HttpRequest) -> FileResponse:
    """Downloads the whole installation as one SQLite file, for the host alone."""
    hosting.host(request)
    try:
        # The response closes this file, which deletes it.
        sent = TemporaryFile(dir=settings.DATA)  # noqa: SIM115
        with files.scratch(settings.DATA) as path:
            files.write(path)
            with path.open("rb") as backup:
                shutil.copyfileobj(backup, sent)
        sent.seek(0)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable("backup-failed", f"The server can’t write the backup: {error}.") from error
    name = f"spellwright-{date.today()}.sqlite3"
    return FileResponse(sent, as_attachment=True, filename=name, content_type="application/vnd.sqlite3")
