"""Calls for a roll in the API."""

from collections.abc import Sequence
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query

from campaign.membership import access
from campaign.models import Member
from campaign.snapshots import snapshot
from campaign.web.answers import Answer, Exact, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from campaign.web.schemas import Body
from characters.engine.history import answers as events
from characters.engine.world import World
from characters.sheets.api import answers
from gamenight.calls import actions, showing
from gamenight.calls.kinds import ActionName
from gamenight.calls.models import Call
from gamenight.calls.schemas import CalledRoll, Closing, NewCall

router = Router(tags=["Calls for a roll"])
Status = Literal["open", "closed"]


class CallFilters(Page):
    status: Status | None = None


class RollInCall(Answer):
    character: int
    name: str
    event: events.Event | None
    """Null until it is rolled, and again if that is undone or cancelled."""
    chance: Exact | None
    """For a roll that the caller can make, and that can work or fail."""
    refusal: str | None
    """Why a character whom the caller controls can't roll."""


class CallForRoll(Answer):
    id: int
    title: str
    action: ActionName
    body: dict[str, Any]
    secret: bool
    status: Status
    rolls: list[RollInCall]


@router.post("/campaigns/{id:campaign_id}/calls", response={201: CallForRoll}, url_name="calls")
def make_call(request: HttpRequest, campaign_id: int, body: NewCall) -> CallForRoll:
    member = access.member(request, campaign_id)
    call, _ = actions.make(member, body)
    return _as_it_stands(member, call.pk)


@router.get("/campaigns/{id:campaign_id}/calls", response=Listing[CallForRoll], url_name="calls")
def list_calls(request: HttpRequest, campaign_id: int, filters: Query[CallFilters]) -> Json:
    world = World(access.member(request, campaign_id))
    calls = showing.candidates(world.member)
    if filters.status:
        calls = calls.filter(closed=filters.status == "closed")
    return listing(showing.known(world, calls), filters, lambda page: _answers(world, page))


@router.get("/calls/{id:call_id}", response=CallForRoll)
def get_call(request: HttpRequest, call_id: int) -> CallForRoll:
    world, call = showing.find(request, call_id)
    return _answers(world, [call])[0]


@router.post("/calls/{id:call_id}/roll", response=answers.Acted)
def roll_in_call(request: HttpRequest, call_id: int, body: CalledRoll) -> answers.Acted:
    """Makes one character's roll. A second gets 409."""
    member = access.member_with(request, Call, call_id, "call")
    return answers.acted(member, actions.roll(member, call_id, body))


@router.post("/calls/{id:call_id}/roll-rest", response=CallForRoll)
def roll_rest_of_call(request: HttpRequest, call_id: int, body: Body) -> CallForRoll:
    """Rolls for everyone who hasn't and can, and leaves the call open."""
    member = access.member_with(request, Call, call_id, "call")
    actions.roll_rest(member, call_id)
    return _as_it_stands(member, call_id)


@router.post("/calls/{id:call_id}/close", response=CallForRoll)
def close_call(request: HttpRequest, call_id: int, body: Closing) -> CallForRoll:
    member = access.member_with(request, Call, call_id, "call")
    actions.close(member, call_id, with_rest=body.roll_rest)
    return _as_it_stands(member, call_id)


@snapshot()
def _as_it_stands(member: Member, call_id: int) -> CallForRoll:
    world = World(member)
    return _answers(world, [showing.get(world, call_id)])[0]


def _answers(world: World, calls: Sequence[Call]) -> list[CallForRoll]:
    shown = showing.shown(world, calls)
    rolled = [row.seen for each in shown for row in each.rows if row.seen]
    by_id = {event.id: event for event in events.answered(world.member, rolled)}

    def roll(row: showing.Row) -> RollInCall:
        is_due = not (row.seen or row.call.closed) and world.controls(row.character)
        prospect = row.prospect if is_due else showing.Prospect()
        return RollInCall.of(
            prospect,
            character=row.character.pk,
            name=row.character.name,
            event=by_id[row.seen.event.pk] if row.seen else None,
            refusal=prospect.refusal.message if prospect.refusal else None,
        )

    return [CallForRoll.of(each.call, title=each.title, rolls=list(map(roll, each.rows))) for each in shown]
