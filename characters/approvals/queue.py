"""Reading the requests that wait for the GM, for the queue, the screen and a sheet."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.models import Member
from characters import history
from characters.approvals import requests
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Request
from spells.entries import Entry, FieldEdit

DECIDED, ON_A_SHEET = 20, 3


@dataclass(frozen=True)
class Item:
    """A request, with what a page shows of it."""

    world: World
    id: int
    asked: RequestState

    @property
    def character(self) -> Character | None:
        return self.world.characters[self.asked.character] if self.asked.character else None

    @property
    def facts(self) -> list[tuple[str, str]]:
        return [
            (label, text)
            for label, text in requests.kind_for(self.asked).facts(self.world, self.asked)
            if text
        ]

    @property
    def entry(self) -> Entry | None:
        return requests.offered(self.world, self.asked)

    @property
    def brings_text(self) -> bool:
        entry = self.entry
        return entry is not None and requests.brings_text(self.asked, entry)

    @property
    def needs_reading(self) -> bool:
        return self.brings_text or self.asked.kind == requests.ARRIVAL

    @property
    def edits(self) -> list[FieldEdit]:
        """For a change to an approved spell: each field that differs, before and after."""
        offered = self.entry
        if offered is None or offered.spell.is_draft:
            return []
        old, new = _readout(self.world.spells([offered.key])[offered.key]), _readout(offered)
        return [
            FieldEdit(label, old.get(label, ""), new.get(label, ""))
            for label in old | new
            if old.get(label) != new.get(label)
        ]


def items(world: World, rows: QuerySet[Request]) -> list[Item]:
    found = [Item(world, pk, asked) for pk, asked in REQUESTS.read(rows)]
    world.spells(item.asked.spell for item in found if item.asked.spell and item.asked.status == "pending")
    return found


def pending(world: World) -> list[Item]:
    return items(world, _pending(world.member))


def for_the_gm(world: World) -> dict[str, Any]:
    """Returns all that waits for the GM, for the screen and the queue, in as many queries for one as for many."""
    asks = [Item(world, pk, asked) for pk, asked in REQUESTS.read(_pending(world.member))]
    waiting = history.waiting(world)
    systems = [all_systems()[name] for name in world.campaign.games]
    loose_ends = [
        (f"characters/{system.name}/_loose_end.html", each)
        for system in systems
        for each in system.loose_ends(world)
    ]
    about = {(item.asked.system, item.asked.character) for item in asks}
    about |= {(seen.event.system, seen.event.subject) for seen in waiting}
    for system in systems:
        world.states(system.store, (key for key in world.characters if (system.name, key) in about))
    world.spells(key for item in asks for key in requests.kind_for(item.asked).spells(world, item.asked))
    count = len(asks) + len(loose_ends) + sum(seen.for_gm for seen in waiting)
    return {"pending": asks, "waiting": waiting, "loose_ends": loose_ends, "to_decide": count}


def decided(world: World) -> list[Item]:
    """Returns the latest requests that have been decided."""
    rows = _concerning(world.member).exclude(status=Request.Status.PENDING)
    return items(world, rows.order_by("-pk")[:DECIDED])


def of_character(world: World, character: Character, system: str) -> list[Item]:
    """Returns a character's requests that wait, and their latest few, for the sheet."""
    rows = Request.objects.all() if world.controls(character) else requests.visible(world.member)
    rows = rows.filter(character_id=character.pk, system__in=["", system]).order_by("-pk")
    statuses = list(rows.values_list("pk", "status"))
    latest = [pk for pk, _ in statuses[:ON_A_SHEET]]
    undecided = [pk for pk, status in statuses if status == Request.Status.PENDING]
    return items(world, rows.filter(pk__in=latest + undecided)) if statuses else []


def _concerning(member: Member) -> QuerySet[Request]:
    return requests.visible(member) if member.is_gm else requests.own(member)


def _pending(member: Member) -> QuerySet[Request]:
    return _concerning(member).filter(status=Request.Status.PENDING).order_by("pk")


def _readout(entry: Entry) -> dict[str, str]:
    return {"Name": entry.name, **dict(entry.facts), "Description": entry.text.description}
