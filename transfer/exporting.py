"""Writing a campaign's file, a row to a line, without the lock and with only a few rows in memory at a time.

The same campaign always gives the same bytes. The databases keep the keys of a JSON column in different
orders, so those are sorted.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import chain, groupby
from math import inf
from operator import itemgetter
from typing import Any

from django.db.models import F, QuerySet

from campaign import log
from campaign.membership import access
from campaign.models import Campaign, Event, Member, Mention
from campaign.spool import BATCH, Download, batches
from campaign.web.uploads import MB
from characters.engine.shared_stores import PEOPLE, REQUESTS
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Request
from spells.kinds import kind_of
from spells.models import Revision, Spell
from transfer import drafts
from transfer.features import all_features
from transfer.formats import CAMPAIGN_FORMAT, CAMPAIGN_MB, CampaignPart, EventPart
from transfer.games import files_of
from transfer.reading import Json

# An event of format 1 can have a snapshot of a megabyte.
SNAPSHOT_BATCH = 10
_DERIVED = ("insider", "touched", "named")
_COLUMNS = [name for name in EventPart.model_fields if name not in (*_DERIVED, "snapshots")]
_DEFAULTS = {
    name: field.get_default(call_default_factory=True)
    for name, field in EventPart.model_fields.items()
    if not field.is_required()
}


def campaign_file(member: Member) -> Download:
    """Returns the file. It is written whole first, so that no transaction waits on a slow download."""
    with log.frozen(member):
        access.require_gm(member, "export the campaign")
        return _importable(World(member))


def _importable(world: World) -> Download:
    """Writes the file so that it is within the limit on an import, if it can be.

    It tries ASCII first, which survives any shell's redirection. Then it tries UTF-8, which can be a third of
    the size. Last, it leaves out the snapshots that would undo the oldest events.
    """
    limit, undoable = CAMPAIGN_MB * MB, _first_undoable(world.campaign)
    file = Writer(world, undoable, is_ascii=True).write(give_up_at=limit)
    if file.size <= limit:
        return file
    file.close()
    writer = Writer(world, undoable, is_ascii=False)
    file = writer.write()
    if file.size > limit and (later := writer.undoable_after_saving(file.size - limit)):
        file.close()
        file = Writer(world, later, is_ascii=False).write()
    return file


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # That is also JSON's escape for half of a surrogate pair.


@dataclass(frozen=True)
class Writer:
    """Makes the file's text. Events keep their snapshots from the seq `undoable` on."""

    world: World
    undoable: int
    is_ascii: bool

    def write(self, give_up_at: float = inf) -> Download:
        file = Download()
        for piece in self._pieces():
            file.write(_encoded(piece))
            if file.size > give_up_at:
                break
        return file

    def _pieces(self) -> Iterator[str]:
        campaign = self.world.campaign
        head = {
            "spellwright": "campaign",
            "format": CAMPAIGN_FORMAT,
            "campaign": {name: getattr(campaign, name) for name in CampaignPart.model_fields}
            | {"options": _in_order(campaign.options)},
            "drafts_left_behind": _in_order(
                Counter(campaign.drafts_left_behind) + drafts.by_player(campaign)
            ),
            "games": {name: part for name in all_systems() if (part := files_of(name).dump(self.world))},
        }
        if not head["drafts_left_behind"]:
            del head["drafts_left_behind"]
        added = {name: part for name, files in all_features().items() if (part := files.dump(self.world))}
        older = _events(campaign.events.filter(seq__lt=self.undoable), snapshots=False)
        parts: dict[str, Iterable[str]] = {
            **{name: [self._line(part)] for name, part in head.items()},
            "features": _object((name, self._feature(name, part)) for name, part in added.items()),
            "spells": _list(map(self._spell, _spells(campaign))),
            "characters": _list([self._line(row)] for row in _characters(self.world)),
            "requests": _list([self._line(row)] for row in _requests(campaign)),
            "events": _list([self._line(row, sort_keys=True)] for row in chain(older, self._latest())),
        }
        yield from _object(parts.items())
        yield "\n"

    def undoable_after_saving(self, size: int) -> int | None:
        """Returns the seq from which to keep snapshots in order to save this many bytes, or None if that can't be."""
        for event in self._latest():
            if "snapshots" in event:
                size -= len(_encoded(self._line(event["snapshots"])))
            if size <= 0:
                return int(event["seq"]) + 1
        return None

    def _latest(self) -> Iterator[Json]:
        return _events(self.world.campaign.events.filter(seq__gte=self.undoable), snapshots=True)

    def _feature(self, name: str, part: Json) -> Iterator[str]:
        def pieces(field: str, value: Any) -> Iterable[str]:
            if field in all_features()[name].long_fields:
                return _object((key, [self._line(row)]) for key, row in value)
            return [self._line(value)]

        return _object((field, pieces(field, value)) for field, value in part.items())

    def _spell(self, spell: Json) -> Iterator[str]:
        revisions = ([self._line(revision)] for revision in spell.pop("revisions"))
        yield self._line(spell).removesuffix("}") + ',"revisions":'
        yield from _list(revisions, between="")
        yield "}"

    def _line(self, value: Any, *, sort_keys: bool = False) -> str:
        return json.dumps(
            value,
            ensure_ascii=self.is_ascii,
            separators=(",", ":"),
            sort_keys=sort_keys,
            default=lambda at: at.isoformat(),
        )


