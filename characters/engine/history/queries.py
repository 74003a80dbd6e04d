"""Finding the events that a viewer may see."""

from typing import Any

from django.db.models import Case, Q, QuerySet, When

from campaign.models import Event, Viewer
from campaign.text import search_words, searchable
from characters.engine import secrecy
from characters.engine.history import groups
from characters.engine.history.visible import VisibleEvent, seen_by
from characters.engine.veil import Veil, any_of, covered_names, marked
from characters.engine.world import World
from characters.models import Character

WORKING = ("steps", "changes", "result")


def events(
    member: Viewer,
    *,
    character: Character | None = None,
    kind: str = "",
    group: str = "",
    search: str = "",
    before: int | None = None,
    counted: bool = True,
) -> QuerySet[Event]:
    """Returns the matching events, latest first.

    Paging by `before` costs the same however long the log is, unless they are to be `counted` or searched.
    """
    seq, wanted = "seq", Q()
    if character:
        seq = "mentions__seq"
        wanted = Q(mentions__campaign_id=member.campaign_id, mentions__subject=character.key)
        if character.visibility != Character.Visibility.OPEN and not member.is_gm:
            wanted &= Q(subject=character.key)
    if before is not None:
        wanted &= Q(**{f"{seq}__lt": before})
    if kind:
        wanted &= Q(kind=kind)
    if group:
        wanted &= groups.matching(group)
    for word in search_words(search):
        wanted &= Q(search__contains=word)
    whole_log = character is None and (counted or bool(search))
    found = secrecy.visible_events(member, whole_log=whole_log).filter(wanted)
    if search:
        found = found.exclude(pk__in=_matched_by_hidden_names(member, found, search))
    return found.defer("snapshots", "asked", "search").order_by(f"-{seq}")


def _matched_by_hidden_names(member: Viewer, found: QuerySet[Event], search: str) -> list[int]:
    """Returns the ids of the events that match a search only by a name that the viewer doesn't read."""
    names = covered_names(member)
    if not names:
        return []
    naming = found.filter(summary__regex=any_of(names))
    veil = Veil(member, list(naming.only("seq", "system", "kind", "subject", "summary")))
    words = search_words(search)
    return [
        event.pk
        for event in veil.events
        if not all(word in searchable(veil.summary(event)) for word in words)
    ]


def latest(member: Viewer, count: int, world: World | None = None, **filters: Any) -> list[VisibleEvent]:
    """Returns the latest events for a list, without their working, but with what each turn changed."""
    turn_changes = Case(When(kind__in=groups.TURNS, then="changes"))
    found = events(member, counted=False, **filters).defer(*WORKING).annotate(turn_changes=turn_changes)
    return seen_by(member, marked(member, found)[:count], world)


def lately(
    member: Viewer, count: int, character: Character | None = None, world: World | None = None
) -> list[VisibleEvent]:
    """Returns the end of the log, as shown beside a sheet or the party."""
    return latest(member, count, world, character=character)


def since(member: Viewer, after: int, count: int) -> list[VisibleEvent]:
    """Returns the latest events after this seq that have not been undone."""
    found = events(member, counted=False).filter(seq__gt=after, seq__lte=member.campaign.seq)
    found = found.exclude(status=Event.Status.UNDONE).defer(*WORKING)
    return seen_by(member, marked(member, found)[:count])


def waiting(world: World, character: Character | None = None) -> list[VisibleEvent]:
    """Returns the events that wait for an answer, or those of one character, oldest first."""
    found = secrecy.waiting_events(world.member, character.key if character else None)
    return seen_by(world.member, found, world)
