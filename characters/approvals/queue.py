"""Reading the requests that wait for the GM, for the queue, the screen and a sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Member
from characters import history
from characters.approvals import requests
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Request
from spells.entries import Entry

DECIDED, ON_A_SHEET = 20, 3


@dataclass(frozen=True)
class Item:
    """A request, for a page."""

    world: World
    id: int
    asked: RequestState

    @property
    def character(self) -> Character | None:
        return self.world.characters[self.asked.character] if self.asked.character else None

    @property
    def facts(self) -> list[tuple[str, str]]:
        return [fact for fact in requests.kind_for(self.asked).facts(self.world, self.asked) if fact[1]]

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
    def edits(self) -> list[tuple[str, str, str]]:
        """For a change to an approved spell: each field that differs, before and after."""
        offered = self.entry
        if offered is None or offered.spell.is_draft:
            return []
        old, new = _readout(self.world.spells([offered.key])[offered.key]), _readout(offered)
        return [
            (label, old.get(label, ""), new.get(label, ""))
            for label in old | new
            if old.get(label) != new.get(label)
        ]


def items(world: World, rows: QuerySet[Request]) -> list[Item]:
    return _items(world, REQUESTS.columns(rows))


def _items(world: World, columns: Iterable[tuple[Any, ...]]) -> list[Item]:
    found = [Item(world, pk, asked) for pk, asked in REQUESTS.made(columns)]
    world.spells(item.asked.spell for item in found if item.asked.spell and item.asked.status == "pending")
    return found


def pending(world: World) -> list[Item]:
    return _items(world, _pending(world.member))


def for_the_gm(world: World) -> dict[str, Any]:
    """All that waits, as the screen and the queue draw it, in as many queries for one thing as for many."""
    asks = [Item(world, pk, asked) for pk, asked in REQUESTS.made(_pending(world.member))]
    waiting, systems = history.waiting(world), [all_systems()[name] for name in world.campaign.games]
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
    """The latest few."""
    rows = _concerning(world.member).exclude(status=Request.Status.PENDING)
    return items(world, rows.order_by("-pk")[:DECIDED])


def of_character(world: World, character: Character, system: str) -> list[Item]:
    """All that waits, and the latest few answers."""
    return _items(world, _of_character(world.member, character.pk, system))


def _concerning(member: Member) -> QuerySet[Request]:
    return requests.visible(member) if member.is_gm else requests.own(member)


def _pending(member: Member) -> Iterable[tuple[Any, ...]]:
    return REQUESTS.columns(_concerning(member).filter(status=Request.Status.PENDING).order_by("pk"))


def _of_character(member: Member, character_id: int, system: str) -> Iterable[tuple[Any, ...]]:
    theirs = Q(character_id=character_id, system__in=["", system])
    latest = Request.objects.filter(theirs).order_by("-pk").values("pk")[:ON_A_SHEET]
    rows = requests.visible(member).filter(theirs, Q(status=Request.Status.PENDING) | Q(pk__in=latest))
    return REQUESTS.columns(rows.order_by("-pk"))


def _readout(entry: Entry) -> dict[str, str]:
    return {"Name": entry.name, **dict(entry.facts), "Description": entry.text.description}
