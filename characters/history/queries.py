"""Finding the events that a viewer may see."""

from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Event, Member
from campaign.text import search_words
from characters.engine import secrecy
from characters.engine.world import World
from characters.history.visible import VisibleEvent
from characters.models import Character

WORKING = ("steps", "changes", "result")


def events(
    member: Member,
    *,
    character: Character | None = None,
    kind: str = "",
    search: str = "",
    before: int | None = None,
) -> QuerySet[Event]:
    """Latest first. Paging by `before` costs the same however long the log is."""
    found = secrecy.visible_events(member).defer("snapshots", "asked", "search")
    order, filed = "seq", Q()
    if character:
        order, filed = (
            "mentions__seq",
            Q(mentions__campaign_id=member.campaign_id, mentions__subject=character.key),
        )
        if character.visibility != Character.Visibility.OPEN and not member.is_gm:
            filed &= Q(subject=character.key)
    if before is not None:
        filed &= Q(**{f"{order}__lt": before})
    if kind:
        filed &= Q(kind=kind)
    for word in search_words(search):
        filed &= Q(search__contains=word)
    return found.filter(filed).order_by(f"-{order}")


def latest(member: Member, count: int, **filters: Any) -> list[VisibleEvent]:
    """For lists, which show no working."""
    return [VisibleEvent(member, event) for event in events(member, **filters).defer(*WORKING)[:count]]


def lately(member: Member, count: int, character: Character | None = None) -> list[VisibleEvent]:
    """Returns the end of the log, as shown beside a sheet or the party."""
    return latest(member, count, character=character)


def since(member: Member, after: int, count: int) -> list[VisibleEvent]:
    """Returns the latest events after this seq that have not been undone."""
    found = events(member).filter(seq__gt=after, seq__lte=member.campaign.seq)
    found = found.exclude(status=Event.Status.UNDONE).defer(*WORKING)
    return [VisibleEvent(member, event) for event in found[:count]]


def waiting(world: World) -> list[VisibleEvent]:
    """Returns the events that wait for an answer, oldest first."""
    found = secrecy.visible_events(world.member).filter(status=Event.Status.WAITING)
    # Sorted here, because ORDER BY makes SQLite walk the whole log by its seq.
    return [VisibleEvent(world.member, event, world) for event in sorted(found, key=lambda event: event.seq)]
