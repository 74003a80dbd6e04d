"""Creating, reading, editing and handing over characters in the API."""

from typing import Any

from django.http import HttpRequest
from ninja import Query

from campaign.membership import access as campaign_access
from campaign.web.answers import Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router, taking
from campaign.web.schemas import Body, Id
from characters.engine import journal
from characters.engine.action import ActionBody
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access, finding
from characters.sheets.actions import arrival, ownership, sheets
from characters.sheets.api import answers

router = Router(tags=["Characters"])


class Roster(Page):
    archived: bool = False
    present: bool | None = None
    tag: str = ""
    q: str = ""


class Owner(Body):
    owner: Id | None = None


@router.get(
    "/campaigns/{id:campaign_id}/characters", response=Listing[answers.Character], url_name="characters"
)
def list_characters(request: HttpRequest, campaign_id: int, page: Query[Roster]) -> Json:
    world = World(campaign_access.member(request, campaign_id))
    known = world.characters.rows().exclude(Character.hidden_from(world.member))
    rows = known.filter(archived=page.archived).order_by("pk")
    if page.present is not None:
        rows = rows.filter(present=page.present)
    rows = finding.matching(world.member, rows, page.q, page.tag)
    return listing(rows, page, lambda shown: answers.characters(world, world.characters.keep(shown)))


@router.post(
    "/campaigns/{id:campaign_id}/characters", response={201: answers.Character}, url_name="characters"
)
@taking(sheets.new_body())
def create_character(request: HttpRequest, campaign_id: int, body: Any) -> answers.Character:
    member = campaign_access.member(request, campaign_id)
    event = journal.perform(member, arrival.create, body)
    return answers.character(member, sheets.made_by(event))


@router.post("/campaigns/{id:campaign_id}/veterans", response={201: answers.Arrival})
@taking(sheets.veteran_body())
def bring_veteran(request: HttpRequest, campaign_id: int, body: Any) -> answers.Acted:
    """Brings a whole character from paper, for the GM to approve once. Broken rules are `warnings` in the result."""
    member = campaign_access.member(request, campaign_id)
    return answers.acted(member, journal.perform(member, arrival.arrive, body))


@router.get("/characters/{id:character_id}", response=answers.Character, url_name="character")
def get_character(request: HttpRequest, character_id: int) -> answers.Character:
    world, character = access.character(request, character_id)
    return answers.characters(world, [character])[0]


@router.patch("/characters/{id:character_id}", response=answers.Character, url_name="character")
@taking(sheets.patch_body())
def edit_character(request: HttpRequest, character_id: int, body: Any) -> answers.Character:
    world, character = access.character(request, character_id)
    journal.perform(world.member, sheets.edit, body, actor=character)
    return answers.character(world.member, character_id)


@router.post("/characters/{id:character_id}/duplicate", response={201: answers.Character})
def duplicate_character(request: HttpRequest, character_id: int, body: ActionBody) -> answers.Character:
    world, character = access.character(request, character_id)
    event = journal.perform(world.member, arrival.duplicate, body, actor=character)
    return answers.character(world.member, sheets.made_by(event))


@router.post("/characters/{id:character_id}/hand-over", response=answers.Character)
def hand_over_character(request: HttpRequest, character_id: int, body: Owner) -> answers.Character:
    world, _ = access.character(request, character_id)
    ownership.hand_over(world.member, character_id, body.owner)
    return answers.character(world.member, character_id)
