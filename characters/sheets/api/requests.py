"""Asking the GM in the API, and deciding or withdrawing what was asked."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Query
from pydantic import Field

from campaign.membership import access as campaign_access
from campaign.models import Event, Member
from campaign.web.answers import Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router, taking
from campaign.web.schemas import Body, Id, Text
from characters import models
from characters.approvals import publishing, requests
from characters.engine import journal
from characters.engine.history.answers import Event as EventAnswer
from characters.engine.world import World
from characters.sheets import access
from characters.sheets.api import answers
from characters.sheets.api.request_answers import (
    Namesake,
    ProposedChange,
    Request,
    Requested,
    Review,
    SentStep,
)
from characters.sheets.queue import Item

router = Router(tags=["Requests"])


class Filters(Page):
    status: Literal["", "pending", "approved", "rejected", "withdrawn"] = ""


class Several(Body):
    requests: Annotated[list[Id], Field(min_length=1, max_length=1_000)]
    verdict: Literal["approve", "reject"]
    note: Text = ""


def _with_request(member: Member, event: Event) -> Requested:
    row = models.Request.objects.get(campaign_id=member.campaign_id, key=event.result["request"])
    acted = answers.acted(member, event)
    return Requested.show(row, request=Request.show(row), event=acted.event, character=acted.character)


@router.get("/campaigns/{id:campaign_id}/requests", response=Listing[Request])
def list_requests(request: HttpRequest, campaign_id: int, filters: Query[Filters]) -> Json:
    found = requests.visible(campaign_access.member(request, campaign_id)).order_by("pk")
    if filters.status:
        found = found.filter(status=filters.status)
    return listing(found, filters, lambda rows: [Request.show(row) for row in rows])


@router.get("/requests/{id:request_id}", response=Review)
def get_request(request: HttpRequest, request_id: int) -> Review:
    """Shows a request. A GM also gets what its review shows: `version`, `changes` and `namesakes`."""
    member, state = access.approval_request(request, request_id)
    world = World(member)
    item = Item(world, request_id, state)
    review = Review.show(models.Request.objects.get(pk=request_id))
    if item.steps:
        review.steps = [SentStep.of(each) for each in item.steps]
    if member.is_gm:
        review.version = publishing.version(world, state)
        review.changes = _proposed_changes(item)
        review.namesakes = [
            Namesake(spell=each.brought.id, listed=each.listed.id, name=each.free_name)
            for each in item.clashes
        ]
    return review


def _proposed_changes(item: Item) -> list[ProposedChange]:
    if not (merge := item.merge):
        return []
    was, now, conflicts = merge.was, merge.now, merge.conflicts
    return [
        ProposedChange(field=name, was=was[name], now=now[name], proposed=value, conflict=name in conflicts)
        for name, value in merge.proposed.items()
    ]


@router.post("/characters/{id:character_id}/requests", response=Requested)
@taking(requests.ask_body())
def ask(request: HttpRequest, character_id: int, body: Any) -> Requested:
    world, character = access.character(request, character_id)
    event = journal.perform(world.member, requests.ask, body, actor=character)
    return _with_request(world.member, event)


@router.post("/requests/{id:request_id}/approve", response=Requested)
@taking(requests.approval_body())
def approve(request: HttpRequest, request_id: int, body: Any) -> Requested:
    return _decide(request, request_id, "approve", body)


@router.post("/requests/{id:request_id}/reject", response=Requested)
def reject(request: HttpRequest, request_id: int, body: requests.Answer) -> Requested:
    return _decide(request, request_id, "reject", body)


@router.post("/requests/{id:request_id}/withdraw", response=Requested)
def withdraw(request: HttpRequest, request_id: int, body: requests.Answer) -> Requested:
    return _decide(request, request_id, "withdraw", body)


@router.post("/requests/{id:request_id}/read", response=Request)
def mark_read(request: HttpRequest, request_id: int, body: Body) -> Request:
    """Puts the GM's answer away, so that it can leave the sheet."""
    member, state = access.approval_request(request, request_id)
    requests.mark_read(member, state.key)
    return Request.show(models.Request.objects.get(pk=request_id))


@router.post("/campaigns/{id:campaign_id}/requests/decide", response=Listing[EventAnswer])
def decide_several(request: HttpRequest, campaign_id: int, body: Several) -> Listing[EventAnswer]:
    """Decides several requests at once: all of them or none."""
    member = campaign_access.gm(request, campaign_id)
    events = requests.decide_all(member, body.requests, body.verdict, body.note)
    return answers.events(member, events)


def _decide(
    request: HttpRequest, request_id: int, verdict: requests.Verdict, body: requests.Answer
) -> Requested:
    member, state = access.approval_request(request, request_id)
    return _with_request(member, requests.decide(member, state.key, verdict, body))
