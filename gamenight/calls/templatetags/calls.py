"""The tag that puts the open calls on pages of other apps. It uses the page's `world` if it has one."""

from django import template
from django.core.cache import cache
from django.db import transaction

from characters.engine.world import World
from gamenight.calls import showing

register = template.Library()


@register.simple_tag(takes_context=True)
def open_calls(context: template.Context) -> list[showing.Shown]:
    """Returns the open calls. Most pages have none, and that takes no query until the campaign changes."""
    member = context["member"]
    campaign = member.campaign
    key = f"no-calls:{campaign.pk}:{campaign.created.timestamp()}:{campaign.seq}:{member.pk}:{member.role}"
    if cache.get(key):
        return []
    found = showing.still_open(context.get("world") or World(member))
    if not found:
        # Only on commit, because a seq that is rolled back will be used again.
        transaction.on_commit(lambda: cache.set(key, True))
    return found
