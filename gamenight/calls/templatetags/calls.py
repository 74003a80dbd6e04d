"""The tag that puts the open calls on pages of other apps. It uses the page's `world` if it has one."""

from django import template

from characters.engine.world import World
from gamenight.calls import showing

register = template.Library()


@register.simple_tag(takes_context=True)
def open_calls(context: template.Context) -> list[showing.Shown]:
    return showing.still_open(context.get("world") or World(context["member"]))
