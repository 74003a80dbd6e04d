"""Writing to a campaign: its one lock, and its log.

Every change takes the lock and a new `seq`. One lock costs nothing in a group of six, rules out deadlocks,
and numbers changes in the order that they commit, which live updates and undo rely on.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaign.errors import NotFound, or_404
from campaign.models import Campaign, Event, Member, Mention, User
from campaign.snapshots import snapshot
from campaign.text import searchable

UNDOABLE = 1_000
PRUNE_EVERY = 100
LINK = "link-"


@contextmanager
def locked(member: Member) -> Iterator[Campaign]:
    """Holds the campaign's lock for one transaction, with `member` and its campaign read afresh."""
    with transaction.atomic():
        try:
            campaign = Campaign.objects.select_for_update(no_key=True).get(pk=member.campaign_id)
            # A query of its own: one that waited for the lock would give the role from before the wait.
            member.role = Member.objects.values_list("role", flat=True).get(pk=member.pk)
        except (Campaign.DoesNotExist, Member.DoesNotExist):
            raise NotFound("campaign") from None
        member.campaign = campaign
        yield member.campaign


@contextmanager
def frozen(member: Member) -> Iterator[Campaign]:
    """Opens a snapshot, with `member` and its campaign read afresh inside it."""
    with snapshot():
        fresh = or_404(Member.objects.select_related("campaign").filter(pk=member.pk).first(), "campaign")
        member.role, member.campaign = fresh.role, fresh.campaign
        yield member.campaign


def tick(campaign: Campaign) -> int:
    """Returns the campaign's next `seq`, and stores it, which makes open pages refresh."""
    campaign.seq += 1
    Campaign.objects.filter(pk=campaign.pk).update(seq=campaign.seq, serial=campaign.serial)
    if campaign.seq % PRUNE_EVERY == 0:
        _forget_old_snapshots(campaign)
    return campaign.seq


def tick_all(user: User) -> None:
    """Makes the open pages of this account's campaigns check who they are for, which cuts off the signed out."""
    for campaign_id in user.seats.values_list("campaign_id", flat=True):
        with transaction.atomic():
            if campaign := Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).first():
                tick(campaign)


def record(
    member: Member,
    kind: str,
    summary: str,
    *,
    touched: Iterable[str] = (),
    named: Iterable[str] = (),
    **fields: Any,
) -> Event:
    """Logs a change that no rule made, such as joining or editing the catalogue. Needs the lock."""
    event = begin(member, kind, summary=summary, **fields)
    append(member.campaign, event, touched=touched, named=named)
    return event


def begin(member: Member, kind: str, **fields: Any) -> Event:
    """Returns a new, unsaved event by this member."""
    return Event(campaign=member.campaign, user_id=member.user_id, who=member.user.name, kind=kind, **fields)


def append(
    campaign: Campaign, event: Event, *, touched: Iterable[str] = (), named: Iterable[str] = ()
) -> None:
    """Saves an event at the end of the log, filed under the keys that it `touched` or only `named`."""
    if event.pk:
        event.mentions.all().delete()
    event.seq = tick(campaign)
    event.search = searchable(event.summary)
    event.save()
    subjects = dict.fromkeys(named, False) | dict.fromkeys(touched, True)
    mentions = [
        Mention(event_id=event.pk, campaign_id=campaign.pk, subject=key, seq=event.seq, touched=was_touched)
        for key, was_touched in subjects.items()
    ]
    Mention.objects.bulk_create(mentions)


def strike(campaign: Campaign, event: Event, status: Event.Status) -> None:
    """Moves an undone or cancelled event to the end of the log, where it no longer blocks an undo."""
    event.status, event.pause, event.snapshots = status, None, None
    subjects = event.mentions.exclude(subject__startswith=LINK).values_list("subject", flat=True)
    append(campaign, event, named=list(subjects))


def link_to(seq: int) -> str:
    """Returns the key to file an event under, so that it is linked to the event with this seq.

    An undo is linked to what it undid, and a secret cast to the line that tells players of its harm.
    """
    return f"{LINK}{seq}"


def links(events: QuerySet[Event] | list[int]) -> dict[int, int]:
    """Returns, by the seq of each of these events or ids that is linked to another, that other's seq."""
    found = Mention.objects.filter(event__in=events, subject__startswith=LINK).values_list("seq", "subject")
    return {seq: int(subject.removeprefix(LINK)) for seq, subject in found}


def _forget_old_snapshots(campaign: Campaign) -> None:
    latest = campaign.events.order_by("-seq").values_list("seq", flat=True)
    if expired := list(latest[UNDOABLE : UNDOABLE + PRUNE_EVERY]):
        campaign.events.filter(seq__range=(min(expired), max(expired))).update(snapshots=None)
