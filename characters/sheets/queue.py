"""Reading the requests that wait for the GM, for the queue, the screen and a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from campaign import log
from campaign.models import Member
from characters.approvals import arrivals, grants, proposals, publishing, requests, returning
from characters.approvals.grants import Section
from characters.approvals.proposals import Merge
from characters.engine import history
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.systems import SentStep, all_systems
from characters.engine.world import World
from characters.models import Character, Request
from characters.sheets import counting
from characters.sheets.effects import showing
from characters.sheets.effects import waiting as waiting_damage
from rulebook.refusal import Refusal
from spells.entries import Entry, FieldEdit

DECIDED = 20
PER_PAGE = 50
ON_A_SHEET = 20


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

    @cached_property
    def entry(self) -> Entry | None:
        return publishing.offered(self.world, self.asked)

    @property
    def brings_text(self) -> bool:
        entry = self.entry
        return entry is not None and publishing.brings_text(self.asked, entry)

    @property
    def needs_reading(self) -> bool:
        return self.brings_text or self.asked.kind == requests.ARRIVAL

    @cached_property
    def merge(self) -> Merge | None:
        return publishing.merge_for(self.world, self.asked)

    @cached_property
    def merged(self) -> Entry | None:
        """The spell as approving would leave it, if the GM picks and settles nothing."""
        if self.merge is None:
            return self.entry
        return self.merge.preview(self.merge.proposed.keys() - set(self.merge.conflicts))

    @property
    def edits(self) -> list[FieldEdit]:
        """For a change to an approved spell: each line that approving would change, before and after."""
        return proposals.edits(self.merge.approved, self.merged) if self.merge and self.merged else []

    @property
    def waits_to_arrive(self) -> bool:
        return self.asked.kind == requests.ARRIVAL and self.asked.status == Request.Status.PENDING

    @cached_property
    def clashes(self) -> list[arrivals.Clash]:
        return arrivals.clashes(self.world, self.asked) if self.waits_to_arrive else []

    @property
    def cautions(self) -> list[tuple[str, list[str]]]:
        return arrivals.cautions(self.world, self.asked) if self.waits_to_arrive else []

    @property
    def grants(self) -> list[Section]:
        return (
            grants.of_character(self.world, self.character) if self.character and self.waits_to_arrive else []
        )

    @cached_property
    def second_try(self) -> returning.SecondTry | None:
        waits = self.asked.status == Request.Status.PENDING
        return returning.second_try(self.world, self.id, self.asked) if waits else None

    @cached_property
    def steps(self) -> Sequence[SentStep]:
        return requests.kind_for(self.asked).steps(self.world, self.asked)

    @property
    def returned_spell(self) -> int | None:
        """The id of the spell that this member wrote, and that went back to them with this request."""
        entry = self.entry if self.asked.returned else None
        return entry.id if entry and entry.spell.author_id == self.world.member.user_id else None

    @property
    def key(self) -> tuple[object, ...]:
        """All that its row can differ by once it is decided, to cache that row under."""
        who = self.character and (self.character.pk, self.character.name)
        is_news = self.asked.unread and not self.world.member.is_gm
        return self.id, self.asked, who, self.steps, is_news, is_news and self.returned_spell


def items(world: World, rows: QuerySet[Request]) -> list[Item]:
    found = [Item(world, pk, asked) for pk, asked in REQUESTS.read(rows)]
    world.spells(item.asked.spell for item in found if item.asked.spell and item.asked.status == "pending")
    return found


def pending(member: Member) -> QuerySet[Request]:
    """Returns the requests that wait and that concern this member, oldest first."""
    return _concerning(member).filter(status=Request.Status.PENDING).order_by("pk")


def for_the_gm(world: World, rows: QuerySet[Request]) -> dict[str, Any]:
    """Returns these requests and all else that waits for the GM, in as many queries for one as for many."""
    waiting = history.waiting(world)
    if not counting.count(world.member):  # Every page needs the count, and it is mostly 0.
        return {"pending": [], "waiting": waiting, "loose_ends": []}
    asks = [Item(world, pk, asked) for pk, asked in REQUESTS.read(rows)]
    systems = [all_systems()[name] for name in world.campaign.games]
    loose_ends = [
        (f"characters/{system.name}/_loose_end.html", each)
        for system in systems
        for each in system.loose_ends(world)
    ]
    about = {(item.asked.system, item.asked.character) for item in asks}
    about |= {(seen.event.system, seen.event.subject) for seen in waiting}
    for system in systems:
        world.states(system.store, (key for name, key in about if key and name == system.name))
    world.spells(key for item in asks for key in requests.kind_for(item.asked).spells(world, item.asked))
    if blows := waiting_damage.blows(world):
        showing.load(world, {each.target for each in blows})
        loose_ends.append(("characters/sheets/combat/_loose_end.html", blows))
    return {"pending": asks, "waiting": waiting, "loose_ends": loose_ends}


def decided(world: World) -> list[Item]:
    """Returns the latest requests that have been decided, and a player's unread answers."""
    rows = _concerning(world.member).exclude(status=Request.Status.PENDING)
    # What a GM does for an NPC is approved as it is asked, and was never in the queue.
    gms = world.campaign.members.filter(role=Member.Role.GM).values("user__name")
    rows = rows.exclude(character__isnull=False, character__owner=None, asked_by__in=gms)
    shown = Q(pk__in=rows.order_by("-pk").values("pk")[:DECIDED])
    if not world.member.is_gm:
        shown |= Q(unread=True)
    return items(world, rows.filter(shown).order_by("-pk")[: DECIDED + PER_PAGE])


def of_character(world: World, character: Character, system: str) -> list[Item]:
    """Returns the latest of a character's waiting requests and unread answers, for the sheet."""
    rows = Request.objects.all() if world.controls(character) else requests.visible(world.member)
    rows = rows.filter(character_id=character.pk, system__in=["", system]).order_by("-pk")
    return items(world, rows.filter(Q(status=Request.Status.PENDING) | Q(unread=True))[:ON_A_SHEET])


@dataclass
class Decided:
    """What became of some ticked requests: how many were decided, which need a review, and why others failed."""

    done: int = 0
    unread: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


def decide_each(member: Member, ids: Sequence[int], verdict: requests.Verdict, note: str) -> Decided:
    """Decides each of these requests that can be decided, oldest first. It approves none that needs reading."""
    ticked = Decided()
    with log.locked(member):
        for item in items(World(member), requests.visible(member).filter(pk__in=ids).order_by("pk")):
            if verdict == "approve" and item.asked.status == Request.Status.PENDING and item.needs_reading:
                ticked.unread.append(requests.named(item.world, item.asked))
                continue
            try:
                ticked.done += len(requests.decide_all(member, [item.id], verdict, note))
            except Refusal as refusal:
                ticked.refused.append(refusal.message)
    return ticked


def _concerning(member: Member) -> QuerySet[Request]:
    return requests.visible(member) if member.is_gm else requests.own(member)
