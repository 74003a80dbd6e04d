"""Undo puts back the state saved before an action, so no action needs an inverse.

Writing, such as a name or notes, is kept apart from play: it never blocks an undo, and only undoing its own
edit takes it back. `characters.engine.writing` tells the two apart.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from django.db.models import Q

from campaign import log
from campaign.errors import Conflict, Forbidden
from campaign.membership import access
from campaign.models import Event, Member, Mention
from characters.engine import fighting, harm, journal, permissions, secrecy, turn_undo, writing
from characters.engine.action import Outcome
from characters.engine.play import Play
from characters.engine.systems import all_stores
from characters.engine.veil import Veil
from characters.engine.world import World
from rulebook.refusal import Refusal
from rulebook.table import Table

LONGEST_CHAIN = 200


class Blocked(Conflict):
    """A later action is in the way."""


def undo(member: Member, event_id: int) -> Event:
    """Undoes an event, and returns the new event that logs the undo."""
    with log.locked(member):
        event = _undoable(member, event_id)
        for later in _later(World(member), event):
            if secrecy.visible_events(member).filter(pk=later.pk).exists():
                which = f"“{Veil(member, [later]).summary(later).rstrip('.')}”"
            elif later.status == Event.Status.WAITING or later.snapshots == []:
                continue  # It has changed nothing, so only a refusal would give it away.
            else:
                which = "Something that the GM did"
            is_final = later.status == Event.Status.DONE and later.snapshots is None
            verdict = "can’t be undone" if is_final else "must be undone first"
            raise Blocked("later-action", f"{which} came later and {verdict}.")
        return _revert(member, event, with_writing=True)


def chain(member: Member, event_id: int) -> list[Event]:
    """Returns what "undo back to here" would undo: the event and all in its way, latest first."""
    access.require_gm(member, "undo several actions at once")
    world, found = World(member), [_undoable(member, event_id)]
    for event in found:  # The list grows as it is read.
        found += list(islice(_later(world, event, besides=found), LONGEST_CHAIN))
        if len(found) > LONGEST_CHAIN:
            raise Refusal("too-far-back", f"That would undo more than {LONGEST_CHAIN} actions at once.")
    for event in found:
        if event.status == Event.Status.DONE and event.snapshots is None:
            raise Refusal("not-undoable", f"“{event.summary.rstrip('.')}” came later and can’t be undone.")
    return sorted(found, key=lambda event: -event.seq)


def effects(member: Member, events: Sequence[Event]) -> list[dict[str, str]]:
    """Returns what undoing a `chain` would change in all, as lines with `who` and `text`. It stores nothing."""
    play = _play(member, "")
    for event in events:
        _restore(play, event, with_writing=event is events[-1])
    lines = []
    for change in play.changes():
        about = play.characters.get(change.key) or play.spells([change.key]).get(change.key)
        who = about.name if about else ""
        described = change.store.preview(play, change.before, change.after)
        lines += [{"who": who, "text": line.text} for line in described]
    order = list(dict.fromkeys(line["who"] for line in lines))
    return sorted(lines, key=lambda line: order.index(line["who"]))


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
                undos.append(_revert(member, event, with_writing=event.pk == event_id))
        return undos


def _undoable(member: Member, event_id: int) -> Event:
    event = secrecy.visible_event(member, event_id)
    world = World(member)
    # The character may have been handed over since.
    still_plays = not event.subject or world.controls(world.characters[event.subject])
    if not (permissions.may_undo(member, event) and still_plays):
        raise Forbidden(
            "You can undo only your own action, and only if it rolled and drew nothing. Ask the GM."
        )
    if event.status != Event.Status.DONE:
        raise Conflict("not-done", f"This can’t be undone: it is {event.status}.")
    if event.snapshots is None:
        raise Refusal(
            "not-undoable", f"This can’t be undone. Only play can, in the latest {log.UNDOABLE:,} events."
        )
    if writing.is_all(event) and any(writing.edited_since(world, part) for part in event.snapshots):
        raise Conflict("later-action", "What this wrote has been edited since. Edit it again instead.")
    return event


def _later(world: World, event: Event, besides: Sequence[Event] = ()) -> Iterator[Event]:
    """Yields the later play, still standing, that depends on this event, latest first.

    That is what used or changed what the event changed, and what was done in a turn that it began.
    """
    if writing.is_all(event):
        return
    subjects = {event.subject, *(key for part in event.snapshots or () for key in part["subjects"])}
    mentions = Mention.objects.filter(
        campaign_id=event.campaign_id, subject__in=subjects, seq__gt=event.seq, touched=True
    )
    in_turn = [each.pk for each in turn_undo.done_in_turn(world, event)]
    found = Event.objects.filter(Q(pk__in=mentions.values("event_id")) | Q(pk__in=in_turn))
    for later in found.exclude(pk__in=[each.pk for each in besides]).order_by("-seq"):
        if not writing.is_all(later):
            yield later


def _play(member: Member, actor: str) -> Play:
    return Play(member, Table(journal.CHANCE, serial=member.campaign.serial), actor)


def _restore(play: Play, event: Event, *, with_writing: bool) -> None:
    """Puts back what an event changed. Its writing goes too only `with_writing`, and if not edited since."""
    for part in reversed(event.snapshots or ()):
        store, key = all_stores()[part["kind"]], part["key"]
        kept = writing.edited_since(play, part) if with_writing else store.writing
        state = store.undone(play.states(store, [key]).get(key), part, keeping=kept)
        if state is None and writing.has_new_text(play, part):
            raise Conflict(
                "later-action",
                f"What has since been written in this {store.kind} would be lost. Clear it first.",
            )
        play.put(store, key, None if state is None else store.rewind(state, play.table))


def _revert(member: Member, event: Event, *, with_writing: bool) -> Event:
    play = _play(member, event.subject)
    _restore(play, event, with_writing=with_writing)
    fighting.require_fighters_present(play)
    play.mentioned.update(event.mentions.values_list("subject", flat=True))  # It quotes the event.
    harm.take_back(member.campaign, event)
    log.strike(member.campaign, event, Event.Status.UNDONE)
    play.mentioned.add(log.link_to(event.seq))
    entry = log.begin(member, "undo", system=event.system, audience=event.audience)
    for_gm = event.audience == Event.Audience.GM and event.insider_id is None
    outcome = Outcome(f"{entry.who} undoes: {event.summary}", undoable=False, for_gm=for_gm)
    journal.commit(play, entry, outcome, blocks_undo=False)
    return entry
