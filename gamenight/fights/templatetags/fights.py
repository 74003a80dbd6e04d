"""Tags that put the running fight on pages of other apps."""

from typing import Any

from django import template

from campaign.caching import until_next_change
from characters.engine.world import World
from gamenight.fights import context as drawn

register = template.Library()


@register.simple_tag
def running_fight(world: World | None) -> dict[str, Any] | None:
    if not (world and world.campaign.fight):
        return None
    return until_next_change(world.member, "turn", lambda: drawn.banner(world))


@register.simple_tag
def fight_board(world: World) -> dict[str, Any]:
    return drawn.board(world, world.campaign.fight)
