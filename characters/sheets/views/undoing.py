"""Undoing an event, or everything back to it after a preview."""

import hashlib
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import log
from campaign.models import Event, Member
from campaign.web import responses
from campaign.web.responses import get_or_post, number
from characters.engine import undo as undoing
from characters.engine.history import VisibleEvent
from characters.sheets import access

STALE = "More has happened since that preview, so nothing was undone. This is the list as it stands now."


@dataclass(frozen=True)
class Preview:
    events: list[Event]
    changes: list[dict[str, str]]

    @property
    def fingerprint(self) -> str:
        """A value that changes whenever anything in the preview does."""
        shown = ([event.seq for event in self.events], self.changes)
        return hashlib.sha256(repr(shown).encode()).hexdigest()


@require_POST
def undo(request: HttpRequest, event_id: int) -> HttpResponse:
    member, _ = access.event(request, event_id)
    try:
        entry = undoing.undo(member, event_id)
    except undoing.Blocked as blocked:
        if not member.is_gm:
            raise
        return _show(request, member, _preview(member, event_id), blocked.message)
    summary = VisibleEvent(member, entry).event.summary
    return responses.done(request, summary, reverse("event", args=[event_id]))


@get_or_post
def undo_back(request: HttpRequest, event_id: int) -> HttpResponse:
    member, _ = access.event(request, event_id)
    if request.method == "GET":
        return _show(request, member, _preview(member, event_id))
    with log.locked(member):
        preview = _preview(member, event_id)
        if request.POST.get("previewed", preview.fingerprint) != preview.fingerprint:
            return _show(request, member, preview, STALE)
        # A toast's Undo has shown no preview, and names the last event that it stands for.
        if number(request.GET.get("latest")) not in (None, preview.events[0].seq):
            return _show(request, member, preview, "More has happened since, and would be undone too.")
        undoing.undo_back_to(member, event_id, number(request.POST.get("latest")))
    text = f"Undid {len(preview.events)} in all."
    return responses.done(request, text, reverse("log", args=[member.campaign_id]))


def _preview(member: Member, event_id: int) -> Preview:
    events = undoing.chain(member, event_id)
    return Preview(events, undoing.effects(member, events))


def _show(request: HttpRequest, member: Member, preview: Preview, reason: str = "") -> HttpResponse:
    context = {"preview": preview, "event_id": preview.events[-1].pk, "reason": reason}
    return responses.panel(
        request, member, "characters/sheets/_undo_back.html", context, 409 if reason else 200
    )
