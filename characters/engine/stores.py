"""A store moves frozen state in and out of SQL tables. The journal compares, logs and undoes through it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from django.utils.functional import cached_property
from pydantic import TypeAdapter

from campaign.errors import Conflict
from characters.engine import items
from characters.engine.world import World
from rulebook.table import Table

S = TypeVar("S")


@dataclass(frozen=True)
class LogLine:
    """A line for the log. It is kept from players if it is `secret`, or `about` the key of something secret."""

    text: str
    about: tuple[str, ...] = ()
    secret: bool = False


Readout = Mapping[str, str | int | LogLine | Sequence[str | LogLine]]


class Store(ABC, Generic[S]):
    """Loads and writes one kind of frozen dataclass, by key."""

    kind: str
    state: type[S]
    writing: frozenset[str] = frozenset()
    """The fields of text, such as notes. Editing them doesn't block an undo, and an undo doesn't revert them."""
    gm_undoes = False
    """Whether only a GM can undo an action that changed one of its states."""
    versioned = False
    """Whether its states are under characters' keys, and a change raises that character's version."""

    @abstractmethod
    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, S]: ...

    @abstractmethod
    def write(self, world: World, key: str, before: S | None, after: S | None) -> None: ...

    def subjects(self, key: str, state: S) -> tuple[str, ...]:
        """Returns the keys that a change is filed under. A later event under one of them blocks its undo."""
        return (key,)

    def readout(self, world: World, state: S) -> Readout:
        """Returns the labelled values that the log reports when they change, as in "PP 10 → 9"."""
        return {}

    def inventory(self, world: World, state: S) -> Readout:
        """Returns the labelled values for a reader who has never seen this state, such as a GM in a review."""
        return self.readout(world, state)

    def rewind(self, state: S, table: Table) -> S:
        """Adjusts a state that undo is restoring, such as by shuffling in cards that were seen."""
        return state

    def describe(self, world: World, before: S | None, after: S | None) -> Iterator[LogLine]:
        """Yields a line for each value of the `readout` that differs."""
        if before is None or after is None:
            return
        old, new = self.readout(world, before), self.readout(world, after)
        for label in {**old, **new}:
            if old.get(label) != new.get(label):
                yield from _difference(label, old.get(label), new.get(label))

    def preview(self, world: World, now: S | None, then: S | None) -> list[LogLine]:
        """Returns lines for a GM who is about to put a state back. There is always one at least."""
        if now is None or then is None:
            return [LogLine(f"The {self.kind} data is {'removed' if then is None else 'brought back'}")]
        return list(self.describe(world, now, then)) or [LogLine(f"Details in {self.kind} are put back")]

    def snapshot(self, before: S | None, after: S | None) -> dict[str, Any]:
        """Returns both states as JSON, with only the fields that differ.

        A field that is a tuple goes under `items` instead, as the places and values of those that went and came.
        """
        differing, lists = None, {}
        if before is not None and after is not None:
            names = (field.name for field in fields(before))  # type: ignore[arg-type]
            differing = {name for name in names if getattr(before, name) != getattr(after, name)}
            for name in sorted(differing & self._lists.keys()):
                lists[name] = self._changed_items(name, getattr(before, name), getattr(after, name))
                differing.remove(name)
        states = {
            when: None if state is None else self.json.dump_python(state, mode="json", include=differing)
            for when, state in (("before", before), ("after", after))
        }
        return {**states, "items": lists} if lists else states

    def undone(self, now: S | None, part: Mapping[str, Any], keeping: Container[str] = ()) -> S | None:
        """Returns the present state with a snapshot undone, apart from the fields to keep."""
        if part["before"] is None:
            return None
        before = {name: old for name, old in part["before"].items() if name not in keeping}
        for name, changed in part.get("items", {}).items():
            if now is None or name not in self._lists:
                raise Conflict("later-action", f"There is no list of {name[:40]} to put back.")
            went, came = (self._read_items(name, changed[way]) for way in ("went", "came"))
            before[name] = items.undone(getattr(now, name), went, came)
        present = {} if now is None else self.json.dump_python(now)
        return self.json.validate_python({**present, **before})

    @cached_property
    def json(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state)

    @cached_property
    def _lists(self) -> dict[str, TypeAdapter[Any]]:
        """The fields that a snapshot keeps item by item."""
        return {
            name: TypeAdapter(hint)
            for name, hint in get_type_hints(self.state).items()
            if get_origin(hint) is tuple and get_args(hint)[-1] is ... and name not in self.writing
        }

    def _changed_items(self, name: str, old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
        def written(values: Sequence[Any], places: list[int]) -> list[dict[str, Any]]:
            dumped = self._lists[name].dump_python(tuple(values[place] for place in places), mode="json")
            return [{"at": place, "item": item} for place, item in zip(places, dumped, strict=True)]

        went, came = items.differing(old, new)
        return {"went": written(old, went), "came": written(new, came)}

    def _read_items(self, name: str, written: Sequence[Mapping[str, Any]]) -> list[tuple[int, Any]]:
        values = self._lists[name].validate_python([each["item"] for each in written])
        return list(zip((each["at"] for each in written), values, strict=True))


def _difference(label: str, old: Any, new: Any) -> Iterable[LogLine]:
    """Words a changed value as old → new, and a changed list by what went and what came."""
    if isinstance(old, list | tuple) or isinstance(new, list | tuple):
        were, are = Counter(map(_line, old or ())), Counter(map(_line, new or ()))
        moves = [("−", item) for item in were - are] + [("+", item) for item in are - were]
        return [LogLine(f"{label}: {sign} {item.text}", item.about, item.secret) for sign, item in moves]
    was, now = _line(old), _line(new)
    return [LogLine(f"{label} {was.text} → {now.text}", was.about + now.about, was.secret or now.secret)]


def _line(value: object) -> LogLine:
    if isinstance(value, LogLine):
        return value
    return LogLine("none" if value in (None, "") else str(value))
