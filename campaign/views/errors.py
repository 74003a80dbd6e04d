"""Failures, worded for whoever asked: JSON for the API, a toast over an open page, or a page."""

import sys

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaign import errors, pages
from rulebook.refusal import Refusal

TITLES = {
    401: "You are signed out",
    403: "Not yours to do",
    404: "Nothing here",
    409: "Something changed meanwhile",
    413: "Too large",
    500: "The spell fizzled",
}
NEVER_ECHOED = ("csrfmiddlewaretoken", "once", "version", "password")


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def explain(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    status = status or errors.status_of(refusal)
    if is_api(request):
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
    if pages.is_htmx(request):
        return pages.toast(request, refusal.message, {"signed_out": status == 401}, status)
    context = {
        "status": status,
        "title": TITLES.get(status, "That didn’t work"),
        "message": refusal.message,
        "typed": _typed(request) if status not in (400, 413) else [],
    }
    # Rendered without the request, as the database may be what failed.
    return HttpResponse(render_to_string("error.html", context), status=status)


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    return [
        (name.replace("_", " "), str(value))
        for name, value in request.POST.items()
        if value and not any(word in name for word in NEVER_ECHOED)
    ]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return explain(request, errors.TooLarge(f"A form or an address has at most {most:,} fields."))
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return explain(request, errors.TooLarge(f"At most {most:,} files can be sent at once."))
    message = "The server can’t read this request, or doesn’t answer to the name in its address."
    return explain(request, Refusal("bad-request", message), 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, errors.NotFound("route" if is_api(request) else "page"))


def server_error(request: HttpRequest) -> HttpResponse:
    # The database can fail before any view runs, while the caller is being looked up.
    if isinstance(error := sys.exception(), OperationalError):
        return explain(request, errors.database_trouble(error))
    message = "Something went wrong on the server. The host can find the cause in its output."
    return explain(request, Refusal("server-error", message), 500)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This form has expired, usually after signing out and in. Nothing was saved: open it again."
    return explain(request, errors.Forbidden(message, "expired-form"))
