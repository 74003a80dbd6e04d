"""Ready-made characters, and who is new, in the API."""

from django.http import HttpRequest
from ninja import Query
from pydantic import AliasPath, Field

from campaign.membership import access as campaign_access
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from characters.engine import journal
from characters.engine.action import ActionBody
from characters.engine.world import World
from characters.newcomers import ready_made, welcome
from characters.sheets import access
from characters.sheets.actions import arrival, sheets
from characters.sheets.api import answers

router = Router(tags=["Characters"])


class ReadyMade(Answer):
    key: str
    system: str
    name: str
    description: str
    """A line on how it plays."""


class Offered(ReadyMade):
    left_out: list[str]
    """The names of its secret spells, unless `secrets` sends them with it."""


class Newcomer(Answer):
    character: int = Field(validation_alias=AliasPath("character", "pk"))
    name: str = Field(validation_alias=AliasPath("character", "name"))
    unusual: list[str]
    """A sentence for each number that is far from what is typical."""


@router.get("/campaigns/{id:campaign_id}/ready-made", response=Listing[ReadyMade])
def list_ready_made(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    world = World(campaign_access.member(request, campaign_id))
    return listing(ready_made.offers(world), page)


@router.post("/campaigns/{id:campaign_id}/ready-made/{key}", response={201: answers.Character})
def pick_ready_made(
    request: HttpRequest, campaign_id: int, key: str, body: ready_made.Pick
) -> answers.Character:
    """Makes the caller a character who can play at once."""
    member = campaign_access.member(request, campaign_id)
    event = journal.perform(member, ready_made.pick, body, key=key)
    return answers.character(member, sheets.made_by(event))


@router.post("/characters/{id:character_id}/ask-again", response=answers.Character)
def ask_again(request: HttpRequest, character_id: int) -> answers.Character:
    """Sends a character who was rejected or withdrawn back to the GM, as they are by now."""
    world, character = access.own_character(request, character_id)
    journal.perform(world.member, arrival.ask_again, ActionBody(), actor=character)
    return answers.character(world.member, character_id)


@router.post("/characters/{id:character_id}/offer", response=Offered)
def offer_npc(request: HttpRequest, character_id: int, body: ready_made.Offering) -> Offered:
    """Offers copies of an NPC as a ready-made character."""
    world, npc = access.character(request, character_id)
    left_out = ready_made.offer_npc(world.member, character_id, body.description, secrets=body.secrets)
    offer = ready_made.offer_of(world, npc, body.description)
    return Offered.of(offer, left_out=[entry.name for entry in left_out])


@router.delete("/characters/{id:character_id}/offer", response={204: None})
def stop_offering_npc(request: HttpRequest, character_id: int) -> None:
    world, _ = access.character(request, character_id)
    ready_made.offer_npc(world.member, character_id, "")


@router.get("/campaigns/{id:campaign_id}/newcomers", response=Listing[Newcomer])
def list_newcomers(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    """Lists the players' characters that no GM has marked as seen."""
    return listing(welcome.unseen(World(campaign_access.member(request, campaign_id))), page)


@router.post("/characters/{id:character_id}/seen", response=answers.Character)
def mark_seen(request: HttpRequest, character_id: int) -> answers.Character:
    world, _ = access.character(request, character_id)
    welcome.mark_seen(world.member, character_id)
    return answers.character(world.member, character_id)
