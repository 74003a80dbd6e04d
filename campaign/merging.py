"""Merges two people's edits of one text, line by line, so that neither loses a word."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher


@dataclass(frozen=True)
class Merged:
    text: str
    clashed: bool
    """Both changed the same lines. The text has the other person's version of those, and then this one's."""


@dataclass(frozen=True, order=True)
class _Edit:
    """The `lines` that one person put in place of the old ones from `start` up to `end`."""

    start: int
    end: int
    is_mine: bool
    lines: list[str]


def merge(base: str, mine: str, theirs: str) -> Merged:
    """Returns `base` with the changes that made `mine` and those that made `theirs`."""
    old = base.splitlines()
    edits = sorted([*_edits(old, mine, is_mine=True), *_edits(old, theirs, is_mine=False)])
    merged, clashed = [], False
    for start, end, group in _overlapping(edits):
        their_part, my_part = (
            _applied(old, start, end, [each for each in group if each.is_mine == side])
            for side in (False, True)
        )
        if my_part in (old[start:end], their_part):
            lines = their_part
        elif their_part == old[start:end]:
            lines = my_part
        else:
            lines = their_part + my_part
            clashed = clashed or start < end  # Two additions in one place are simply both kept.
        merged.append(_Edit(start, end, True, lines))
    return Merged("\n".join(_applied(old, 0, len(old), merged)), clashed)


def _edits(old: list[str], text: str, *, is_mine: bool) -> Iterator[_Edit]:
    new = text.splitlines()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield _Edit(start, end, is_mine, new[new_start:new_end])


def _overlapping(edits: list[_Edit]) -> Iterator[tuple[int, int, list[_Edit]]]:
    """Groups the sorted edits that share a line or add at one place. Yields each group after its start and end."""
    group: list[_Edit] = []
    start = end = 0
    for edit in edits:
        if group and edit.start >= end and (edit.start, edit.end) != (start, end):
            yield start, end, group
            group = []
        if not group:
            start = edit.start
        group.append(edit)
        end = max(end, edit.end)
    if group:
        yield start, end, group


def _applied(old: list[str], start: int, end: int, edits: list[_Edit]) -> list[str]:
    """Returns the old lines from `start` up to `end`, with these edits made."""
    lines: list[str] = []
    for edit in edits:
        lines += old[start : edit.start] + edit.lines
        start = edit.end
    return lines + old[start:end]
