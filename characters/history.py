"""Reading the log: an event as one member may see it, for pages and the API alike."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Model, Q, QuerySet

from campaign.api.lists import Json
from campaign.errors import NotFound
from campaign.models import Event, Member
from campaign.prepared import prepared
from campaign.text import search_words
from characters import secrecy
from characters.action import Action
from characters.journal import PAUSE, Pause
from characters.models import Character, Request
from characters.play import Play
from characters.systems import find_action
from characters.world import World
from rulebook.table import PlayTable
from spells.models import Spell

WORKING = ("steps", "changes", "result")
REFERENCES: dict[str, type[Model]] = {"character": Character, "spell": Spell, "request": Request}


@dataclass(frozen=True)
class Seen:
    """Everything here is safe to show to `member`. Of `event` itself, only the plain columns are."""

    member: Member
    event: Event
    world: World | None = None
    """The page's own, so that a question's hints load no sheet again."""

    @property
    def whole(self) -> bool:
        return secrecy.sees_working(self.member, self.event)

    @property
    def rolls(self) -> list[Json]:
        return self._rolls(range(len(self.event.tape)))

    @property
    def by_hand(self) -> bool:
        return self.whole and any(roll["by_hand"] for roll in self.event.tape)

    @property
    def steps(self) -> list[Json]:
        if not self.whole:
            return []
        steps = [
            {"text": text, "rule": step["rule"], "rolls": self._rolls(step["rolls"])}
            for step in self.event.steps
            if (text := step["text"] if self.member.is_gm or not step["secret"] else step["plain"])
        ]
        explained = sum(len(step["rolls"]) for step in self.event.steps)
        if rest := self._rolls(range(explained, len(self.event.tape))):
            steps.append({"text": "", "rule": "", "rolls": rest})
        return steps

    @property
    def changes(self) -> list[Json]:
        lines = self.event.changes if self.whole else []
        return [
            {"who": line["who"], "text": line["text"]}
            for line in lines
            if self.member.is_gm or not line["secret"]
        ]

    @property
    def result(self) -> Json:
        return dict(self.event.result) if self.whole else {}

    @property
    def forced(self) -> Json | None:
        """A refusal can quote a secret number, so players get the GM's reason alone."""
        forced = self.event.forced if self.whole else None
        return forced and {
            "reason": forced["reason"],
            "refusals": forced["refusals"] if self.member.is_gm else [],
        }

    @cached_property
    def pause(self) -> Pause | None:
        return PAUSE.validate_python(self.event.pause) if self.event.status == Event.Status.WAITING else None

    @cached_property
    def question(self) -> Json | None:
        if not self.pause:
            return None
        question, call = self.pause.question, self.pause.call
        shown: Json = {
            "for": question.who,
            "kind": question.kind,
            "prompt": question.prompt if self.whole else "",
        }
        if self.may_answer:
            shown |= {
                "field": question.field,
                "choices": self._choices(self.pause),
                "span": question.span,
                "call": call and vars(call),
            }
        return shown

    @property
    def for_gm(self) -> bool:
        return self.pause is not None and self.pause.question.who == "gm"

    @property
    def may_answer(self) -> bool:
        return self.pause is not None and secrecy.may_answer(self.member, self.event, self.pause.question)

    @property
    def may_cancel(self) -> bool:
        return self.pause is not None and secrecy.may_cancel(self.member, self.event)

    @property
    def may_undo(self) -> bool:
        return self.event.snapshots is not None and secrecy.may_undo(self.member, self.event)

    @cached_property
    def action(self) -> Action | None:
        try:
            return find_action(self.event.system, self.event.kind, of_table=not self.event.subject)
        except NotFound:
            return None

    @property
    def direct(self) -> bool:
        return self.action is not None and self.action.direct

    @property
    def heading(self) -> str:
        return self.action.title if self.action else self.event.kind.replace("-", " ").capitalize()

    @property
    def result_template(self) -> str:
        played = self.whole and self.event.status in (Event.Status.DONE, Event.Status.UNDONE)
        return self.action.result_template if self.action and played else ""

    def _choices(self, pause: Pause) -> list[Json]:
        hints: Mapping[Any, str] = {}
        # An event that is being read from a file has no row yet, and no sheet to look at.
        if self.event.pk and pause.question.choices and self.action and self.action.hints:
            play = Play(self.member, PlayTable(), self.event.subject, pause.pins)
            if self.world:
                play.borrow(self.world)
            hints = self.action.hints(play)
        return [vars(each) | {"hint": hints.get(each.value, each.hint)} for each in pause.question.choices]

    def _rolls(self, places: Iterable[int]) -> list[Json]:
        allowed = ("all", "gm") if self.member.is_gm else ("all",) if self.whole else ()
        rolls = (self.event.tape[place] for place in places)
        return [
            {
                "name": roll["name"],
                "values": list(roll["values"]),
                "by_hand": roll["by_hand"],
                "sides": roll["sides"],
            }
            for roll in rolls
            if roll["seen"] in allowed
        ]


