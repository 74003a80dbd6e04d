"""Events as the API shows them."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from django.db.models import Model
from pydantic import Field

from campaign import models
from campaign.web.answers import Answer
from campaign.web.pagination import Json
from characters.engine.history.visible import VisibleEvent, seen_by
from characters.models import Character, Request
from rulebook.tape import Call, Choice
from spells.models import Spell

REFERENCES: dict[str, type[Model]] = {"character": Character, "spell": Spell, "request": Request}


class Roll(Answer):
    name: str
    values: list[int | str]
    by_hand: bool
    sides: int


class Step(Answer):
    text: str
    rule: str


class Change(Answer):
    who: str
    text: str


class Forced(Answer):
    reason: str
    refusals: list[str]


class Question(Answer):
    """Only those who may answer get `field`, `choices`, `span` and `call`."""

    for_: Literal["player", "gm"] = Field(alias="for")
    kind: str
    prompt: str
    field: str = ""
    choices: list[Choice] = Field(default_factory=list)
    span: tuple[int, int] | None = None
    call: Call | None = None


class Event(Answer):
    id: int
    seq: int
    at: datetime
    who: str
    character: int | None
    system: str | None
    kind: str
    status: models.Event.Status
    summary: str
    rolls: list[Roll]
    steps: list[Step]
    result: dict[str, Any]
    """Depends on `system` and `kind`. Each action's own route describes it."""
    changes: list[Change]
    forced: Forced | None
    direct: bool
    secret: bool
    question: Question | None


def shown(member: models.Viewer, found: list[models.Event]) -> list[Event]:
    """Returns events for the API, with ids in place of keys."""
    return answered(member, seen_by(member, found))


def answered(member: models.Viewer, visible: list[VisibleEvent]) -> list[Event]:
    """Does as `shown` does, for events that have been read for this viewer already."""
    keyed = [{"character": seen.event.subject or None, "result": seen.result} for seen in visible]
    _replace_keys(member.campaign_id, keyed)
    return [_event(seen, **with_ids) for seen, with_ids in zip(visible, keyed, strict=True)]


def _event(seen: VisibleEvent, character: Any, result: Any) -> Event:
    return Event.of(
        seen.event,
        character=character,
        system=seen.event.system or None,
        rolls=seen.rolls,
        steps=[step for step in seen.steps if step["text"]],
        result=result,
        changes=seen.changes,
        forced=seen.forced,
        direct=seen.direct,
        secret=seen.event.audience == models.Event.Audience.GM,
        question=seen.question,
    )


def _replace_keys(campaign_id: int, data: Any) -> None:
    """Puts each row's id in place of its key, with one query for each kind of row."""
    references = list(_references(data))
    for name, model in REFERENCES.items():
        holders = [holder for holder, field in references if field == name]
        if keys := {holder[name] for holder in holders}:
            rows = model._default_manager.filter(campaign_id=campaign_id, key__in=keys)
            ids = dict(rows.values_list("key", "pk"))
            for holder in holders:
                holder[name] = ids.get(holder[name])


def _references(value: Any) -> Iterator[tuple[Json, str]]:
    """Yields each dictionary, at any depth, that holds a row's key, with the name of that field."""
    if isinstance(value, list):
        for item in value:
            yield from _references(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name in REFERENCES and isinstance(item, str):
                yield value, name
            else:
                yield from _references(item)
