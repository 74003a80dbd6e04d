"""The difference between two lists, so that an event keeps only the items that it changed."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any, TypeVar

from campaign.errors import Conflict

T = TypeVar("T")


def differing(before: Sequence[Any], after: Sequence[Any]) -> tuple[list[int], list[int]]:
    """Returns the places in `before` of the items that went, and the places in `after` of those that came."""
    # Most changes are at the end of a long list, and the matcher is slow on equal items.
    start, shorter = 0, min(len(before), len(after))
    while start < shorter and before[start] == after[start]:
        start += 1
    old, new = ([repr(item) for item in items[start:]] for items in (before, after))
    went: list[int] = []
    came: list[int] = []
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            went += range(start + old_from, start + old_to)
            came += range(start + new_from, start + new_to)
    return went, came


def undone(now: Sequence[T], went: Sequence[tuple[int, T]], came: Sequence[tuple[int, T]]) -> tuple[T, ...]:
    """Returns the list without the items that came, and with those that went back in their places."""
    items = list(now)
    for place, item in reversed(came):
        if items[place : place + 1] == [item]:
            del items[place]
        elif item in items:
            items.remove(item)
        else:
            raise Conflict("later-action", "Something that this added has been changed since.")
    for place, item in went:
        items.insert(place, item)
    return tuple(items)
