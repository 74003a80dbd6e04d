"""What every request goes through, page or API."""

import logging
from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import Resolver404, resolve

from campaign import errors, memory, tokens
from campaign.views.errors import explain, is_api
from rulebook.refusal import Refusal

MB = 1024 * 1024
USUAL_MB = 2
# Routes that take a file have a name that ends in one of these.
FILE_MB = {"spell-list": 10, "campaign-file": 200}
FORM_OVERHEAD = 64 * 1024
POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response


class Compression(GZipMiddleware):
    """Leaves alone what is compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        if kind.startswith(("text/", "font/ttf", "image/svg", "application/json")):
            return super().process_response(request, response)
        return response


class Policy(Middleware):
    """Nothing loads from another host, and no page is kept after signing out."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response["Content-Security-Policy"] = POLICY
        response.setdefault("Cache-Control", "no-store")
        return response


class Gate(Middleware):
    """Finds the caller, holds a request to its size limit before it is parsed, and explains each refusal."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_api(request):
            scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
            holder = tokens.holder(secret.strip()) if scheme.lower() == "bearer" else None
            request.user = holder or AnonymousUser()
        try:
            size = 0 if request.method in ("GET", "HEAD") else _admit_body(request)
        except errors.Problem as problem:
            return explain(request, problem)
        response = self.get_response(request)
        if size > USUAL_MB * MB:
            memory.hand_back_after_answering()
        if response.status_code == 405:
            response, allowed = explain(request, errors.WrongMethod()), response.get("Allow", "")
            response["Allow"] = allowed
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if is_api(request) or getattr(view, "public", False) or request.user.is_authenticated:
            return None
        if request.method == "GET" and "HX-Request" not in request.headers:
            return redirect_to_login(request.get_full_path())
        return explain(request, errors.Unauthorized("You are signed out. Sign in again, then retry."))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError):
            logging.getLogger("django.request").error("The database refused a request.", exc_info=error)
            error = errors.database_trouble(error)
        return explain(request, error) if isinstance(error, Refusal) else None


def _admit_body(request: HttpRequest) -> int:
    """Returns its size in bytes."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    size = int(length) if length.isdecimal() else 0
    if size == 0 and "Transfer-Encoding" in request.headers:
        size = _gather_chunks(request)
    _check_size(request, size)
    if size == 0 and is_api(request):
        request._body = b"{}"
    return size


def _gather_chunks(request: HttpRequest) -> int:
    """Django reads only as far as Content-Length, which a script that streams its body doesn't send."""
    if not request.META.get("wsgi.input_terminated"):
        raise errors.BadInput("Send the body with a Content-Length header.", "length-required")
    body = BytesIO()
    while chunk := request.META["wsgi.input"].read(MB):
        body.write(chunk)
        _check_size(request, body.tell())
    size = body.tell()
    body.seek(0)
    request._stream, request.META["CONTENT_LENGTH"] = body, str(size)
    return size


def route_name(request: HttpRequest) -> str:
    try:
        return resolve(request.path_info).url_name or ""
    except Resolver404:
        return ""


def _check_size(request: HttpRequest, size: int) -> None:
    if size <= USUAL_MB * MB:
        return
    route = route_name(request) if request.user.is_authenticated else ""
    megabytes = next((limit for ending, limit in FILE_MB.items() if route.endswith(ending)), None)
    if megabytes is None or size > megabytes * MB + FORM_OVERHEAD:
        raise errors.TooLarge(f"That is more than the {megabytes or USUAL_MB} MB that can be sent here.")
