"""Parses a file's bytes into plain values, and gives each fault its path in the file."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import Any, TypeVar

import pydantic
from django.db import OperationalError

from campaign import text
from campaign.errors import BadInput
from campaign.spool import Scratch, Shelf, Spool
from campaign.web import schemas
from rulebook import limits
from rulebook.refusal import Refusal
from transfer.parsing import Parser, Readable

T = TypeVar("T")
Json = dict[str, Any]

Outline = Mapping[str, Any]
"""Where a file's long parts are.

Each name has `SPOOLED`, the outline of an object, or a list that holds the outline of every item.
"""

SPOOLED = "spooled"
"""Marks a list that is read into a `Spool`, or an object that is read into a `Shelf`."""
# A line of the log can quote several texts of full length, and a snapshot can hold a portrait.
LONGEST = 10 * limits.TEXT
TOO_DEEP = f"The JSON is nested more than {schemas.DEEPEST} deep."
ELSEWHERE = {
    "campaign": "This file holds a whole campaign. Import it from the page that lists your campaigns.",
    "character": "This file holds one character. Open a campaign, and import it as a new character.",
    "pack": "This file is a pack. Open a campaign, and import it from Packs in the menu.",
}


class Damaged(BadInput):
    """A fault in a file: what is wrong, and the path to it."""

    def __init__(self, reason: str, *path: str | int) -> None:
        self.reason, self.path = reason, path
        where = ".".join(str(step)[:40] for step in path)
        found = f"{where}: {reason}" if where else reason
        super().__init__(text.clean(f"The file can’t be imported. {found}"), "bad-file")


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Turns any refusal or validation error inside the block into `Damaged` at this path."""
    try:
        yield
    except Damaged as inner:
        raise Damaged(inner.reason, *path, *inner.path) from None
    except Refusal as refusal:
        raise Damaged(refusal.message, *path) from None
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        raise Damaged(schemas.reason(fault), *path, *fault["loc"]) from None


def read_each(name: str, items: Iterable[Any], read: Callable[[Any], T]) -> Iterator[T]:
    """Yields what `read` makes of each item of the list with this name. A fault gets that item's path."""
    for place, item in enumerate(items):
        with at(name, place):
            found = read(item)
        yield found


def check_each(name: str, items: Iterable[Any], check: Callable[..., object], *given: Any) -> None:
    """Calls `check(item, *given)` for each item of the list with this name. A fault gets that item's path."""
    for place, item in enumerate(items):
        with at(name, place):
            check(item, *given)


@contextmanager
def crashing(reason: str) -> Iterator[None]:
    """Turns a crash inside the block into `Damaged`, so that bad data can't break a page later."""
    try:
        yield
    except OperationalError:
        raise
    except Exception as error:
        raise Damaged(f"{reason} ({type(error).__name__}: {str(error)[:200]})") from error


def typed(kind: pydantic.TypeAdapter[T], data: Any) -> T:
    """Returns JSON as one of the rules' dataclasses, read as strictly as a `Body`."""
    return kind.validate_json(json.dumps(data), strict=True, extra="forbid")


def document(
    source: bytes | Readable, kind: str, current: int, outline: Outline | None = None
) -> tuple[int, Json]:
    """Returns a file's format and its parts, with their text cleaned. It refuses a format newer than `current`."""
    parser = Parser(BytesIO(source) if isinstance(source, bytes) else source)
    if not parser.peek():
        raise BadInput("The file is empty. Export it again.", "bad-json")
    is_an_object = parser.peek() == "{"
    parts: Json = _read(parser, outline or {}, 0, Scratch())
    parser.finish()
    if not is_an_object:
        raise BadInput("This isn’t a file that Spellwright exported.", "wrong-file")
    found, number = parts.pop("spellwright", None), parts.pop("format", None)
    if found != kind:
        other = ELSEWHERE.get(found) if isinstance(found, str) else None
        raise BadInput(other or f"This isn’t a {kind} file that Spellwright exported.", "wrong-file")
    if type(number) is not int or number < 1:
        raise Damaged("This should be a whole number, 1 or more.", "format")
    if number > current:
        raise BadInput(
            f"This file has format {number}, and this Spellwright reads up to format {current}. "
            "Upgrade Spellwright, then import it again.",
            "newer-format",
        )
    return number, parts


def _read(parser: Parser, outline: Any, depth: int, scratch: Scratch) -> Any:
    """Reads the next value. If it doesn't fit its outline, it is read whole, and its schema refuses it later."""

    def inner(step: str | int, inner_outline: Any = None) -> Any:
        try:
            return _read(parser, inner_outline, depth + 1, scratch)
        except Damaged as fault:
            raise Damaged(fault.reason, step, *fault.path) from None

    opening = parser.peek()
    if opening == "[" and outline == SPOOLED:
        return Spool(map(inner, parser.places()), scratch)
    if opening == "{" and outline == SPOOLED:
        shelf: Shelf[Any] = Shelf(scratch)
        shelf.update((text.clean(name), inner(name)) for name in parser.names())
        return shelf
    if opening == "[" and isinstance(outline, list):
        return [inner(place, outline[0]) for place in parser.places()]
    if opening == "{" and isinstance(outline, dict):
        return {text.clean(name): inner(name, outline.get(name)) for name in parser.names()}
    try:
        return _tidied(parser.value(), depth)
    except RecursionError:
        raise Damaged(TOO_DEEP) from None


def _tidied(value: Any, depth: int) -> Any:
    """Returns the value with its text cleaned. Raises `Damaged` for what a database can't hold."""
    kind = type(value)
    if kind is str:
        if len(value) > LONGEST:
            raise Damaged("This text is too long.")
        return value if value.isprintable() else text.clean(value)
    if kind is dict or kind is list:
        if depth >= schemas.DEEPEST:
            raise Damaged(TOO_DEEP)
        for name, item in value.items() if kind is dict else enumerate(value):
            try:
                value[name] = _tidied(item, depth + 1)
            except Damaged as inner:
                raise Damaged(inner.reason, name, *inner.path) from None
        if kind is dict and not "".join(value).isprintable():
            return {text.clean(name): item for name, item in value.items()}
    elif (kind is int or kind is float) and abs(value) > 10**100:
        raise Damaged("This number is too large.")
    return value
