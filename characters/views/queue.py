"""The one queue of all that waits for the GM, and a player's view of their own requests."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access as seats
from campaign import errors, pages
from campaign.models import Member
from campaign.pages import get_or_post, number
from campaign.prepared import prepared
from characters import access, history
from characters.actions import requests
from characters.forms import ActionForm
from characters.models import Character, Request
from characters.parts import REQUESTS, Asked
from characters.views.acting import outcome
from characters.world import World
from rulebook import words
from rulebook.refusal import Refusal
from spells.entries import Entry
from spells.kinds import kind_of

DECIDED, ON_A_SHEET = 20, 3


@dataclass(frozen=True)
class Item:
    """A request, for a page."""

    world: World
    id: int
    asked: Asked

    @property
    def character(self) -> Character | None:
        return self.world.characters[self.asked.character] if self.asked.character else None

    @property
    def facts(self) -> list[tuple[str, str]]:
        return [fact for fact in requests.kind_for(self.asked).facts(self.world, self.asked) if fact[1]]

    @property
    def entry(self) -> Entry | None:
        return requests.offered(self.world, self.asked)

    @property
    def brings_text(self) -> bool:
        entry = self.entry
        return entry is not None and requests.brings_text(self.asked, entry)

    @property
    def needs_reading(self) -> bool:
        return self.brings_text or self.asked.kind == requests.ARRIVAL

    @property
    def edits(self) -> list[tuple[str, str, str]]:
        """For a change to an approved spell: each field that differs, before and after."""
        offered = self.entry
        if offered is None or offered.spell.is_draft:
            return []
        old, new = _readout(self.world.spells([offered.key])[offered.key]), _readout(offered)
        return [
            (label, old.get(label, ""), new.get(label, ""))
            for label in old | new
            if old.get(label) != new.get(label)
        ]


def items(world: World, rows: QuerySet[Request]) -> list[Item]:
    return _items(world, REQUESTS.columns(rows))


def _items(world: World, columns: Iterable[tuple[Any, ...]]) -> list[Item]:
    found = [Item(world, pk, asked) for pk, asked in REQUESTS.made(columns)]
    world.spells(item.asked.spell for item in found if item.asked.spell and item.asked.status == "pending")
    return found


def pending(world: World) -> list[Item]:
    return _items(world, _pending(world.member))


def of_character(world: World, character: Character, system: str) -> list[Item]:
    """All that waits, and the latest few answers."""
    return _items(world, _of_character(world.member, character.pk, system))


def _concerning(member: Member) -> QuerySet[Request]:
    return requests.visible(member) if member.is_gm else requests.own(member)


@prepared
def _pending(member: Member) -> Iterable[tuple[Any, ...]]:
    return REQUESTS.columns(_concerning(member).filter(status=Request.Status.PENDING).order_by("pk"))


@prepared
def _of_character(member: Member, character_id: int, system: str) -> Iterable[tuple[Any, ...]]:
    theirs = Q(character_id=character_id, system__in=["", system])
    latest = Request.objects.filter(theirs).order_by("-pk").values("pk")[:ON_A_SHEET]
    rows = requests.visible(member).filter(theirs, Q(status=Request.Status.PENDING) | Q(pk__in=latest))
    return REQUESTS.columns(rows.order_by("-pk"))


@get_or_post
def queue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = seats.member(request, campaign_id)
    if request.method == "POST":
        seats.require_gm(member)
        ids = [pk for text in request.POST.getlist("requests") if (pk := number(text))]
        if not ids:
            raise errors.BadInput("Tick the requests to decide first.")
        verdict: requests.Verdict = "approve" if request.POST.get("verdict") == "approve" else "reject"
        note = requests.Answer.read({"note": request.POST.get("note", "")}).note
        events = requests.decide_all(member, ids, verdict, note)
        done = "Approved" if verdict == "approve" else "Rejected"
        return pages.done(request, f"{done} {words.count(len(events), 'request')}.", request.path)
    world = World(member)
    decided = _concerning(member).exclude(status=Request.Status.PENDING).order_by("-pk")[:DECIDED]
    context = {
        "section": "queue",
        "pending": pending(world),
        "waiting": history.waiting(world),
        "decided": items(world, decided),
    }
    return pages.page(request, member, "characters/queue.html", context)


@get_or_post
def review(request: HttpRequest, request_id: int) -> HttpResponse:
    member, asked = access.asked(request, request_id)
    seats.require_gm(member, "decide a request")
    item = Item(World(member), request_id, asked)
    form = ActionForm(pages.posted(request), body_type=requests.approval_body(), world=item.world)
    asks = {"note", "overrule", *requests.kind_for(asked).terms.model_fields, *(["level"] * item.brings_text)}
    form.fields = {name: field for name, field in form.fields.items() if name in asks}
    if item.entry and "level" in form.fields:
        level = getattr(item.entry.text, kind_of(asked.system).level_field)
        form.fields["level"].label, form.fields["level"].initial = "Level", level
    context: dict[str, Any] = {"item": item, "form": form, "system": asked.system, "title": "Request"}
    status = pages.status_for(request)
    if form.is_valid():
        verdict: requests.Verdict = "reject" if request.POST.get("verdict") == "reject" else "approve"
        try:
            return outcome(request, member, requests.decide(member, asked.key, verdict, form.body))
        except Refusal as refusal:
            context |= {"refusal": refusal, "forceable": refusal.forceable}
            status = errors.status_of(refusal)
    return pages.panel(request, member, "characters/_review.html", context, status)


@require_POST
def withdraw(request: HttpRequest, request_id: int) -> HttpResponse:
    member, asked = access.asked(request, request_id)
    event = requests.decide(member, asked.key, "withdraw", requests.Answer())
    return pages.done(request, event.summary, reverse("queue", args=[member.campaign_id]))


def _readout(entry: Entry) -> dict[str, str]:
    return {"Name": entry.name, **dict(entry.facts), "Description": entry.text.description}
