"""Notes in the API."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import Field

from campaign import markdown
from campaign.membership import access
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from campaign.web.schemas import Body
from characters.engine import journal
from gamenight.notes import actions, queries
from gamenight.notes.models import Note
from gamenight.notes.schemas import NewNote, NotePatch
from gamenight.notes.store import Audience
from spells.printing import downloads
from spells.printing.api import PDF
from spells.printing.documents import NO_GAME
from spells.printing.downloads import PrintCheck, Printing
from spells.printing.layout import Document, Formatted, Sheet

router = Router(tags=["Notes"])


class NoteFilters(Page):
    q: str = ""
    archived: bool = False
    pinned: bool | None = None


class CampaignNote(Answer):
    id: int
    title: str
    text: str
    """Markdown."""
    audience: Audience
    author: int | None = Field(validation_alias="author_id")
    written_by: str
    edited: datetime
    archived: bool
    pinned: bool
    """Whether it is a house rule, which only a GM can edit."""
    version: int


@router.get("/campaigns/{id:campaign_id}/notes", response=Listing[CampaignNote], url_name="notes")
def list_notes(request: HttpRequest, campaign_id: int, filters: Query[NoteFilters]) -> Json:
    found = queries.notes(access.member(request, campaign_id), filters.q, archived=filters.archived)
    return listing(found if filters.pinned is None else found.filter(pinned=filters.pinned), filters)


@router.post("/campaigns/{id:campaign_id}/notes", url_name="notes", response=CampaignNote)
def write_note(request: HttpRequest, campaign_id: int, body: NewNote) -> Note:
    return actions.write(access.member(request, campaign_id), body)


@router.get("/notes/{id:note_id}", url_name="note", response=CampaignNote)
def get_note(request: HttpRequest, note_id: int) -> Note:
    _, note = queries.find(request, note_id)
    return note


@router.patch("/notes/{id:note_id}", url_name="note", response=CampaignNote)
def change_note(request: HttpRequest, note_id: int, body: NotePatch) -> Note:
    """Changes the fields that are given. An outdated `version` gets 409."""
    return actions.edit(queries.seat(request, note_id), note_id, body)


@router.delete("/notes/{id:note_id}", url_name="note", response={204: None})
def remove_note(request: HttpRequest, note_id: int) -> None:
    journal.perform(queries.seat(request, note_id), actions.remove, note_id=note_id)


@router.post("/notes/{id:note_id}/restore", response=CampaignNote)
def restore_note(request: HttpRequest, note_id: int, body: Body) -> Note:
    return actions.restore(queries.seat(request, note_id), note_id)


@router.get("/notes/{id:note_id}/note.pdf", response=PrintCheck, openapi_extra=PDF)
def note_pdf(request: HttpRequest, note_id: int, asked: Query[Printing]) -> HttpResponse:
    member, note = queries.find(request, note_id)
    text = Formatted(markdown.paragraphs(note.text))
    page = Sheet(member.campaign.name, NO_GAME, note.title, note.get_audience_display(), [text])
    return downloads.pdf(request, member, Document(note.title, [page]), asked)