def _object(members: Iterable[tuple[str, Iterable[str]]]) -> Iterator[str]:
    """Yields a JSON object in pieces. Each member is a name and the pieces of its value."""
    yield "{"
    for place, (name, pieces) in enumerate(members):
        yield f',\n"{name}":' if place else f'"{name}":'
        yield from pieces
    yield "}"


def _list(items: Iterable[Iterable[str]], between: str = "\n") -> Iterator[str]:
    yield "["
    for place, pieces in enumerate(items):
        yield f",{between}" if place else between
        yield from pieces
    yield f"{between}]"


def _in_order(column: Json) -> Any:
    return json.loads(json.dumps(column, sort_keys=True))


def _spells(campaign: Campaign) -> Iterator[Json]:
    """Yields the campaign's spells, each with an iterator of its revisions. Use that up before taking the next."""
    shown = Spell.objects.filter(campaign=campaign).exclude(drafts.is_private(campaign)).order_by("pk")
    for ids in batches(shown.values_list("pk", flat=True)):
        columns = {"name_of_author": F("author__name"), "current_key": F("current__key")}
        spells = Spell.objects.filter(pk__in=ids).defer("search").annotate(**columns).in_bulk()
        for pk, revisions in groupby(_revisions(spells), key=itemgetter(0)):
            spell = spells[pk]
            yield {
                "key": spell.key,
                "system": spell.system,
                "origin": spell.origin,
                "written_by": vars(spell)["name_of_author"] or spell.written_by,
                "current": vars(spell)["current_key"],
                **{name: getattr(spell, name) for name in ("approved_at", "submitted", "secret", "archived")},
                "revisions": (revision for _, revision in revisions),
            }


def _revisions(spells: dict[int, Spell]) -> Iterator[tuple[int, Json]]:
    """Yields (spell id, revision) for each revision of these spells, in the order of the file."""
    in_order = Revision.objects.order_by("spell", "number")
    for ids in batches(in_order.filter(spell__in=spells).values_list("pk", flat=True)):
        rows = list(in_order.filter(pk__in=ids))
        details: dict[int, Json] = {}
        for system in {spells[row.spell_id].system for row in rows}:
            details |= kind_of(system).load([row.pk for row in rows if spells[row.spell_id].system == system])
        for row in rows:
            text = kind_of(spells[row.spell_id].system).stored_text(row, details[row.pk])
            yield row.spell_id, {"key": row.key, "text": text.model_dump(mode="json")}


def _characters(world: World) -> Iterator[Json]:
    stores = {name: system.store for name, system in all_systems().items()}
    for keys in batches(world.characters):
        people = PEOPLE.fetch(world, keys)
        sheets = {name: store.fetch(world, keys) for name, store in stores.items()}
        for key in keys:
            character = world.characters[key]
            yield {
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


def _requests(campaign: Campaign) -> Iterator[Json]:
    rows = Request.objects.filter(campaign=campaign).order_by("pk")
    for ids in batches(rows.values_list("pk", flat=True)):
        for _, asked in REQUESTS.read(rows.filter(pk__in=ids)):
            yield asdict(asked) | {"terms": _in_order(asked.terms)}


def _first_undoable(campaign: Campaign) -> int:
    return min(campaign.events.order_by("-seq").values_list("seq", flat=True)[: log.UNDOABLE], default=0)


def _events(events: QuerySet[Event], *, snapshots: bool) -> Iterator[Json]:
    """Yields these events as the file holds them."""
    columns, size = ([*_COLUMNS, "snapshots"], SNAPSHOT_BATCH) if snapshots else (_COLUMNS, BATCH)
    for ids in batches(events.order_by("seq").values_list("pk", flat=True), size):
        rows: dict[int, Json] = {}
        for row in Event.objects.filter(pk__in=ids).values("pk", "insider_id", *columns):
            event: Json = {**row, "touched": [], "named": []}
            event["insider"] = event.pop("insider_id") is not None
            event["asked"].pop("owner", None)
            rows[event.pop("pk")] = event
        # A file has no links, since its order of events implies them.
        mentions = Mention.objects.filter(event_id__in=ids).exclude(subject__startswith=log.LINK)
        for pk, subject, touched in sorted(mentions.values_list("event_id", "subject", "touched")):
            rows[pk]["touched" if touched else "named"].append(subject)
        for pk in ids:
            fields = rows[pk].items()
            yield {name: value for name, value in fields if name not in _DEFAULTS or value != _DEFAULTS[name]}
