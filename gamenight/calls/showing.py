"""Calls and their rolls, as one viewer may know them. A player gets no row for a sheet that they can't read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from campaign.errors import NotFound
from campaign.membership import access
from campaign.models import Event, Viewer
from characters.engine import journal, secrecy
from characters.engine.history.visible import VisibleEvent, seen_by
from characters.engine.play import require_in_play
from characters.engine.world import World
from characters.models import Character
from gamenight.calls.kinds import KINDS, Kind
from gamenight.calls.models import Call
from gamenight.calls.schemas import MOST_OPEN
from rulebook import words
from rulebook.refusal import Refusal

# Undoing a close, or importing a file, can leave more open than a GM can make.
MOST_SHOWN = 2 * MOST_OPEN


@dataclass(frozen=True)
class Prospect:
    """The chance of a roll that is still to be made, if it has one, or why it can't be made."""

    chance: Fraction | None = None
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Row:
    """One character in a call. `seen` is their roll, which may still wait for real dice."""

    world: World
    call: Call
    character: Character
    seen: VisibleEvent | None

    @property
    def is_done(self) -> bool:
        return self.seen is not None and self.seen.event.status == Event.Status.DONE

    @property
    def is_own(self) -> bool:
        return self.character.owner_id == self.world.member.user_id

    @cached_property
    def result(self) -> dict[str, Any]:
        return self.seen.result if self.seen else {}

    @property
    def total(self) -> str:
        """What the dice came to. A card has no total."""
        total = self.result.get("total")
        return words.figure(total) if isinstance(total, int) else ""

    @cached_property
    def prospect(self) -> Prospect:
        """Only for a viewer who controls the character."""
        kind, world = KINDS[self.call.action], self.world
        body = kind.read(kind.fitted(self.call.body))
        try:
            require_in_play(self.character)
            play = journal.begin(
                world.member, kind.action, body, system=kind.system, actor=self.character, loaded=world
            )
            return Prospect(kind.chance(play, body))
        except Refusal as refusal:
            return Prospect(refusal=refusal)

    @property
    def key(self) -> tuple[object, ...]:
        """All that it can differ by in its call's table, to cache that table under."""
        who = self.character.pk, self.character.key, self.character.name, self.character.portrait
        if self.seen:
            return who, self.seen.event.pk, self.is_done, self.seen.may_answer, self.seen.rolls, self.result
        if self.call.closed or not self.world.member.is_gm:
            return who
        refusal = self.prospect.refusal
        return who, self.prospect, refusal and refusal.forceable


@dataclass(frozen=True)
class Shown:
    call: Call
    rows: list[Row]

    @property
    def kind(self) -> Kind:
        return KINDS[self.call.action]

    @property
    def key(self) -> tuple[object, ...]:
        return self.call.pk, self.title, self.call.closed, [row.key for row in self.rows]

    @cached_property
    def title(self) -> str:
        return title_of(self.call)

    @property
    def done(self) -> int:
        return sum(row.is_done for row in self.rows)

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.rows)

    @property
    def made(self) -> int | None:
        """How many rolls worked, or None if none of them could fail or work."""
        verdicts = [row.result["works"] for row in self.rows if "works" in row.result]
        return sum(map(bool, verdicts)) if verdicts else None

    @property
    def rest(self) -> list[Row]:
        """Those who have yet to roll, and can. Only for a GM."""
        return [row for row in self.rows if not row.seen and not row.prospect.refusal]


def title_of(call: Call) -> str:
    kind = KINDS[call.action]
    return kind.title(kind.read(call.body))


def candidates(viewer: Viewer) -> QuerySet[Call]:
    """Returns the calls that aren't secret from the viewer, oldest first. `known` has the last word."""
    calls = Call.objects.filter(campaign_id=viewer.campaign_id).order_by("pk")
    return calls if viewer.is_gm else calls.filter(secret=False)


def known(world: World, calls: Iterable[Call]) -> list[Call]:
    """Leaves out the calls in which the viewer would have no row."""
    calls = list(calls)
    world.characters.among(key for call in calls for key in call.characters)
    return [call for call in calls if _called(world, call)]


def get(world: World, call_id: int) -> Call:
    for call in known(world, candidates(world.member).filter(pk=call_id)):
        return call
    raise NotFound("call")


def find(request: HttpRequest, call_id: int) -> tuple[World, Call]:
    world = World(access.member_with(request, Call, call_id, "call"))
    return world, get(world, call_id)


def rolls(events: QuerySet[Event], calls: Sequence[Call]) -> QuerySet[Event]:
    """Narrows events to the rolls that stand in these calls, each with the key of its `call`."""
    filed = events.filter(
        mentions__campaign_id=calls[0].campaign_id,
        mentions__subject__in=[call.key for call in calls],
        mentions__touched=True,
    )
    return filed.exclude(subject="").annotate(call=F("mentions__subject"))


def shown(world: World, calls: Sequence[Call]) -> list[Shown]:
    """Returns these `known` calls with their rows, in as many queries for one as for many."""
    if not calls:
        return []
    events = rolls(secrecy.visible_events(world.member), calls).defer("snapshots", "asked", "search")
    seen = {
        (vars(each.event)["call"], each.event.subject): each for each in seen_by(world.member, events, world)
    }
    return [
        Shown(call, [Row(world, call, each, seen.get((call.key, each.key))) for each in _called(world, call)])
        for call in calls
    ]


def still_open(world: World) -> list[Shown]:
    if not world.campaign.calling:
        return []
    calls = list(candidates(world.member).filter(closed=False)[:MOST_SHOWN])
    return shown(world, known(world, calls)) if calls else []


def _called(world: World, call: Call) -> list[Character]:
    return [
        each
        for each in world.characters.among(call.characters).values()
        if world.controls(each) or (world.sees_numbers(each) and each.key not in call.concealed)
    ]
