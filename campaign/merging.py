"""Merges two people's edits of one text, line by line, so that neither loses a word."""

from dataclasses import dataclass
from difflib import SequenceMatcher


@dataclass(frozen=True)
class Merged:
    text: str
    clashed: bool
    """Both changed the same lines. The text has the other person's version of those, and then this one's."""


def merge(base: str, mine: str, theirs: str) -> Merged:
    """Returns `base` with the changes that made `mine` and those that made `theirs`."""
    old, my_lines, their_lines = (text.splitlines() for text in (base, mine, theirs))
    in_mine, in_theirs = _kept(old, my_lines), _kept(old, their_lines)
    anchors = [(at, in_mine[at], in_theirs[at]) for at in sorted(in_mine.keys() & in_theirs.keys())]
    lines: list[str] = []
    clashed, start, my_start, their_start = False, 0, 0, 0
    for end, my_end, their_end in [*anchors, (len(old), len(my_lines), len(their_lines))]:
        was, my_part, their_part = (
            old[start:end],
            my_lines[my_start:my_end],
            their_lines[their_start:their_end],
        )
        if my_part in (was, their_part):
            lines += their_part
        elif their_part == was:
            lines += my_part
        else:
            lines += their_part + my_part
            clashed = clashed or bool(was)  # Two additions in one place are simply both kept.
        lines += old[end : end + 1]
        start, my_start, their_start = end + 1, my_end + 1, their_end + 1
    return Merged("\n".join(lines), clashed)


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    """Returns the new place of each line that is still there, by its old place."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}
