"""Fetches the character, event or request that an address names, or raises NotFound."""

from django.http import HttpRequest

from campaign.errors import or_404
from campaign.membership import access
from campaign.models import Event, Member
from characters.approvals import requests
from characters.engine import secrecy
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.world import World
from characters.models import Character, Request


def character(request: HttpRequest, character_id: int) -> tuple[World, Character]:
    world = World(access.member_with(request, Character, character_id, "character"))
    return world, world.character(character_id)


def own_character(request: HttpRequest, character_id: int) -> tuple[World, Character]:
    world, found = character(request, character_id)
    world.require_control(found)
    return world, found


def event(request: HttpRequest, event_id: int) -> tuple[Member, Event]:
    member = access.member_with(request, Event, event_id, "event")
    return member, secrecy.visible_event(member, event_id)


def approval_request(request: HttpRequest, request_id: int) -> tuple[Member, RequestState]:
    member = access.member_with(request, Request, request_id, "request")
    found = dict(REQUESTS.read(requests.visible(member).filter(pk=request_id)))
    return member, or_404(found.get(request_id), "request")
