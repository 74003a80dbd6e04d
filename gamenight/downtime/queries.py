"""Finding downtimes, and what a member may read of one."""

from dataclasses import replace

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.membership import access
from characters.engine.world import SECRET_SPELL, World
from characters.models import Character
from gamenight.downtime.models import Downtime
from gamenight.downtime.store import DOWNTIMES, Account, DowntimeState, TakenStep


def downtimes(world: World) -> QuerySet[Downtime]:
    """Returns the campaign's downtimes, oldest first. Their accounts are read through `account`."""
    return DOWNTIMES.rows(world.campaign.pk).defer("accounts").order_by("pk")


def find(request: HttpRequest, downtime_id: int) -> tuple[World, Downtime]:
    world = World(access.member_with(request, Downtime, downtime_id, "downtime"))
    return world, downtimes(world).get(pk=downtime_id)


def latest(world: World, character: Character | None = None) -> Downtime | None:
    """Returns the open downtime or else the last that was resolved, counting only those with this character."""
    rows = downtimes(world).exclude(status=Downtime.Status.CANCELLED).reverse()
    if character is None:
        return rows.first()
    return next((each for each in rows if character.key in each.characters), None)


def open_for(world: World, character: Character) -> DowntimeState | None:
    """Returns the open downtime, if the character is in it."""
    downtime = world.state(DOWNTIMES, world.campaign.downtime) if world.campaign.downtime else None
    return downtime if downtime and character.key in downtime.characters else None


def in_play(world: World, downtime: DowntimeState) -> list[Character]:
    """Returns those in a downtime who haven't been archived since it opened."""
    return [each for each in world.characters.among(downtime.characters).values() if not each.archived]


def account(world: World, downtime: DowntimeState, character: Character) -> Account | None:
    """Returns the account of a character whom the member controls, without the words about any secret spell."""
    found = next((each for each in downtime.accounts if each.character == character.key), None)
    if found is None:
        return None
    world.spells(key for taken in found.steps for key in taken.spells)  # Loads them all at once.
    return replace(
        found,
        steps=tuple(
            each if all(map(world.sees_spell, each.spells)) else _veiled(each) for each in found.steps
        ),
    )


def _veiled(taken: TakenStep) -> TakenStep:
    summary = f"This concerns {SECRET_SPELL}."
    tries = tuple(replace(each, summary=summary, working=()) for each in taken.tries)
    return replace(taken, tries=tries, passed_over=taken.passed_over and summary)
