"""What leads from a sheet or a school to a character's downtime."""

from collections.abc import Sequence
from typing import Any

from django import template

from characters.engine.history import VisibleEvent
from characters.engine.world import World
from characters.models import Character
from gamenight.downtime import actions, queries
from gamenight.downtime.resolving import days_in_words
from gamenight.downtime.store import LINE_UPS, Try

register = template.Library()


@register.inclusion_tag("gamenight/downtime/_line.html")
def downtime_line(world: World, character: Character, events: Sequence[VisibleEvent]) -> dict[str, Any]:
    """Renders the open downtime, or the last one until something else happens to the character."""
    if not world.may_act(character):
        return {}
    if downtime := queries.open_for(world, character):
        steps = world.state(LINE_UPS, character.key).steps
        return {"character": character, "days": downtime.days, "steps": len(steps)}
    last = events[0].event if events else None
    is_over = last is not None and last.kind == actions.resolve.name and last.status == "done"
    return {
        "character": character,
        "is_over": is_over and queries.latest(world, character) == queries.latest(world),
    }


@register.filter
def in_downtime(character: Character, world: World) -> bool:
    return queries.open_for(world, character) is not None


@register.simple_tag
def is_lined_up(world: World, character: Character, action: str, spell_id: int | str = "") -> bool:
    """Whether the character has a step for this Cosmos action, and for this spell if it takes one."""
    return any(
        step.declared.name == action and (not step.spell or world.spell_id(step.spell) == spell_id)
        for step in world.state(LINE_UPS, character.key).steps
    )


@register.filter
def days_of(attempt: Try) -> str:
    return days_in_words(attempt.start, attempt.start + attempt.days)
