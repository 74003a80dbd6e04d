"""Tags that put the running fight on pages of other apps."""

from typing import Any

from django import template

from characters.engine.world import World
from gamenight.fights import context as drawn

register = template.Library()


@register.simple_tag
def running_fight(world: World | None) -> dict[str, Any] | None:
    return drawn.banner(world) if world and world.campaign.fight else None


@register.simple_tag
def fight_board(world: World) -> dict[str, Any]:
    return drawn.board(world, world.campaign.fight)
