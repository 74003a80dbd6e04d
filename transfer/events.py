"""A file's log: checked event by event, and kept in a temporary file as rows that are ready for the database."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from django.db import connection
from django.template.loader import render_to_string
from pydantic_core import to_json

from campaign import log
from campaign.models import Campaign, Event, Member, Mention
from campaign.models.events import FORMAT
from campaign.spool import Spool
from campaign.text import searchable
from characters.engine import harm, secrecy
from characters.engine.history import VisibleEvent
from characters.engine.journal import PAUSE
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import find_action
from rulebook import limits
from spells import staging
from transfer.formats import EventPart
from transfer.games import files_of
from transfer.part import Known
from transfer.reading import Damaged, at, crashing, typed

CARD = re.compile(r"(?:[2-9AJQK]|10)[CDHS]")
MOST_WAITING = 1_000
BATCH = 2_000
_PLAIN = ("seq", "who", "system", "kind", "subject", "subject_name", "status", "audience", "summary")
_JSON = ("asked", "tape", "steps", "result", "changes", "forced", "pause")


class Row(NamedTuple):
    """An event as it waits to be inserted, with all the work done that needs no lock."""

    seq: int
    values: tuple[Any, ...]
    """Those of the `_PLAIN` columns, the `_JSON` ones, `at` and `search`."""
    insider: bool
    snapshots: str | None
    touched: list[str]
    named: list[str]


@dataclass
class Log:
    rows: Spool[Row] = field(default_factory=Spool)
    latest: Spool[tuple[int, EventPart]] = field(default_factory=Spool)
    """The events from the first that has snapshots on, with their places in the file."""
    waiting: dict[int, int] = field(default_factory=dict)
    """The place of each event that waits, by its seq."""


def read(items: Iterable[Any], last_seq: int, known: Known, *, any_size: bool = False) -> Log:
    found, seq = Log(), 0
    shown: set[Hashable] = set()
    follows_harm = False
    for place, item in enumerate(items):
        with at("events", place):
            event = EventPart.model_validate(item)
            if not seq < event.seq <= last_seq:
                raise Damaged("Events are in order of seq, up to the campaign’s own.", "seq")
            _check(event, known)
            seq = event.seq
            if event.status == "waiting":
                found.waiting[seq] = place
            if len(found.waiting) > MOST_WAITING and not any_size:
                raise Damaged(f"At most {MOST_WAITING:,} events can wait for an answer.")
            shape = (event.system, event.kind, bool(event.subject), event.status, _shape(event.result))
            if shape not in shown or event.pause:
                shown.add(shape)
                _try_rendering(event, known)
        if found.latest or event.snapshots is not None:
            found.latest.append((place, event))
        # In a file, an undo comes just after what it undid, and a secret cast just after the telling of its harm.
        is_linked = event.kind == secrecy.UNDO or follows_harm
        follows_harm = event.kind == harm.KIND and event.status == "done"
        found.rows.append(_row(event, [log.link_to(event.seq - 1)] if is_linked else []))
    return found


def _row(event: EventPart, links: list[str]) -> Row:
    plain = [getattr(event, name) for name in _PLAIN]
    encoded = [_encoded(getattr(event, name)) for name in _JSON]
    values = (*plain, *encoded, connection.ops.adapt_datetimefield_value(event.at), searchable(event.summary))
    return Row(
        event.seq, values, event.insider, _encoded(event.snapshots), event.touched, event.named + links
    )


def write(member: Member, found: Log) -> None:
    """Inserts the log. The importer stands in for each insider until their character is handed over."""
    rows = iter(found.rows)
    undoable = found.rows[-log.UNDOABLE].seq if len(found.rows) > log.UNDOABLE else 0
    for _ in range(0, len(found.rows), BATCH):
        _write_batch(member, islice(rows, BATCH), undoable)


def _write_batch(member: Member, rows: Iterable[Row], undoable: int) -> None:
    """Inserts some events and their mentions. They keep their snapshots from the seq `undoable` on."""
    campaign_id, user_id = member.campaign_id, member.user_id
    filed: list[tuple[int, str, bool]] = []

    def events() -> Iterator[tuple[Any, ...]]:
        for row in rows:
            filed.extend((row.seq, key, True) for key in row.touched)
            filed.extend((row.seq, key, False) for key in row.named)
            snapshots = row.snapshots if row.seq >= undoable else None
            yield (*row.values, user_id if row.insider else None, snapshots, FORMAT, campaign_id)

    columns = (*_PLAIN, *_JSON, "at", "search", "insider_id", "snapshots", "format", "campaign_id")
    staging.insert(Event, columns, events())
    if filed:
        ids = dict(member.campaign.events.filter(seq__gte=filed[0][0]).values_list("seq", "pk"))
        mentions = [(ids[seq], campaign_id, key, seq, touched) for seq, key, touched in filed]
        staging.insert(Mention, ("event_id", "campaign_id", "subject", "seq", "touched"), mentions)


def _encoded(value: Any) -> str | None:
    return None if value is None else to_json(value).decode()


def _check(event: EventPart, known: Known) -> None:
    if event.subject:
        known.require(PEOPLE.kind, event.subject, "subject")
    if len({*event.touched, *event.named}) < len(event.touched) + len(event.named):
        raise Damaged("An event is filed under each key once.", "touched")
    for place, roll in enumerate(event.tape):
        if not all(_can_come_up(roll["sides"], face) for face in roll["values"]):
            raise Damaged("No such die or card can come up.", "tape", place, "values")
    if any(place >= len(event.tape) for step in event.steps for place in step["rolls"]):
        raise Damaged("A step names a roll that isn’t on the tape.", "steps")
    if event.snapshots is not None and event.status != "done":
        raise Damaged("Only an event that is done has snapshots.", "snapshots")
    if any(key.startswith(log.LINK) for key in (*event.touched, *event.named)):
        raise Damaged(f"No key starts with “{log.LINK}”.", "named")
    if event.touched and event.status in ("undone", "cancelled"):
        raise Damaged(f"An event that is {event.status} touches nothing.", "touched")
    if (event.pause is not None) != (event.status == "waiting"):
        raise Damaged("An event has a pause while it waits, and only then.", "pause")
    if event.pause is not None:
        _check_waiting(event)
    shape = files_of(event.system).results.get(event.kind) if event.system else None
    if shape and event.result.keys() & shape.model_fields.keys():
        with at("result"):
            shape.model_validate(event.result)


def _check_waiting(event: EventPart) -> None:
    with at("pause"):
        call = typed(PAUSE, event.pause).call
        if call and not (0 < call.count <= limits.AMOUNT and 0 <= call.sides <= limits.SIDES):
            raise Damaged("No such roll can be called for.", "call")
    if event.system:
        with at("kind"):
            action = find_action(event.system, event.kind, of_campaign=not event.subject)
        with at("asked"):
            action.body.model_validate(event.asked)


def _try_rendering(event: EventPart, known: Known) -> None:
    """Renders the event as a trial, since only a game's template knows what it reads from a result."""
    gm = Member(campaign=Campaign(pk=0, systems=known.games), role=Member.Role.GM, user_id=0)
    seen = VisibleEvent(gm, Event(pk=0, **{name: getattr(event, name) for name in (*_PLAIN, *_JSON, "at")}))
    with crashing("This event can’t be shown."):
        render_to_string(
            "characters/sheets/_event.html", {"seen": seen, "member": gm, "campaign": gm.campaign}
        )


def _can_come_up(sides: int, face: int | str) -> bool:
    if isinstance(face, str):
        return sides == 0 and bool(CARD.fullmatch(face))
    return 1 <= face <= sides


def _shape(value: Any) -> Hashable:
    """Returns a result's shape. A template treats results of the same shape alike, so only one is tried."""
    if isinstance(value, dict):
        return frozenset((name, _shape(item)) for name, item in value.items())
    if isinstance(value, list):
        return "list", frozenset(map(_shape, value))
    if isinstance(value, str) and CARD.fullmatch(value):
        return "card"
    return "die" if type(value) is int and 1 <= value <= 6 else (type(value), bool(value))
