"""Finding the notes that a viewer may read."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaign.errors import or_404
from campaign.membership import access
from campaign.models import AnyPlayer, Campaign, Member, Viewer
from campaign.text import search_words
from gamenight.notes.models import Note
from rulebook import names


def notes(viewer: Viewer, search: str = "", *, archived: bool = False) -> QuerySet[Note]:
    """Returns the matching notes, oldest first. A removed one is only for those who could bring it back."""
    found = Note.objects.filter(campaign_id=viewer.campaign_id, archived=archived)
    if not viewer.is_gm:
        own = Q(author_id=viewer.user_id) & ~Q(audience=Note.Audience.GMS)
        found = found.filter(own | Q(audience=Note.Audience.EVERYONE, archived=False))
    for word in search_words(search):
        found = found.filter(search__contains=word)
    return found.defer("search").order_by("pk")


def house_rules(campaign: Campaign, search: str = "") -> list[Note]:
    """Returns the matching notes that are pinned and that every player may read, in the order of their titles."""
    pinned = notes(AnyPlayer(campaign), search).filter(pinned=True)
    return sorted(pinned, key=lambda note: names.sort_key(note.title))


def get(viewer: Viewer, note_id: int) -> Note:
    return or_404(notes(viewer).filter(pk=note_id).first(), "note")


def find(request: HttpRequest, note_id: int) -> tuple[Member, Note]:
    member = seat(request, note_id)
    return member, get(member, note_id)


def seat(request: HttpRequest, note_id: int) -> Member:
    """Returns the caller's membership of the note's campaign, whether or not they may read the note."""
    return access.member_with(request, Note, note_id, "note")
