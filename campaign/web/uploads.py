"""Holds a request's body to its route's size limit, before anything parses it."""

from io import BytesIO

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaign import errors
from campaign.web.refusals import is_api

MB = 1024 * 1024
USUAL_MB = 2
FORM_OVERHEAD = 64 * 1024

_file_limits: dict[str, int] = {}


def file_route(name: str, *, megabytes: int) -> str:
    """Declares that the route with this name takes a file of up to this size, and returns the name.

    Its view reads the file first and calls `acting_once` itself, so that no lock waits on the reading.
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
    """Returns the body's size in bytes, or raises TooLarge. To the API, no body means `{}`."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    size = int(length) if length.isdecimal() else 0
    if size == 0 and "Transfer-Encoding" in request.headers:
        size = _gather_chunks(request)
    _check_size(request, size)
    if size == 0 and is_api(request):
        _replace_body(request, BytesIO(b"{}"))
    return size


def _gather_chunks(request: HttpRequest) -> int:
    """Reads a streamed body and returns its size. Django reads only as far as a Content-Length."""
    if not request.META.get("wsgi.input_terminated"):
        raise errors.BadInput("Send the body with a Content-Length header.", "length-required")
    body = BytesIO()
    while chunk := request.META["wsgi.input"].read(MB):
        body.write(chunk)
        _check_size(request, body.tell())
    size = body.tell()
    body.seek(0)
    request.META["CONTENT_LENGTH"] = str(size)
    _replace_body(request, body)
    return size


def _replace_body(request: HttpRequest, body: BytesIO) -> None:
    """Makes Django read this body. It has no public way to, so pyproject.toml caps its version."""
    request._stream = body


def _check_size(request: HttpRequest, size: int) -> None:
    if size <= USUAL_MB * MB:
        return
    megabytes = file_limit(request) if request.user.is_authenticated else None
    if megabytes is None or size > megabytes * MB + FORM_OVERHEAD:
        raise errors.TooLarge(f"That is more than the {megabytes or USUAL_MB} MB that can be sent here.")
