"""Tags that put nights and recaps on pages of other apps."""

from collections.abc import Sequence
from datetime import timedelta

from django import template
from django.utils import timezone

from campaign.models import Campaign, Member
from characters.engine.history import VisibleEvent
from gamenight.nights import queries
from gamenight.nights.models import Night

# How long after a night's end its players are offered the file for their phones.
GOING_HOME = timedelta(hours=6)

register = template.Library()
register.simple_tag(queries.last_recap)
register.filter(Night.recap_for)


@register.simple_tag
def night_headings(member: Member, events: Sequence[VisibleEvent]) -> dict[int, dict[str, Night | None]]:
    """Returns the log's headings, by the id of the event below each. One without a night is between games."""
    if not (member.campaign.night and events):
        return {}
    nights = queries.covering(member, [seen.event.seq for seen in events])
    headings: dict[int, dict[str, Night | None]] = {}
    above = None
    for seen in events:
        night = nights[seen.event.seq]
        if night != above:
            headings[seen.event.pk] = {"night": night}
        above = night
    return headings


@register.filter
def is_going_home(campaign: Campaign) -> bool:
    return campaign.night_ended is not None and timezone.now() - campaign.night_ended < GOING_HOME
