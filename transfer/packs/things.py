"""One thing of a pack beside the campaign's thing of that kind and name, and what an import does with it."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from os.path import commonprefix
from typing import Any, Literal

from django.utils.functional import cached_property

from campaign.text import folded
from rulebook import words
from spells.entries import FieldEdit
from transfer.reading import Json

Status = Literal["created", "updated", "unchanged", "conflict"]
NOUNS = {
    "spell": ("spell", "spells"),
    "character": ("NPC", "NPCs"),
    "school": ("school", "schools"),
    "note": ("note", "notes"),
    "deity": ("deity", "deities"),
    "temple": ("temple", "temples"),
    "word": ("word of magic", "words of magic"),
    "options": ("set of options", "sets of options"),
}
NAMED = 10
LEAD_IN = 60


def _labelled(fields: Json) -> dict[str, object]:
    return {name.replace("_", " ").capitalize(): value for name, value in fields.items()}


@dataclass
class Thing:
    id: str
    """Its kind, a colon, and what tells it from the others of that kind."""
    name: str
    item: Any
    """Its part of the pack."""
    theirs: Json
    """The fields that are compared, as the pack has them."""
    row: Any = None
    """The campaign's, if it has one."""
    ours: Json = field(default_factory=dict)
    starting: Json = field(default_factory=dict)
    """Its fields in a new campaign, if every campaign starts with it."""
    archived: bool = False
    secret: bool = False
    worded: Callable[[Json], Mapping[str, object]] = _labelled
    """Labels `theirs` or `ours` for the GM to compare."""
    status: Status = "created"
    kept: bool = False
    """Whether the campaign's differs from the pack's, and stays as it is."""

    @property
    def kind(self) -> str:
        return self.id.partition(":")[0]

    @property
    def noun(self) -> str:
        return NOUNS[self.kind][0]

    @property
    def is_written(self) -> bool:
        return self.status in ("created", "updated")

    @cached_property
    def digests(self) -> dict[str, str]:
        return {name: digest(value) for name, value in self.theirs.items()}

    @property
    def differing(self) -> list[str]:
        return [name for name, value in self.theirs.items() if self.ours.get(name) != value]

    @property
    def differs(self) -> bool:
        return self.row is not None and bool(self.differing)

    @property
    def edits(self) -> list[FieldEdit]:
        old, new = self.worded({name: self.ours.get(name) for name in self.theirs}), self.worded(self.theirs)
        pairs = ((label, _shown(old.get(label)), _shown(new.get(label))) for label in {**old, **new})
        return [FieldEdit(label, *_from_difference(was, now)) for label, was, now in pairs if was != now]

    def judge(self, remembered: Mapping[str, str]) -> None:
        """Sets its status. `remembered` has the digests of its fields in the last copy of the pack."""

        def is_unedited(name: str) -> bool:
            ours = self.ours.get(name)
            if name in remembered:
                return remembered[name] == digest(ours)
            return ours == self.starting[name] if name in self.starting else bool(remembered) and not ours

        if self.row is None:
            self.status = "created"
        elif self.archived:
            self.status = "conflict"
        elif all(remembered.get(name) == self.digests[name] for name in self.differing):
            self.status, self.kept = "unchanged", bool(self.differing)
        else:
            self.status = "updated" if all(map(is_unedited, self.differing)) else "conflict"

    def choose(self, side: str) -> None:
        """Settles it as the GM says: "take" the pack's, or "keep" the campaign's."""
        if self.kept or self.status in ("updated", "conflict"):
            self.status, self.kept = ("updated", False) if side == "take" else ("unchanged", True)


def digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def ids(kind: str, names: Iterable[str]) -> Iterator[str]:
    """Yields an id for each name. Namesakes are numbered, so that the second Guard matches the second Guard."""
    seen = Counter[str]()
    for name in map(folded, names):
        seen[name] += 1
        yield f"{kind}:{seen[name]}:{name}"


def counted(kinds: Iterable[str]) -> str:
    """`3 spells and 1 NPC`."""
    counts = Counter(kinds)
    return words.listed(
        "the options" if kind == "options" else words.count(counts[kind], *NOUNS[kind])
        for kind in NOUNS
        if counts[kind]
    )


def some(names: Iterable[str]) -> str:
    """Lists the first few names, and counts the rest."""
    every = list(names)
    rest = [f"{len(every) - NAMED:,} more"] if len(every) > NAMED else []
    return words.listed([*every[:NAMED], *rest])


def _from_difference(old: str, new: str) -> tuple[str, str]:
    """Drops the start that two long texts share, since a preview has room for only a few lines of each."""
    shared = commonprefix([old, new])  # noqa: RUF071 - these are texts, not paths
    start = shared[:-LEAD_IN].rfind(" ") + 1
    return (f"…{old[start:]}", f"…{new[start:]}") if start else (old, new)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return words.yes_or_no(value)
    if isinstance(value, dict):
        return ", ".join(f"{name} {item}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
