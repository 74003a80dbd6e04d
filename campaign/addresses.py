"""Where a visitor comes from, and the address that other people's phones need."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def visitor_address(request: HttpRequest) -> str:
    """Behind a proxy, the last entry of X-Forwarded-For: the proxy wrote that one, and the visitor the rest."""
    if settings.PUBLIC_URL and (
        last := request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    ):
        return last
    return str(request.META.get("REMOTE_ADDR", ""))


def shareable(request: HttpRequest, path: str) -> str:
    """A full link to hand to someone else."""
    return settings.INVITE_URL.rstrip("/") + path if settings.INVITE_URL else request.build_absolute_uri(path)


def is_local(url: str) -> bool:
    """Whether a link can work only on the machine that serves it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
