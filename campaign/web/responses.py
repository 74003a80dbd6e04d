"""How views answer: with a page, with a panel that slides over the current page, or with a toast."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, reselect, reswap, retarget, trigger_client_event

from campaign.errors import BadInput
from campaign.models import Member

Context = Mapping[str, Any]
get_or_post = require_http_methods(["GET", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    """Returns `request.htmx`, which django-htmx's middleware adds and Django's types don't know of."""
    return bool(request.htmx)  # type: ignore[attr-defined]


def is_html(response: HttpResponse) -> bool:
    return not response.streaming and response.get("Content-Type", "").startswith("text/html")


def has_panel(request: HttpRequest) -> bool:
    """Returns whether the answer can open in the panel. It can't if a panel's address was opened as a page."""
    return is_htmx(request) and "Standalone" not in request.headers


def page(
    request: HttpRequest, member: Member | None, template: str, context: Context, status: int = 200
) -> HttpResponse:
    campaign = member.campaign if member else None
    # A page that refreshes itself gets only its live parts, and must leave waiting messages to the next page.
    live = request.headers.get("Live-Refresh")
    frame = {"member": member, "campaign": campaign, "is_refresh": bool(live), "only_frame": live == "frame"}
    return render(request, template, {**frame, **context}, status=status)


def form_page(
    request: HttpRequest, member: Member | None, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """Renders a page whose form is sent by htmx. The answer to that form replaces the page's main part."""
    response = page(request, member, template, context, status)
    if is_htmx(request):
        retarget(response, "#main")
        reselect(response, "#main > *")
        reswap(response, "innerHTML")
    return response


def panel(
    request: HttpRequest, member: Member | None, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """Renders a fragment that extends `_panel.html` into the panel, or without htmx as a page of its own."""
    if not has_panel(request):
        return form_page(request, member, "panel.html", {**context, "fragment": template}, status)
    response = page(request, member, template, context, status)
    retarget(response, "#panel-body")
    return reswap(response, "innerHTML")


def toast(request: HttpRequest, text: str, context: Context | None = None, status: int = 200) -> HttpResponse:
    context = {"text": text, "failed": status >= 400, **(context or {})}
    response = render(request, "_toast.html", context, status=status)
    retarget(response, "#toasts")
    return reswap(response, "beforeend")


def beside_field(request: HttpRequest, selector: str, fault: str) -> HttpResponse:
    """Refuses a small form within a page, and puts the reason in the element that waits for it there."""
    if not is_htmx(request):
        raise BadInput(fault)
    html = format_html('<span class="invalid-feedback d-block" role="alert">{}</span>', fault)
    return reswap(retarget(HttpResponse(html, status=422), selector), "innerHTML")


def changed(response: HttpResponse) -> HttpResponse:
    """Tells the page that it made a change, so that it refreshes its live parts and doesn't announce it again."""
    return trigger_client_event(response, "changed")


def done(request: HttpRequest, text: str, back: str, context: Context | None = None) -> HttpResponse:
    """Closes the panel, shows `text` and refreshes the page. Without htmx, redirects to `back`."""
    if not has_panel(request):
        return go(request, back, text)
    response = changed(toast(request, text, context))
    return trigger_client_event(response, "finished", after="swap")


def go(request: HttpRequest, url: str, text: str = "") -> HttpResponse:
    """Redirects to another page, and shows `text` there."""
    if text:
        messages.success(request, text)
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def posted(request: HttpRequest) -> Any:
    """Returns a form's data: None on a GET, so that the form is unbound."""
    return request.POST if request.method == "POST" else None


def number(text: str | None) -> int | None:
    """Parses a whole number that an id column can hold, and returns None for anything else."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) <= 18 else None


def status_for(request: HttpRequest) -> int:
    """Returns the status for a page that shows a form: 422 after a POST, which must have been refused."""
    return 422 if request.method == "POST" else 200
