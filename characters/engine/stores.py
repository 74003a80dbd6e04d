"""How frozen state gets in and out of tables. The journal compares, snapshots and undoes through these."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from characters.engine.world import World
from characters.models import Character
from rulebook.table import Table

S = TypeVar("S")


@dataclass(frozen=True)
class LogLine:
    """Words for the log. `about` and `secret` are as for a `Step`."""

    text: str
    about: tuple[str, ...] = ()
    secret: bool = False


Readout = Mapping[str, str | int | LogLine | Sequence[str | LogLine]]


class Store(ABC, Generic[S]):
    """One kind of frozen dataclass, by key."""

    kind: str
    state: type[S]

    @abstractmethod
    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, S]: ...

    @abstractmethod
    def write(self, world: World, key: str, before: S | None, after: S | None) -> None: ...

    def subjects(self, key: str, state: S) -> tuple[str, ...]:
        """The keys that a change is filed under. A later event under one of them blocks its undo."""
        return (key,)

    def readout(self, world: World, state: S) -> Readout:
        """What the log reports when it changes: a value as "PP 10 → 9", a list by what came and went."""
        return {}

    def rewind(self, state: S, table: Table) -> S:
        """The last word on a state that undo is restoring."""
        return state

    def describe(self, world: World, before: S | None, after: S | None) -> Iterator[LogLine]:
        if before is None or after is None:
            return
        old, new = self.readout(world, before), self.readout(world, after)
        for label in {**old, **new}:
            if old.get(label) != new.get(label):
                yield from _difference(label, old.get(label), new.get(label))

    def snapshot(self, before: S | None, after: S | None) -> dict[str, Any]:
        """Both states as JSON, with only the fields that differ."""
        differing = None
        if before is not None and after is not None:
            names = (field.name for field in fields(before))  # type: ignore[arg-type]
            differing = {name for name in names if getattr(before, name) != getattr(after, name)}
        return {
            when: None if state is None else self.json.dump_python(state, mode="json", include=differing)
            for when, state in (("before", before), ("after", after))
        }

    def restored(self, now: S | None, before: Mapping[str, Any] | None) -> S | None:
        if before is None:
            return None
        return self.json.validate_python(
            {**(self.json.dump_python(now) if now is not None else {}), **before}
        )

    @cached_property
    def json(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state)


class SheetStore(Store[S]):
    """A system's sheets, by character key. Its `kind` is the system's name."""

    @abstractmethod
    def load(self, characters: Sequence[Character]) -> Mapping[str, S]:
        """In a fixed number of queries."""

    @abstractmethod
    def save(self, world: World, character: Character, before: S | None, after: S) -> None: ...

    @abstractmethod
    def delete(self, character: Character) -> None:
        """Only undo removes a sheet."""

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, S]:
        having = [each for key in keys if self.kind in (each := world.characters[key]).systems]
        return self.load(having) if having else {}

    def write(self, world: World, key: str, before: S | None, after: S | None) -> None:
        character = world.characters[key]
        if after is None:
            self.delete(character)
        else:
            self.save(world, character, before, after)
        if before is None or after is None:
            character.systems = sorted(set(character.systems) ^ {self.kind})
            character.save(update_fields=["systems"])


def _difference(label: str, old: Any, new: Any) -> Iterable[LogLine]:
    if isinstance(old, list | tuple) or isinstance(new, list | tuple):
        were, are = Counter(map(_said, old or ())), Counter(map(_said, new or ()))
        moves = [("−", item) for item in were - are] + [("+", item) for item in are - were]
        return [LogLine(f"{label}: {sign} {item.text}", item.about, item.secret) for sign, item in moves]
    was, now = _said(old), _said(new)
    return [LogLine(f"{label} {was.text} → {now.text}", was.about + now.about, was.secret or now.secret)]


def _said(value: object) -> LogLine:
    return value if isinstance(value, LogLine) else LogLine("none" if value in (None, "") else str(value))
