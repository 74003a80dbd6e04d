"""Where a visitor comes from, and the address that other people's phones need."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


def visitor_address(request: HttpRequest) -> str:
    """Behind a proxy, the last entry of X-Forwarded-For: the proxy wrote that one, and the visitor the rest."""
    if settings.PUBLIC_URL and (
        last := request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    ):
        return last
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
            return host.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def qr_code(self) -> str:
        """An image's address. It brings its own white margin, which a scanner needs on a dark page."""
        return segno.make_qr(self.url, error="m").svg_data_uri(dark="#211a38", light="#fff", scale=8)


def shareable(request: HttpRequest, path: str) -> Link:
    """A full link to hand to someone else."""
    base = settings.INVITE_URL.rstrip("/")
    return Link(base + path if base else request.build_absolute_uri(path))
