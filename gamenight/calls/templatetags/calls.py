"""The tags that put the open calls on pages of other apps."""

from django import template
from django.template.loader import render_to_string

from campaign.caching import until_next_change
from characters.engine.world import World
from gamenight.calls import showing

register = template.Library()
register.simple_tag(showing.still_open, name="open_calls")


@register.simple_tag
def call_prompts(world: World) -> str:
    """Draws what the open calls ask of this member, which every page of the campaign shows."""
    if not world.campaign.calling:
        return ""

    def draw() -> str:
        context = {"member": world.member, "tables": showing.still_open(world)}
        return render_to_string("gamenight/calls/_prompts.html", context)

    return until_next_change(world.member, "prompts", draw)
