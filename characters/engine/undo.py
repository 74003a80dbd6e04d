"""Undo puts back the state saved before an action, so no action needs an inverse."""

from typing import Any

from campaign import log
from campaign.errors import Conflict, Forbidden
from campaign.membership import access
from campaign.models import Event, Member, Mention
from characters.engine import journal, secrecy
from characters.engine.action import Outcome
from characters.engine.play import Play
from characters.engine.systems import all_stores
from characters.engine.world import World
from rulebook.refusal import Refusal
from rulebook.table import PlayTable

LONGEST_CHAIN = 200


class Blocked(Conflict):
    """A later action is in the way."""


def undo(member: Member, event_id: int) -> Event:
    """Undoes an event, and returns the new event that logs the undo."""
    with log.locked(member):
        event = _undoable(member, event_id)
        if later := _later(event)[:1]:
            seen = secrecy.visible_events(member).filter(pk=later[0].pk).exists()
            which = f"“{later[0].summary.rstrip('.')}”" if seen else "Something that the GM did"
            raise Blocked("later-action", f"{which} came later and must be undone first.")
        return _revert(member, event)


def chain(member: Member, event_id: int) -> list[Event]:
    """Returns what "undo back to here" would undo: the event and all in its way, latest first."""
    access.require_gm(member, "undo several actions at once")
    found = [_undoable(member, event_id)]
    for event in found:  # The list grows as it is read.
        found += [later for later in _later(event) if later not in found]
        if len(found) > LONGEST_CHAIN:
            raise Refusal("too-far-back", f"That would undo more than {LONGEST_CHAIN} actions at once.")
    for event in found:
        if event.status == Event.Status.DONE and event.snapshots is None:
            raise Refusal("not-undoable", f"“{event.summary.rstrip('.')}” came later and can’t be undone.")
    return sorted(found, key=lambda event: -event.seq)


def undo_back_to(member: Member, event_id: int, expected: int | None = None) -> list[Event]:
    """Undoes an event's whole `chain`. `expected` is the seq of the latest event that the preview showed."""
    with log.locked(member) as campaign:
        events = chain(member, event_id)
        if expected is not None and events[0].seq != expected:
            raise Conflict("changed", "More has happened since that preview. Look at it again.")
        undos = []
        for event in events:
            if event.status == Event.Status.WAITING:
                log.strike(campaign, event, Event.Status.CANCELLED)
            else:
                undos.append(_revert(member, event))
        return undos


def _undoable(member: Member, event_id: int) -> Event:
    event = secrecy.visible_event(member, event_id)
    if not (secrecy.may_undo(member, event) and _still_plays(member, event)):
        raise Forbidden(
            "You can undo only your own action, and only if it rolled and drew nothing. Ask the GM."
        )
    if event.status != Event.Status.DONE:
        raise Conflict("not-done", f"This can’t be undone: it is {event.status}.")
    if event.snapshots is None:
        raise Refusal(
            "not-undoable", f"This can’t be undone. Only play can, in the latest {log.UNDOABLE:,} events."
        )
    return event


def _still_plays(member: Member, event: Event) -> bool:
    """Returns whether the member still controls the event's character, who may have been handed over."""
    world = World(member)
    return not event.subject or world.controls(world.characters[event.subject])


def _later(event: Event) -> list[Event]:
    """Returns the later events, still standing, that used or changed something that this one changed."""
    subjects = {event.subject, *(key for part in event.snapshots or () for key in part["subjects"])}
    mentions = Mention.objects.filter(
        campaign_id=event.campaign_id, subject__in=subjects, seq__gt=event.seq, touched=True
    )
    return list(
        Event.objects.filter(pk__in=mentions.values("event_id")).order_by("-seq")[: LONGEST_CHAIN + 1]
    )


def _revert(member: Member, event: Event) -> Event:
    play = Play(member, PlayTable(journal.CHANCE, serial=member.campaign.serial), event.subject)
    parts: list[dict[str, Any]] = event.snapshots or []
    for part in reversed(parts):
        store = all_stores()[part["kind"]]
        key = part["key"]
        state = store.restored(play.states(store, [key]).get(key), part["before"])
        play.put(store, key, None if state is None else store.rewind(state, play.table))
    log.strike(member.campaign, event, Event.Status.UNDONE)
    entry = log.begin(member, "undo", system=event.system, audience=event.audience)
    for_gm = event.audience == Event.Audience.GM and event.insider_id is None
    outcome = Outcome(f"{entry.who} undoes: {event.summary}", undoable=False, for_gm=for_gm)
    journal.commit(play, entry, outcome, blocks_undo=False)
    return entry
