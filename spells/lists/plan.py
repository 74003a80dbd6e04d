"""What importing a list would do to a catalogue. Making a plan changes nothing."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pydantic

from campaign import name_keys
from campaign.text import folded
from campaign.web import schemas
from spells import entries
from spells.entries import Entry, FieldEdit
from spells.kinds import SpellText
from spells.lists import cells
from spells.lists.formats import Words
from spells.lists.layout import NAME, SECRET, Layout
from spells.lists.reading import MOST_FAULTS, Line, Reading, Remark
from spells.models import Spell

Catalogue = Mapping[str, Spell]
"""The listed spells, by their `name_key`."""


@dataclass(frozen=True)
class Item:
    """A row's spell as it would be, and the one that it matches."""

    row: int
    text: SpellText
    secret: bool
    old: Entry | None

    @property
    def reworded(self) -> bool:
        return self.old is not None and self.text != self.old.text

    def edits(self, layout: Layout) -> Iterator[FieldEdit]:
        """Each field that would change, as its title and what its cell says before and after."""
        before = {**dict(self.old.text), SECRET: self.old.spell.secret} if self.old else {}
        after = {**dict(self.text), SECRET: self.secret}
        for name, value in before.items():
            if value != after[name]:
                column = layout.columns[name]
                yield FieldEdit(column.title, column.format.write(value), column.format.write(after[name]))


@dataclass
class Plan:
    reading: Reading
    created: list[Item] = field(default_factory=list)
    changed: list[Item] = field(default_factory=list)
    unchanged: list[Item] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)

    @property
    def writes(self) -> int:
        return len(self.created) + len(self.changed)

    def fingerprint(self) -> str:
        """Returns a digest of all that the plan would write, and of what it would overwrite."""
        digest = hashlib.sha256()
        for item in (*self.created, *self.changed):
            over = (item.old.revision.key, item.old.spell.secret) if item.old else None
            digest.update(f"{over}{item.secret}{item.text.model_dump_json()}".encode())
        return digest.hexdigest()


def make(reading: Reading, catalogue: Catalogue) -> Plan:
    plan = Plan(reading, skipped=list(reading.skipped), faults=list(reading.faults))
    twins = name_keys.twins_among(catalogue)
    lines = [(_key(line.values[NAME], catalogue, twins), line) for line in reading.lines]
    matches = {name: catalogue[name] for name, _ in lines if name in catalogue}
    olds = dict(zip(matches, entries.read(matches.values()), strict=True))
    firsts: dict[str, Item] = {}
    for name, line in lines:
        if len(plan.faults) >= 2 * MOST_FAULTS:
            break
        try:
            item = _item(reading.layout, line, olds.get(name))
        except pydantic.ValidationError as error:
            plan.faults += [_fault(reading, line, fault) for fault in error.errors()]
            continue
        first = firsts.setdefault(name, item)
        if first is not item:
            _note_repeat(plan, first, item)
        elif not item.old:
            plan.created.append(item)
        elif item.reworded or item.secret != item.old.spell.secret:
            plan.changed.append(item)
        else:
            plan.unchanged.append(item)
    plan.faults = sorted(plan.faults, key=lambda fault: fault.row)[:MOST_FAULTS]
    plan.skipped.sort(key=lambda remark: remark.row)
    return plan


def _key(name: str, catalogue: Catalogue, twins: Mapping[str, str]) -> str:
    """Returns the key under which a row's spell is listed, or would be. Of twins, it is the one so spelled."""
    key = folded(name)
    if key not in twins:
        return key
    return name_keys.twin_key(name) if name_keys.twin_key(name) in catalogue else twins[key]


def _item(layout: Layout, line: Line, old: Entry | None) -> Item:
    """Merges a row over the spell that it matches. An empty cell clears a text, and resets other fields."""
    fields = {**old.text.model_dump(), SECRET: old.spell.secret} if old else {}
    for name in line.blank:
        fields.pop(name, None)
        if isinstance(layout.columns[name].format, Words) and layout.columns[name].default is not None:
            fields[name] = ""
    fields |= line.values
    if old:
        fields[NAME] = old.name
    # Leaving a cell empty never gives a secret away.
    secret = fields.pop(SECRET, bool(old and old.spell.secret))
    return Item(line.row, layout.text.model_validate(fields), secret, old)


def _fault(reading: Reading, line: Line, fault: Mapping[str, Any]) -> Remark:
    name, *inside = fault["loc"] or ("",)
    part = "".join(f"{cells.shown(each)}: " for each in inside if isinstance(each, str))
    reason = schemas.reason(fault).replace("Input should", "It should").replace("String should", "It should")
    return Remark(line.row, part + reason, reading.where(name) if name else "")


def _note_repeat(plan: Plan, first: Item, item: Item) -> None:
    name = cells.shown(item.text.name)
    if (dict(item.text) | {NAME: ""}, item.secret) == (dict(first.text) | {NAME: ""}, first.secret):
        plan.skipped.append(Remark(item.row, f"“{name}” repeats row {first.row:,}."))
    else:
        advice = f"“{name}” is also in row {first.row:,}, with other values. Keep one, or rename one."
        plan.faults.append(Remark(item.row, advice, plan.reading.where(NAME)))
