"""Printing from the catalogue's pages: the panels that offer it, the downloads and the editor's preview."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget
from ninja import Schema

from campaign.errors import BadInput
from campaign.membership import access
from campaign.models import Member
from campaign.web import responses
from spells import entries
from spells.kinds import kind_of
from spells.printing import documents, downloads, engine, fonts
from spells.printing.layout import Document
from spells.printing.printers import printer_of

PREVIEWED_PAGES = 3


class Choice(NamedTuple):
    """A button that downloads from `url`, adding `name=value` to the form's own fields."""

    title: str
    note: str
    url: str
    name: str = ""
    value: str = ""


def download(route: Callable[..., HttpResponse], schema: type[Schema] | None = None) -> Callable[..., Any]:
    """Wraps an API route as a view for browsers."""

    @require_safe
    def view(request: HttpRequest, **ids: int) -> HttpResponse:
        query = {"asked": downloads.asked(request, schema)} if schema else {}
        return route(request, **ids, **query)

    return view


def offer(request: HttpRequest, member: Member, context: responses.Context) -> HttpResponse:
    context = {"title": "Print", "paper": downloads.usual_paper(request), **context}
    return responses.panel(request, member, "print/_panel.html", context)


@require_safe
def print_spell(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, entry = entries.fetch(request, spell_id)
    warning = fonts.coverage(documents.form(entry).as_json()).warning
    selection = reverse("spells-pdf", args=[member.campaign_id])
    choices = [
        Choice("Spell form", "PDF: a ruled page for the binder", reverse("spell-pdf", args=[spell_id])),
        Choice("Card", "PDF: the size of a playing card", selection, "layout", "cards"),
        Choice("Plain text", "80 columns, to paste anywhere", reverse("spell-txt", args=[spell_id])),
    ]
    context = {
        "eyebrow": entry.name,
        "system": entry.spell.system,
        "choices": choices,
        "given": {"spell": spell_id, "anyway": 1} if warning else {"spell": spell_id},
        "warning": warning,
    }
    return offer(request, member, context)


@require_POST
def preview(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    """Shows the editor's fields as they would print. While they have a fault, the last picture stays."""
    member = access.playing(request, campaign_id, system)
    printer = printer_of(campaign_id, system)
    try:
        text = kind_of(system).draft(member, request.POST)
    except BadInput as fault:
        notice = f"The preview waits for this to be put right. {fault.message}"
        response = responses.page(request, member, "_notice.html", {"notice": notice, "tone": "warn"})
        return retarget(response, "#preview-note")
    job = engine.prepare(Document(text.name, [documents.form_of(printer, text, documents.DRAFT)]))
    pictures = job.pictures(downloads.usual_paper(request))
    context = {
        "pictures": [b64encode(picture).decode() for picture in pictures[:PREVIEWED_PAGES]],
        "count": len(pictures),
        "warning": job.coverage.warning,
        "text": documents.plain_form_of(printer, text, documents.DRAFT),
    }
    return responses.page(request, member, "print/_previewed.html", context)
