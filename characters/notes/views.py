"""The pages of a campaign's notes."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import log
from campaign.membership import access
from campaign.models import Member
from campaign.web import responses
from campaign.web.responses import get_or_post
from characters.nights.queries import nights
from characters.notes import actions, queries
from characters.notes.forms import NoteForm
from characters.notes.models import Note
from rulebook.refusal import Refusal

PER_PAGE = 30


@require_safe
def notes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, search = access.member(request, campaign_id), request.GET.get("q", "").strip()
    found = queries.notes(member, search).order_by("-edited", "-pk")
    context = {
        "page": Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
        "removed": queries.notes(member, search, archived=True).defer("text").reverse()[:PER_PAGE],
        "recaps": nights(member, search).defer("recap").reverse()[:PER_PAGE] if search else [],
    }
    return responses.page(request, member, "characters/notes/notes.html", context)


@require_safe
def note(request: HttpRequest, note_id: int) -> HttpResponse:
    member, found = queries.find(request, note_id)
    context = {"note": found, "controls": found.is_controlled_by(member)}
    return responses.page(request, member, "characters/notes/note.html", context)


@get_or_post
def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = NoteForm(responses.posted(request), member)
    if form.is_valid():
        try:
            return _saved(request, actions.write(member, form.body))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return _editor(request, member, form)


@get_or_post
def edit(request: HttpRequest, note_id: int) -> HttpResponse:
    member, found = queries.find(request, note_id)
    if request.method == "GET":
        return _editor(request, member, NoteForm(None, member, found), found)
    with log.locked(member):
        form = NoteForm(request.POST, member, queries.get(member, note_id))
        if form.is_valid():
            return _saved(request, actions.edit(member, note_id, form.body))
    return _editor(request, member, form, found)


@require_POST
def remove(request: HttpRequest, note_id: int) -> HttpResponse:
    member = queries.seat(request, note_id)
    actions.remove(member, note_id)
    text = "The note is now under “Removed notes”."
    return responses.go(request, reverse("notes", args=[member.campaign_id]), text)


@require_POST
def restore(request: HttpRequest, note_id: int) -> HttpResponse:
    actions.restore(queries.seat(request, note_id), note_id)
    return responses.go(request, reverse("note", args=[note_id]), "The note is back.")


def _saved(request: HttpRequest, saved: Note) -> HttpResponse:
    return responses.go(request, reverse("note", args=[saved.pk]), "Saved.")


def _editor(request: HttpRequest, member: Member, form: NoteForm, found: Note | None = None) -> HttpResponse:
    status = 409 if form.clash else responses.status_for(request)
    return responses.page(
        request, member, "characters/notes/edit.html", {"form": form, "note": found}, status
    )
