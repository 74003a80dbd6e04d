"""Each route's limit on the size of a body. `incoming` holds a body to it, before anything parses it."""

from django.http import HttpRequest
from django.urls import Resolver404, resolve

MB = 1024 * 1024
USUAL_MB = 2
FORM_OVERHEAD = 64 * 1024
REFUSAL = "spellwright.refusal"

_file_limits: dict[str, int] = {}


def file_route(name: str, *, megabytes: int) -> str:
    """Declares that the route with this name takes a file of up to this size, and returns the name.

    Its view parses the file first and calls `acting_once` itself, so that no lock waits on the parsing.
    """
    _file_limits[name] = megabytes
    return name


def file_limit(request: HttpRequest) -> int | None:
    """Returns the megabytes that this request's route allows, or None if it takes no file."""
    return _file_limits.get(route_name(request))


def route_name(request: HttpRequest) -> str:
    try:
        return resolve(request.path_info).url_name or ""
    except Resolver404:
        return ""


def admit_body(request: HttpRequest) -> int:
    """Returns the body's size in bytes, or raises the refusal that it met as it arrived."""
    if refusal := request.META.get(REFUSAL):
        raise refusal
    return int(request.META.get("CONTENT_LENGTH") or 0)
