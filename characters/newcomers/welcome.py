"""Meeting new characters: those that a GM has yet to look at, with their unusual numbers, or has turned away."""

from dataclasses import dataclass

from campaign import log
from campaign.membership import access
from campaign.models import Member
from characters.approvals import arrivals, requests
from characters.engine.world import World
from characters.models import Character


@dataclass(frozen=True)
class Newcomer:
    character: Character
    unusual: list[str]


def unseen(world: World) -> list[Newcomer]:
    """Returns the new characters, oldest first. Those who wait for approval are in the queue instead."""
    access.require_gm(world.member, "see who is new")
    new = [each for each in world.approved() if each.unseen]
    return [Newcomer(each, arrivals.unusual(world, each)) for each in new]


def turned_away(world: World) -> list[Character]:
    """Returns the member's characters whose rejection they have yet to put away."""
    unread = requests.own(world.member).filter(kind=requests.ARRIVAL, unread=True, character__arriving=True)
    return list(world.characters.among(unread.values_list("character__key", flat=True)).values())


def mark_seen(member: Member, character_id: int) -> None:
    with log.locked(member) as campaign:
        access.require_gm(member, "put a new character away")
        newcomer = Character.objects.filter(campaign=campaign, pk=character_id, unseen=True)
        if newcomer.update(unseen=False, being_made=False):
            log.tick(campaign)
