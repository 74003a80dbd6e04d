"""The pages of a campaign's notes."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.membership import access
from campaign.web import responses
from campaign.web.editors import Editor, Values
from characters.engine import journal
from gamenight.nights.queries import nights
from gamenight.notes import actions, queries
from gamenight.notes.forms import NoteForm
from gamenight.notes.models import Note
from gamenight.notes.schemas import NewNote, NotePatch

PER_PAGE = 30


@require_safe
def notes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, search = access.member(request, campaign_id), request.GET.get("q", "").strip()
    found = queries.notes(member, search).order_by("-edited", "-pk")
    context = {
        "section": "notes",
        "page": Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
        "removed": queries.notes(member, search, archived=True).defer("text").reverse()[:PER_PAGE],
        "recaps": nights(member, search).defer("recap").reverse()[:PER_PAGE] if search else [],
    }
    return responses.page(request, member, "gamenight/notes/notes.html", context)


@require_safe
def note(request: HttpRequest, note_id: int) -> HttpResponse:
    member, found = queries.find(request, note_id)
    context = {
        "section": "notes",
        "note": found,
        "controls": found.is_controlled_by(member),
        "may_edit": found.is_editable_by(member),
    }
    return responses.page(request, member, "gamenight/notes/note.html", context)


class NoteEditor(Editor):
    """Edits the note with `note_id`, or else writes a new one in the campaign."""

    def __init__(self, request: HttpRequest, campaign_id: int = 0, note_id: int | None = None) -> None:
        member = access.member(request, campaign_id) if note_id is None else queries.seat(request, note_id)
        super().__init__(request, member)
        self.note_id = note_id
        self.note: Note | None = None

    def stored(self) -> Values:
        if self.note_id is None:
            return {}
        self.note = note = queries.get(self.member, self.note_id)
        if self.request.method == "GET":
            actions.require_editable(self.member, note)
        return {"title": note.title, "text": note.text, "audience": note.audience, "author": note.author_id}

    def form(self, data: Any, values: Values) -> NoteForm:
        return NoteForm(data, self.member, self.note, values)

    def has_more_readers(self, base: Values, stored: Values) -> bool:
        if (
            not stored
            or stored["audience"] == Note.Audience.GMS
            or base["audience"] == Note.Audience.EVERYONE
        ):
            return False
        return any(stored[name] != base[name] for name in ("audience", "author"))

    def save(self, changed: Values) -> HttpResponse:
        if self.note_id is None:
            saved = actions.write(self.member, NewNote.read(changed))
        else:
            saved = actions.edit(self.member, self.note_id, NotePatch.read(changed))
        return responses.go(self.request, reverse("note", args=[saved.pk]), f"Saved.{self.remark}")

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        context |= {"section": "notes", "note": self.note}
        return responses.form_page(self.request, self.member, "gamenight/notes/edit.html", context, status)


@require_POST
def pin(request: HttpRequest, note_id: int) -> HttpResponse:
    member, pinned = queries.seat(request, note_id), "pinned" in request.POST
    access.require_gm(member, "pin a note to the rules")
    actions.edit(member, note_id, NotePatch.read({"pinned": pinned}))
    if not pinned:
        return responses.go(request, reverse("note", args=[note_id]), "It is no longer a house rule.")
    rules = reverse("rules", args=[member.campaign_id], fragment=f"house-rule-{note_id}")
    return responses.go(request, rules, "It is now a house rule.")


@require_POST
def remove(request: HttpRequest, note_id: int) -> HttpResponse:
    member = queries.seat(request, note_id)
    journal.perform(member, actions.remove, note_id=note_id)
    text = "The note is now under “Removed notes”."
    return responses.go(request, reverse("notes", args=[member.campaign_id]), text)


@require_POST
def restore(request: HttpRequest, note_id: int) -> HttpResponse:
    actions.restore(queries.seat(request, note_id), note_id)
    return responses.go(request, reverse("note", args=[note_id]), "The note is back.")
