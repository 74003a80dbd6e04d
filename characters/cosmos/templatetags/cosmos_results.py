"""A cast's explosions that still wait, for the template of its result."""

from typing import Any

from django import template

from campaign.models import Member
from characters.cosmos import context, reading
from characters.engine.history import VisibleEvent
from characters.engine.world import World

register = template.Library()


@register.simple_tag
def unsettled(seen: VisibleEvent) -> list[dict[str, Any]]:
    """Returns this cast's explosions that wait for the GM, or all of them if the event has no list of ids."""
    if not isinstance(seen.member, Member):
        return []
    if "blasts" not in seen.result:
        return [context.blast(each) for each in seen.result["explosions"]]
    waiting = reading.blasts(World(seen.member))
    return [context.blast(vars(blast)) for _, blast in waiting if blast.id in seen.result["blasts"]]
