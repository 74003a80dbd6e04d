"""Where a visitor comes from, and the address that other people's phones need."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


def visitor_address(request: HttpRequest) -> str:
    """Returns the visitor's IP address. Of X-Forwarded-For, only the proxy's own last entry is trusted."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")[-1].strip()
    if settings.PUBLIC_URL and forwarded:
        return forwarded
    return str(request.META.get("REMOTE_ADDR", ""))


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def is_local(self) -> bool:
        """Whether it can work only on the machine that serves it."""
        host = urlsplit(self.url).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            return host.split(".")[-1] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def qr_code(self) -> str:
        """The link's QR code as a data URI, with the white margin that a scanner needs on a dark page."""
        return segno.make_qr(self.url, error="m").svg_data_uri(dark="#211a38", light="#fff", scale=8)


def shareable(request: HttpRequest, path: str) -> Link:
    """Returns the full link to a path, at the address that other people can reach."""
    base = settings.INVITE_URL.rstrip("/")
    return Link(base + path if base else request.build_absolute_uri(path))
