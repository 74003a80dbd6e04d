"""Writing a campaign's file as ASCII, a row to a line, without the lock and without holding the log in memory.

The same campaign always gives the same bytes. The databases keep the keys of a JSON column in different
orders, so those are sorted.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from campaign import log
from campaign.membership import access
from campaign.models import Campaign, Event, Member, Mention
from characters.engine.shared_stores import PEOPLE, REQUESTS
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.files import features
from characters.files.formats import CAMPAIGN_FORMAT, CampaignPart, EventPart
from characters.files.games import files_of
from characters.files.reading import Json
from characters.files.spool import Spool
from characters.models import Request
from spells.kinds import kind_of
from spells.models import Revision, Spell

BATCH = 500
# An event of format 1 can have a snapshot of a megabyte.
SNAPSHOT_BATCH = 10
CHUNK = 256 * 1024
_DERIVED = ("insider", "touched", "named")
_COLUMNS = [name for name in EventPart.model_fields if name not in (*_DERIVED, "snapshots")]
_DEFAULTS = {
    name: field.get_default(call_default_factory=True)
    for name, field in EventPart.model_fields.items()
    if not field.is_required()
}


def campaign_file(member: Member) -> Iterator[bytes]:
    """Returns the file in chunks. It is written whole first, so that no transaction waits on a slow download."""
    try:
        return _written(member, Spool())
    except OSError:  # The disk is full, which is when an export matters most.
        return _written(member, [])


def _written(member: Member, chunks: Spool[bytes] | list[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    with log.frozen(member):
        access.require_gm(member, "export the campaign")
        for piece in _pieces(World(member)):
            chunk += piece.encode("ascii")
            if len(chunk) >= CHUNK:
                chunks.append(bytes(chunk))
                chunk.clear()
    chunks.append(bytes(chunk))
    return iter(chunks)


def _pieces(world: World) -> Iterator[str]:
    campaign = world.campaign
    parts = {
        "spellwright": "campaign",
        "format": CAMPAIGN_FORMAT,
        "campaign": {name: getattr(campaign, name) for name in CampaignPart.model_fields}
        | {"options": _in_order(campaign.options)},
        "games": {name: tables for name in all_systems() if (tables := files_of(name).dump(campaign))},
        "features": features.of_campaign(world),
    }
    lists: dict[str, Iterable[str]] = {
        "spells": map(_line, _spells(campaign)),
        "characters": map(_line, _characters(world)),
        "requests": map(_line, _requests(campaign)),
        "events": (_line(event, sort_keys=True) for event in _log(campaign)),
    }
    yield "{" + ",\n".join(f'"{name}":{_line(part)}' for name, part in parts.items())
    for name, lines in lists.items():
        yield f',\n"{name}":['
        for place, line in enumerate(lines):
            yield f",\n{line}" if place else f"\n{line}"
        yield "\n]"
    yield "}\n"


def _line(value: Any, *, sort_keys: bool = False) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=sort_keys, default=lambda at: at.isoformat())


def _in_order(column: Json) -> Any:
    return json.loads(_line(column, sort_keys=True))


def _spells(campaign: Campaign) -> Iterator[Json]:
    """Yields the campaign's spells, leaving out each draft that its player has shown to nobody."""
    in_play = Mention.objects.filter(campaign=campaign, touched=True, subject=OuterRef("key"))
    shown = Spell.objects.filter(campaign=campaign).exclude(~Exists(in_play), current=None, submitted=False)
    ids = iter(shown.order_by("pk").values_list("pk", flat=True))
    while batch := list(islice(ids, BATCH)):
        spells = list(Spell.objects.filter(pk__in=batch).select_related("author", "current").order_by("pk"))
        revisions = _revisions(spells)
        for spell in spells:
            yield {
                "key": spell.key,
                "system": spell.system,
                "origin": spell.origin,
                "written_by": spell.author.name if spell.author else spell.written_by,
                "current": spell.current.key if spell.current else None,
                **{name: getattr(spell, name) for name in ("approved_at", "submitted", "secret", "archived")},
                "revisions": revisions[spell.pk],
            }


def _revisions(spells: list[Spell]) -> dict[int, list[Json]]:
    """Returns the revisions of each of these spells, by its id."""
    revisions = defaultdict(list)
    for system in all_systems():
        kind = kind_of(system)
        of_system = [spell for spell in spells if spell.system == system]
        rows = iter(Revision.objects.filter(spell__in=of_system).order_by("number"))
        while batch := list(islice(rows, BATCH)):
            details = kind.load([row.pk for row in batch])
            for row in batch:
                text = kind.text.read({"name": row.name, "description": row.description, **details[row.pk]})
                revisions[row.spell_id].append({"key": row.key, "text": text.model_dump(mode="json")})
    return revisions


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
    return [asdict(asked) | {"terms": _in_order(asked.terms)} for _, asked in REQUESTS.read(rows)]


def _log(campaign: Campaign) -> Iterator[Json]:
    """Yields the events in order. Only those that can be undone keep their snapshots."""
    latest = campaign.events.order_by("-seq").values_list("seq", flat=True)[: log.UNDOABLE]
    undoable = min(latest, default=0)
    yield from _batched(campaign.events.filter(seq__lt=undoable), 0, _COLUMNS, BATCH)
    yield from _batched(campaign.events.all(), undoable - 1, [*_COLUMNS, "snapshots"], SNAPSHOT_BATCH)


def _batched(events: QuerySet[Event], after: int, columns: list[str], size: int) -> Iterator[Json]:
    while batch := _events(events.filter(seq__gt=after), columns, size):
        yield from batch
        after = batch[-1]["seq"]


def _events(events: QuerySet[Event], columns: list[str], most: int) -> list[Json]:
    """Returns the first of these events as the file holds them."""
    rows: dict[int, Json] = {}
    for row in events.order_by("seq").values("pk", "insider_id", *columns)[:most]:
        event: Json = {**row, "touched": [], "named": []}
        event["insider"] = event.pop("insider_id") is not None
        event["asked"].pop("owner", None)
        rows[event.pop("pk")] = event
    mentions = Mention.objects.filter(event_id__in=rows).values_list("event_id", "subject", "touched")
    for pk, subject, touched in sorted(mentions):
        rows[pk]["touched" if touched else "named"].append(subject)
    return [
        {name: value for name, value in event.items() if name not in _DEFAULTS or value != _DEFAULTS[name]}
        for event in rows.values()
    ]
