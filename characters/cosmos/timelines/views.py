"""The page of time lines, and the same lines in the API."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe
from ninja import Query

from campaign.membership import access
from campaign.web import responses
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from characters.cosmos.reading import SYSTEM
from characters.cosmos.timelines import drawing
from characters.engine import timelines
from characters.engine.world import World
from rulebook import words
from rulebook.cosmos import units
from rulebook.cosmos.timelines import Place

router = Router(tags=["Cosmos"])


class Traveller(Answer):
    character: int
    days_ahead: int | float


class Timeline(Answer):
    id: int
    name: str
    parent: int | None
    """The line that it branches from. The prime line has none."""
    starts: int | float | None
    """When it branches off, in days ahead of the campaign's clock."""
    joins: int | None
    ends: int | float | None
    """When it runs into the line that it `joins`."""
    travellers: list[Traveller]
    """Those who are on it, apart from whoever is on the prime line in the present."""


@router.get("/campaigns/{id:campaign_id}/timelines", response=Listing[Timeline], url_name="timelines")
def list_timelines(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    world = World(access.playing(request, campaign_id, SYSTEM))
    state, now = timelines.known(world), world.campaign.rounds * units.SECONDS_IN_ROUND
    characters = world.characters.among(each.character for each in state.travellers)

    def days_ahead(time: int | None) -> int | float | None:
        return None if time is None else Place(seconds=time - now).days

    found = [
        Timeline.of(
            line,
            starts=days_ahead(line.starts),
            ends=days_ahead(line.ends),
            travellers=[
                Traveller(character=characters[each.character].pk, days_ahead=each.place.days)
                for each in state.travellers
                if each.place.line == line.id
            ],
        )
        for line in state.all_lines
    ]
    return listing(found, page)


@require_safe
def page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.playing(request, campaign_id, SYSTEM)
    world = World(member)
    state = timelines.known(world)
    rows = drawing.rows(world, state) if state.lines else []
    lines = [
        {
            "line": line,
            "tint": drawing.tint(line),
            "joins": state.line(line.joins) if line.joins else None,
            "names": words.listed(each.name for row in rows if row.line == line for each in row.people),
        }
        for line in state.lines
    ]
    context = {"title": "Time lines", "rows": rows, "lines": lines, "width": min(len(lines), 6) * 22}
    return responses.page(request, member, "characters/cosmos/timelines.html", context)


URLS = (path("campaigns/<id:campaign_id>/timelines", page, name="timelines"),)