def events(
    member: Member,
    *,
    character: Character | None = None,
    kind: str = "",
    search: str = "",
    before: int | None = None,
) -> QuerySet[Event]:
    """Latest first. Paging by `before` costs the same however long the log is."""
    found = secrecy.visible_events(member).defer("snapshots", "asked", "search")
    order, filed = "seq", Q()
    if character:
        order, filed = (
            "mentions__seq",
            Q(mentions__campaign_id=member.campaign_id, mentions__subject=character.key),
        )
        if character.visibility != Character.Visibility.OPEN and not member.is_gm:
            filed &= Q(subject=character.key)
    if before is not None:
        filed &= Q(**{f"{order}__lt": before})
    if kind:
        filed &= Q(kind=kind)
    for word in search_words(search):
        filed &= Q(search__contains=word)
    return found.filter(filed).order_by(f"-{order}")


def latest(member: Member, count: int, **filters: Any) -> list[Seen]:
    """For lists, which show no working."""
    return [Seen(member, event) for event in events(member, **filters).defer(*WORKING)[:count]]


def lately(member: Member, count: int, character: Character | None = None) -> list[Seen]:
    """The end of the log, beside a sheet or the party."""
    key, visibility = (character.key, character.visibility) if character else ("", "")
    return [Seen(member, event) for event in _lately(member, key, visibility=visibility, count=count)]


@prepared
def _lately(member: Member, key: str, *, visibility: str, count: int) -> QuerySet[Event]:
    character = Character(key=key, visibility=visibility) if visibility else None
    return events(member, character=character).defer(*WORKING)[:count]


def since(member: Member, after: int, count: int) -> list[Seen]:
    """The latest that stand, of the events between `after` and the campaign's `seq` as `member` has it."""
    return [Seen(member, event) for event in _between(member, after, member.campaign.seq, count=count)]


@prepared
def _between(member: Member, after: int, last: int, *, count: int) -> QuerySet[Event]:
    found = events(member).filter(seq__gt=after, seq__lte=last)
    return found.exclude(status=Event.Status.UNDONE).defer(*WORKING)[:count]


def waiting(world: World) -> list[Seen]:
    found = sorted(_waiting(world.member), key=lambda event: event.seq)
    return [Seen(world.member, event, world) for event in found]


@prepared
def _waiting(member: Member) -> QuerySet[Event]:
    return secrecy.visible_events(member).filter(status=Event.Status.WAITING)


def shown(member: Member, found: list[Event]) -> list[Json]:
    """Events in the API, where ids stand in place of keys."""
    items = [_in_api(Seen(member, event)) for event in found]
    references = list(_references(items))
    for name, model in REFERENCES.items():
        holders = [holder for holder, field in references if field == name]
        keys = {holder[name] for holder in holders}
        rows = model._default_manager.filter(campaign_id=member.campaign_id, key__in=keys)
        ids = dict(rows.values_list("key", "pk")) if keys else {}
        for holder in holders:
            holder[name] = ids.get(holder[name])
    return items


def _in_api(seen: Seen) -> Json:
    event = seen.event
    return {
        "id": event.pk,
        "seq": event.seq,
        "at": event.at,
        "who": event.who,
        "character": event.subject or None,
        "system": event.system or None,
        "kind": event.kind,
        "status": event.status,
        "summary": event.summary,
        "rolls": seen.rolls,
        "steps": [{"text": step["text"], "rule": step["rule"]} for step in seen.steps if step["text"]],
        "result": seen.result,
        "changes": seen.changes,
        "forced": seen.forced,
        "direct": seen.direct,
        "secret": event.audience == Event.Audience.GM,
        "question": seen.question,
    }


def _references(value: Any) -> Iterator[tuple[Json, str]]:
    if isinstance(value, list):
        for item in value:
            yield from _references(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name in REFERENCES and isinstance(item, str):
                yield value, name
            else:
                yield from _references(item)
