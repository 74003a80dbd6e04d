"""Writing a campaign's file, a row to a line, without holding the log in memory or the lock for long."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from heapq import merge
from itertools import islice
from typing import Any

from django.db.models import Q, QuerySet

from campaign import log
from campaign.membership import access
from campaign.models import Campaign, Event, Member, Mention
from characters.engine.shared_stores import PEOPLE, REQUESTS
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.files.formats import CAMPAIGN_FORMAT, CampaignPart, EventPart
from characters.files.games import files_of
from characters.files.reading import Json
from characters.models import Request
from spells.kinds import kind_of
from spells.models import Revision, Spell

BATCH = 500
_DERIVED = ("insider", "touched", "named")
_COLUMNS = [name for name in EventPart.model_fields if name not in _DERIVED]
_DEFAULTS = {
    name: field.get_default(call_default_factory=True)
    for name, field in EventPart.model_fields.items()
    if not field.is_required()
}


def campaign_file(member: Member) -> Iterator[bytes]:
    """Returns the file in chunks. Whatever can still change is read now, and older events as they are sent."""
    with log.locked(member) as campaign:
        access.require_gm(member, "export the campaign")
        parts = {
            "campaign": {name: getattr(campaign, name) for name in CampaignPart.model_fields},
            "games": {name: tables for name in all_systems() if (tables := files_of(name).dump(campaign))},
        }
        lists: dict[str, Iterable[Json]] = {
            "spells": _spells(campaign),
            "characters": _characters(World(member)),
            "requests": _requests(campaign),
            "events": _log(campaign),
        }
    return _written({"spellwright": "campaign", "format": CAMPAIGN_FORMAT, **parts}, lists)


def _written(parts: Json, lists: dict[str, Iterable[Json]]) -> Iterator[bytes]:
    yield ("{" + ",\n".join(f'"{name}":{_line(part)}' for name, part in parts.items())).encode()
    for name, rows in lists.items():
        yield f',\n"{name}":['.encode()
        lines, comma = map(_line, rows), ""
        while batch := ",\n".join(islice(lines, BATCH)):
            yield f"{comma}\n{batch}".encode()
            comma = ","
        yield b"\n]"
    yield b"}\n"


def _line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=lambda at: at.isoformat())


def _spells(campaign: Campaign) -> list[Json]:
    """Returns the campaign's spells, leaving out each draft that its player has shown to nobody."""
    spells = Spell.objects.filter(campaign=campaign)
    in_play = Mention.objects.filter(campaign=campaign, touched=True)
    private = spells.filter(current=None, submitted=False).values_list("key", flat=True)
    spells = spells.exclude(key__in=[key for key in private if not in_play.filter(subject=key).exists()])
    revisions = defaultdict(list)
    for system in all_systems():
        kind = kind_of(system)
        rows = iter(Revision.objects.filter(spell__in=spells.filter(system=system)).order_by("number"))
        while batch := list(islice(rows, BATCH)):
            details = kind.load([row.pk for row in batch])
            for row in batch:
                text = kind.text.read({"name": row.name, "description": row.description, **details[row.pk]})
                revisions[row.spell_id].append({"key": row.key, "text": text.model_dump(mode="json")})
    return [
        {
            "key": spell.key,
            "system": spell.system,
            "origin": spell.origin,
            "written_by": spell.author.name if spell.author else spell.written_by,
            "current": spell.current.key if spell.current else None,
            **{name: getattr(spell, name) for name in ("approved_at", "submitted", "secret", "archived")},
            "revisions": revisions[spell.pk],
        }
        for spell in spells.select_related("author", "current").order_by("pk")
    ]


def _characters(world: World) -> list[Json]:
    people = world.states(PEOPLE, world.characters)
    stores = {name: system.store for name, system in all_systems().items()}
    sheets = {name: world.sheets(store) for name, store in stores.items()}
    return [
        {
            "key": key,
            **asdict(people[key]),
            "numbers": dict(people[key].numbers),
            "played_by": vars(character)["player"] or character.played_by,
            "version": character.version,
            "sheets": {
                name: store.json.dump_python(sheets[name][key], mode="json")
                for name, store in stores.items()
                if key in sheets[name]
            },
        }
        for key, character in world.characters.items()
    ]


def _requests(campaign: Campaign) -> list[Json]:
    rows = Request.objects.filter(campaign=campaign).order_by("pk")
    return [asdict(asked) for _, asked in REQUESTS.read(rows)]


def _log(campaign: Campaign) -> Iterator[Json]:
    """Returns the events in order. Those that an answer or an undo could move are read at once."""
    latest = list(campaign.events.order_by("-seq").values_list("seq", flat=True)[: 2 * log.UNDOABLE])
    edge = min(latest, default=0)
    undoable = min(latest[: log.UNDOABLE], default=0)
    movable = _events(campaign.events.filter(Q(seq__gte=edge) | Q(status=Event.Status.WAITING)), undoable)
    return merge(_settled(campaign, edge, undoable), movable, key=lambda event: event["seq"])


def _settled(campaign: Campaign, edge: int, undoable: int) -> Iterator[Json]:
    older = campaign.events.filter(seq__lt=edge).exclude(status=Event.Status.WAITING)
    after = 0
    while batch := _events(older.filter(seq__gt=after), undoable, BATCH):
        yield from batch
        after = batch[-1]["seq"]


def _events(events: QuerySet[Event], undoable: int, most: int | None = None) -> list[Json]:
    """Returns the events as the file holds them. They keep their snapshots from the seq `undoable` on."""
    rows: dict[int, Json] = {}
    for row in events.order_by("seq").values("pk", "insider_id", *_COLUMNS)[:most]:
        event: Json = {**row, "touched": [], "named": []}
        event["insider"] = event.pop("insider_id") is not None
        event["asked"].pop("owner", None)
        event["snapshots"] = event["snapshots"] if event["seq"] >= undoable else None
        rows[event.pop("pk")] = event
    mentions = Mention.objects.filter(event_id__in=rows).values_list("event_id", "subject", "touched")
    for pk, subject, touched in sorted(mentions):
        rows[pk]["touched" if touched else "named"].append(subject)
    return [
        {name: value for name, value in event.items() if name not in _DEFAULTS or value != _DEFAULTS[name]}
        for event in rows.values()
    ]
