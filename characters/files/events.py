"""A file's log: checked event by event, and kept as rows that are ready for the database."""

import re
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from django.db import connection
from django.db.models import Model
from django.template.loader import render_to_string

from campaign import log
from campaign.models import Campaign, Event, Member, Mention
from campaign.models.events import FORMAT
from campaign.text import searchable
from characters.engine.journal import PAUSE
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import find_action
from characters.files.formats import EventPart
from characters.files.games import Known, files_of
from characters.files.reading import Damaged, at, crashing, typed
from characters.history import VisibleEvent
from rulebook import limits

CARD = re.compile(r"(?:[2-9AJQK]|10)[CDHS]")
MOST_WAITING = 1_000
BATCH = 2_000
_PLAIN = ("seq", "who", "system", "kind", "subject", "subject_name", "status", "audience", "summary")
_JSON = ("asked", "tape", "steps", "result", "changes", "forced", "pause")


class Row(NamedTuple):
    """An event as it waits to be inserted. A long log is held whole, so keys are joined with spaces."""

    seq: int
    summary: str
    values: tuple[Any, ...]
    """Those of the `_PLAIN` columns, the `_JSON` ones and `at`."""
    insider: bool
    touched: str
    named: str


@dataclass
class Log:
    rows: list[Row] = field(default_factory=list)
    latest: deque[tuple[int, EventPart]] = field(default_factory=lambda: deque(maxlen=log.UNDOABLE))
    """Those that may still be undone, with their places in the file."""
    waiting: dict[int, int] = field(default_factory=dict)
    """The place of each event that waits, by its seq."""


def read(items: Iterable[Any], last_seq: int, known: Known) -> Log:
    found, seq = Log(), 0
    shown: set[Hashable] = set()
    for place, item in enumerate(items):
        with at("events", place):
            event = EventPart.model_validate(item)
            if not seq < event.seq <= last_seq:
                raise Damaged("Events are in order of seq, up to the campaign’s own.", "seq")
            _check(event, known)
            seq = event.seq
            if event.status == "waiting":
                found.waiting[seq] = place
            if len(found.waiting) > MOST_WAITING:
                raise Damaged(f"At most {MOST_WAITING:,} events can wait for an answer.")
            shape = (event.system, event.kind, bool(event.subject), event.status, _shape(event.result))
            if shape not in shown or event.pause:
                shown.add(shape)
                _try_rendering(event, known)
        found.latest.append((place, event))
        found.rows.append(_row(event))
    return found


def _row(event: EventPart) -> Row:
    plain = [getattr(event, name) for name in _PLAIN]
    encoded = [_encoded(getattr(event, name)) for name in _JSON]
    values = (*plain, *encoded, connection.ops.adapt_datetimefield_value(event.at))
    touched, named = " ".join(event.touched), " ".join(event.named)
    return Row(event.seq, event.summary, values, event.insider, touched, named)


def write(member: Member, found: Log) -> None:
    """Inserts the log. The importer stands in for each insider until their character is handed over."""
    campaign = member.campaign
    snapshots = {event.seq: _encoded(event.snapshots) for _, event in found.latest}
    columns = (*_PLAIN, *_JSON, "at", "insider_id", "snapshots", "search", "format", "campaign_id")
    for start in range(0, len(found.rows), BATCH):
        rows = found.rows[start : start + BATCH]
        events, mentions = [], []
        for row in rows:
            insider = member.user_id if row.insider else None
            search = searchable(row.summary)
            events.append((*row.values, insider, snapshots.get(row.seq), search, FORMAT, campaign.pk))
        _insert(Event, columns, events)
        ids = dict(campaign.events.filter(seq__range=(rows[0].seq, rows[-1].seq)).values_list("seq", "pk"))
        for row in rows:
            mentions += [(ids[row.seq], campaign.pk, key, row.seq, True) for key in row.touched.split()]
            mentions += [(ids[row.seq], campaign.pk, key, row.seq, False) for key in row.named.split()]
        _insert(Mention, ("event_id", "campaign_id", "subject", "seq", "touched"), mentions)


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Inserts encoded rows. `bulk_create` would encode them again, holding the lock several times as long."""
    quoted = connection.ops.quote_name
    names, blanks = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({blanks})", rows)


def _encoded(value: Any) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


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
            action = find_action(event.system, event.kind, of_table=not event.subject)
        with at("asked"):
            action.body.model_validate(event.asked)


def _try_rendering(event: EventPart, known: Known) -> None:
    """Renders the event as a trial, since only a game's template knows what it reads from a result."""
    gm = Member(campaign=Campaign(pk=0, systems=known.games), role=Member.Role.GM, user_id=0)
    seen = VisibleEvent(gm, Event(pk=0, **{name: getattr(event, name) for name in (*_PLAIN, *_JSON, "at")}))
    with crashing("This event can’t be shown."):
        render_to_string("characters/_event.html", {"seen": seen, "member": gm, "campaign": gm.campaign})


def _can_come_up(sides: int, face: int | str) -> bool:
    if isinstance(face, str):
        return sides == 0 and bool(CARD.fullmatch(face))
    return 1 <= face <= sides


def _shape(value: Any) -> Hashable:
    """Returns a value that is equal for two results that a template treats alike."""
    if isinstance(value, dict):
        return frozenset((name, _shape(item)) for name, item in value.items())
    if isinstance(value, list):
        return "list", frozenset(map(_shape, value))
    if isinstance(value, str) and CARD.fullmatch(value):
        return "card"
    return "die" if type(value) is int and 1 <= value <= 6 else (type(value), bool(value))
