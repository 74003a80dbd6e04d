"""Fights in the API."""

from typing import Any

from django.http import HttpRequest
from ninja import Query

from campaign.membership import access
from campaign.models import Member, new_key
from campaign.web.answers import Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router, taking
from campaign.web.schemas import Body
from characters.engine import history, journal
from characters.engine.action import Action
from characters.engine.world import World
from gamenight.fights import actions, answers, roster, schemas, showing, stages, turns
from gamenight.fights.answers import Attacked, Fight, Fought

router = Router(tags=["Fights"])
FIGHTS_PATH = "/campaigns/{id:campaign_id}/fights"
FIGHT_PATH = "/fights/{id:fight_id}"
FIGHTER_PATH = f"{FIGHT_PATH}/fighters/{{id:fighter_id}}"


def _fight(member: Member, key: str) -> Fight:
    return answers.fights(World(member), [key])[0]


def _fought(request: HttpRequest, fight_id: int, action: Action, body: Body, **about: Any) -> Fought:
    member, key = actions.find(request, fight_id)
    event = journal.perform(member, action, body, key=key, **about)
    return Fought(event=history.shown(member, [event])[0], fight=_fight(member, key))


@router.get(FIGHTS_PATH, response=Listing[Fight], url_name="fights")
def list_fights(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    world = World(access.member(request, campaign_id))
    fights = showing.visible(world.member).only("key")
    return listing(fights, page, lambda rows: answers.fights(world, [row.key for row in rows]))


@router.post(FIGHTS_PATH, response={201: Fight}, url_name="fights")
def prepare_fight(request: HttpRequest, campaign_id: int, body: schemas.NewFight) -> Fight:
    member, key = access.member(request, campaign_id), new_key()
    journal.perform(member, stages.prepare, body, key=key)
    return _fight(member, key)


@router.get(FIGHT_PATH, url_name="fight", response=Fight)
def get_fight(request: HttpRequest, fight_id: int) -> Fight:
    return _fight(*actions.find(request, fight_id))


@router.patch(FIGHT_PATH, url_name="fight", response=Fight)
def rename_fight(request: HttpRequest, fight_id: int, body: schemas.FightPatch) -> Fight:
    member, key = actions.find(request, fight_id)
    journal.perform(member, stages.rename, body, key=key)
    return _fight(member, key)


@router.delete(FIGHT_PATH, response={204: None}, url_name="fight")
def remove_fight(request: HttpRequest, fight_id: int) -> None:
    member, key = actions.find(request, fight_id)
    journal.perform(member, stages.delete, schemas.FightAction(), key=key)


@router.post(f"{FIGHT_PATH}/fighters", response=Fought)
def add_fighter(request: HttpRequest, fight_id: int, body: schemas.AddFighter) -> Fought:
    return _fought(request, fight_id, roster.add, body)


@router.patch(FIGHTER_PATH, url_name="fighter", response=Fought)
def change_fighter(
    request: HttpRequest, fight_id: int, fighter_id: int, body: schemas.FighterPatch
) -> Fought:
    return _fought(request, fight_id, roster.change, body, fighter_id=fighter_id)


@router.delete(FIGHTER_PATH, response={204: None}, url_name="fighter")
def remove_fighter(request: HttpRequest, fight_id: int, fighter_id: int) -> None:
    member, key = actions.find(request, fight_id)
    journal.perform(member, roster.remove, schemas.FightAction(), key=key, fighter_id=fighter_id)


@router.post(f"{FIGHT_PATH}/attack", response=Attacked)
def attack(request: HttpRequest, fight_id: int, body: schemas.Attack) -> Attacked:
    """The current fighter uses a saved roll, which ends their turn unless `end_turn` is false."""
    member, key = actions.find(request, fight_id)
    roll, *ending = history.shown(member, actions.attack(member, key, body))
    return Attacked(event=roll, next=ending[0] if ending else None, fight=_fight(member, key))


def _add_route(name: str, action: Action) -> None:
    @taking(action.body)
    def act(request: HttpRequest, fight_id: int, body: Any) -> Fought:
        return _fought(request, fight_id, action, body)

    path, kind = f"{FIGHT_PATH}/{name}", action.name
    router.post(path, operation_id=kind, url_name=kind, summary=action.title, response=Fought)(act)


_add_route("start", stages.start)
_add_route("next", turns.next_turn)
_add_route("reveal", roster.reveal)
_add_route("end", stages.end)
_add_route("reset", stages.reset)
