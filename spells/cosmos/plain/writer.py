"""Lays the form's boxes out in 80 columns, in such a way that `reader` gives each back unchanged."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from spells.cosmos.canonical import BANDS, Box
from spells.cosmos.plain import notation
from spells.cosmos.plain.notation import GUARD, LABEL, width

PAGE, COLUMN, GAP = 80, 39, 2
INDENT = "  "
_MARKS = {"\n": "¶", "": "¬", " ": " ¬"}
_LIKE_A_GAP = re.compile(r"(?<= )(?=[ |])|(?<=_)(?=_)")
_WORD_START = re.compile(r"(?<=[ _|])(?=\S)")


def write(heading: str, boxes: Mapping[str, str] | None) -> str:
    """Lays out the form. Without `boxes`, it is the blank one with its ruled lines."""
    rows = [heading, "=" * PAGE]
    bands: list[tuple[tuple[Box, ...], ...]] = list(BANDS)
    if boxes:
        bands.append(((Box(notation.NUMBERS, notation.NUMBERS_LABEL),),))
    for band in bands:
        room = PAGE if len(band) == 1 else COLUMN
        columns = [_column(column, boxes, room) for column in band]
        if boxes and _stands_alone(band[0][0]):
            rows.append("")
        for left, *right in zip_longest(*columns, fillvalue=""):
            rows.append((left + " " * (COLUMN + GAP - width(left)) + "".join(right)).rstrip(" "))
    return "\n".join(rows) + "\n"


def _column(column: Sequence[Box], boxes: Mapping[str, str] | None, room: int) -> list[str]:
    drawn = (_filled(box, boxes[box.key], room) if boxes else _blank(box, room) for box in column)
    return [row for rows in drawn for row in rows]


def _stands_alone(box: Box) -> bool:
    """Whether its label has a row to itself."""
    return box.key in notation.WIDE or box.label.startswith("Results")


def _blank(box: Box, room: int) -> list[str]:
    return [f"{box.label}: ".ljust(room, "_"), *["_" * room] * (box.lines - 1)]


def _filled(box: Box, text: str, room: int) -> list[str]:
    if not text:
        return _blank(box, room)[:1]
    rows = [f"{box.label}:"] if _stands_alone(box) else []
    wrapped = list(_wrapped(text, INDENT if rows else f"{box.label}: ", room))
    for (lead, row, joint), (_, following, _) in zip(wrapped, [*wrapped[1:], ("", "", "")], strict=True):
        runs_on = row and notation.runs_on(lead + row, following, in_column=room == COLUMN)
        assumed = " " if runs_on else "\n"
        mark = "" if joint == assumed else _MARKS[joint]
        rows.append((lead + row + mark).rstrip(" "))
    return rows


def _wrapped(text: str, lead: str, room: int) -> Iterator[tuple[str, str, str]]:
    """Each row's lead and text, and what joins it to the next. Two columns are kept for a mark."""
    for line in text.split("\n"):
        joint = ""
        while joint != "\n":
            row, joint, line = _first_row(line, room - 2 - width(lead), in_column=room == COLUMN)
            yield lead, row, joint
            lead = INDENT


def _first_row(line: str, room: int, *, in_column: bool) -> tuple[str, str, str]:
    """Splits a line into as much as fits once it is guarded, the joint to the rest, and the rest."""
    end = room + 1
    while True:
        end, joint = _break(line, end - 1)
        row = _guarded(line[:end], in_column)
        if width(row) <= room:
            return row, joint, line[end + len(joint) :]


def _break(line: str, most: int) -> tuple[int, str]:
    if most >= len(line):
        return len(line), "\n"
    space = line.rfind(" ", 1, most + 1)
    return (space, " ") if space > 0 else (most, "")


def _guarded(text: str, in_column: bool) -> str:
    """Adds a guard wherever the reader would take the text for a gap, a label or a rule."""
    row = notation.encoded(text)
    if in_column:
        whole = _LIKE_A_GAP.sub(GUARD, row)
        row = _WORD_START.sub(lambda word: GUARD if _reads_as_label(whole, word.start()) else "", whole)
    if row.startswith((" ", "_", "|")) or LABEL.match(row) or notation.BORDER.fullmatch(row):
        row = GUARD + row
    return row + GUARD if row.endswith((" ", "_", "|")) else row


def _reads_as_label(row: str, at: int) -> bool:
    label = LABEL.match(row, at)
    return label is not None and (":" in label[0] or row.endswith(notation.APART, 0, at))
