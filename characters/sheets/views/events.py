"""The log, one event with its working, and answering or cancelling it."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.http import require_POST, require_safe

from campaign.errors import BadInput
from campaign.membership import access as campaign_access
from campaign.models import Event
from campaign.text import one_line
from campaign.web import pulses, responses
from campaign.web.responses import number
from campaign.web.schemas import Note
from characters.engine import history, journal
from characters.engine.history import VisibleEvent
from characters.engine.history.groups import GROUPS
from characters.engine.world import World
from characters.sheets import access
from characters.sheets.views.acting import outcome

PER_PAGE = 40
NEWS = 3
NOTE_LENGTH = 240
# What a link's `kind` is called, where its name alone wouldn't say.
SHARED_KINDS = {
    "roll": "Dice",
    "edit": "Edits",
    "request": "Requests",
    "approve": "Approvals",
    "reject": "Rejections",
    "undo": "Undoing",
    "note": "Notes",
    "people": "People and invites",
}


@require_safe
def log(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(campaign_access.member(request, campaign_id))
    chosen = number(request.GET.get("character"))
    kind, group = one_line(request.GET.get("kind", "")), request.GET.get("group", "")
    character = None if chosen is None else world.character(chosen)
    found = history.latest(
        world.member,
        PER_PAGE + 1,
        character=character,
        kind=kind,
        group=group if group in GROUPS else "",
        search=request.GET.get("q", ""),
        before=number(request.GET.get("before")),
    )
    context = {
        "section": "log",
        "world": world,
        "events": found[:PER_PAGE],
        "older": found[PER_PAGE - 1].event.seq if len(found) > PER_PAGE else None,
        "characters": [each for each in world.characters.loaded if world.knows_of(each)],
        "chosen": chosen,
        "groups": GROUPS,
        "kind": SHARED_KINDS.get(kind, kind.replace("-", " ").capitalize()),
    }
    return responses.page(request, world.member, "characters/sheets/log.html", context)


@require_safe
def pulse(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)

    def news(after: int) -> list[str]:
        return [_headline(seen) for seen in reversed(history.since(member, after, NEWS))]

    return pulses.answer(request, member.campaign, news)


def _headline(seen: VisibleEvent) -> str:
    if seen.event.status != Event.Status.CANCELLED:
        return seen.event.summary
    line = f"Cancelled: {seen.event.summary}"
    if note := seen.result.get("note"):
        line += f" {seen.result['cancelled_by']}: “{Truncator(note).chars(NOTE_LENGTH)}”"
    return line


@require_safe
def event(request: HttpRequest, event_id: int) -> HttpResponse:
    member, found = access.event(request, event_id)
    context = {"seen": VisibleEvent(member, found), "title": "Log"}
    return responses.panel(request, member, "characters/sheets/_event.html", context)


@require_POST
def answer(request: HttpRequest, event_id: int) -> HttpResponse:
    member, found = access.event(request, event_id)
    seen = VisibleEvent(member, found)
    reply = _reply(seen.pause, request.POST) if seen.pause and seen.may_answer else {}
    return outcome(request, member, journal.answer(member, event_id, reply), in_panel=True)


@require_POST
def cancel(request: HttpRequest, event_id: int) -> HttpResponse:
    member, _ = access.event(request, event_id)
    note = Note.read({"note": request.POST.get("note", "")}).note
    summary = VisibleEvent(member, journal.cancel(member, event_id, note)).event.summary
    return responses.done(request, f"Cancelled: {summary}", reverse("event", args=[event_id]))


def _reply(pause: journal.Pause, posted: QueryDict) -> dict[str, Any]:
    """Turns what the question's buttons sent into the answer that the API would take."""
    if call := pause.call:
        if "server" in posted:
            return {"by_hand": False}
        typed = [str(value) for name in posted if name.startswith("face") for value in posted.getlist(name)]
        faces = " ".join(typed).replace(",", " ").split()
        if len(faces) != call.count:
            raise BadInput(f"You entered {len(faces) or 'none'}, not {call.count}. {pause.question.prompt}")
        return {"rolls": {call.name: [face if number(face) is None else number(face) for face in faces]}}
    chosen = str(posted.get("choice") or posted.get("number", ""))
    try:
        return {pause.question.field: json.loads(chosen[:200])}
    except ValueError:
        raise BadInput(f"Answer with {pause.question.allowed()}.", "bad-answer") from None
