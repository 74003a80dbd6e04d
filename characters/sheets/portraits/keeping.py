"""Changing and reading a portrait."""

from contextlib import suppress

from django.db.models import QuerySet
from django.http import HttpResponse

from campaign import log
from campaign.errors import or_404
from campaign.models import Event, Member
from characters.engine import journal, permissions
from characters.engine.action import ActionBody, NothingChanged, Outcome, action
from characters.engine.play import Play
from characters.models import Character, Portrait
from characters.sheets.portraits import pictures
from characters.sheets.portraits.store import PORTRAITS, Picture

KIND = "portrait"
# An event that can be undone holds its pictures, so only this many of a character's can be.
UNDOABLE = 5


@action(KIND, "Portrait", group="other", blocks_undo=False)
def _change(play: Play, body: ActionBody, jpeg: bytes | None) -> Outcome:
    character = play.actor
    play.put(PORTRAITS, character.key, Picture.of(jpeg or b""))
    if not any(play.changes()):
        raise NothingChanged
    too_old = list(_undoable_changes(character).values_list("pk", flat=True)[UNDOABLE - 1 :])
    Event.objects.filter(pk__in=too_old).update(snapshots=None)
    deed = f"gives {character.name} a new portrait" if jpeg else f"removes {character.name}’s portrait"
    return Outcome(
        f"{play.member.user.name} {deed}.", private=character.visibility != Character.Visibility.OPEN
    )


def change(member: Member, character: Character, jpeg: bytes | None) -> Event | None:
    """Gives a character this portrait, or with None takes theirs away. Returns the event, if anything changed."""
    with suppress(NothingChanged):
        return journal.perform(member, _change, actor=character, jpeg=jpeg)
    return None


def last_change(member: Member, character: Character) -> Event | None:
    """Returns the event whose undo would bring back the character's earlier picture, if this member may undo it."""
    event = _undoable_changes(character).first()
    had_one = event and event.snapshots and event.snapshots[0]["before"]["jpeg"]
    return event if event and had_one and permissions.may_undo(member, event) else None


def _undoable_changes(character: Character) -> QuerySet[Event]:
    """Returns the changes of portrait that still have their pictures, latest first."""
    events = Event.objects.filter(campaign_id=character.campaign_id).order_by("-seq")
    recent = events.values("pk")[: log.UNDOABLE + log.PRUNE_EVERY]
    return events.filter(pk__in=recent, kind=KIND, subject=character.key, snapshots__isnull=False)


def download(character: Character) -> HttpResponse:
    jpeg = or_404(Portrait.of([character]).get(character.key), "portrait")
    return HttpResponse(jpeg, content_type=pictures.MEDIA_TYPE)
