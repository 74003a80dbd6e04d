"""Handing a file to a browser, under a name that its computer will accept."""

import re
import unicodedata

from django.utils.http import content_disposition_header

NAME_BYTES = 180
_FORBIDDEN = re.compile(r'[\\/:*?"<>|%;]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def file_name(title: str, extension: str) -> str:
    """A name that Windows, macOS and Linux all accept, with the title's own letters."""
    seen = "".join(each for each in title if not unicodedata.category(each).startswith("C"))
    words = " ".join(_FORBIDDEN.sub(" ", seen).split())
    stem = words.encode()[:NAME_BYTES].decode(errors="ignore").strip(". ") or "Spellwright"
    return f"{'_' if _DEVICE.match(stem) else ''}{stem}.{extension}"


def headers(name: str, content_type: str) -> dict[str, str]:
    return {"Content-Type": content_type, "Content-Disposition": content_disposition_header(True, name) or ""}
