"""A sheet in and out of its row, and its lists, such as its purchases, in and out of rows of their own."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, TypeVar

from django.core.cache import cache
from django.db import transaction
from django.db.models import Model

from characters.engine.stores import LogLine, Store
from characters.engine.world import World
from characters.models import Character

Item = TypeVar("Item")
S = TypeVar("S")
# The columns that the rules' dataclasses call by another name.
FIELD_NAMES = {"serial": "id", "spell__key": "spell", "caster__key": "caster", "target__key": "target"}


def load_items(
    model: type[Model], owner: str, ids: Sequence[int], columns: Sequence[str]
) -> defaultdict[int, list[dict[str, Any]]]:
    """Returns the list of each sheet with one of these ids, in the order saved. `owner` is the column with that id."""
    rows = model._default_manager.filter(**{f"{owner}__in": ids}).order_by("pk")
    items = defaultdict(list)
    for row in rows.values(owner, *columns):
        owner_id = row.pop(owner)
        items[owner_id].append({FIELD_NAMES.get(column, column): value for column, value in row.items()})
    return items


def save_items(
    model: type[Model],
    owner: Mapping[str, Any],
    before: Sequence[Item],
    after: Sequence[Item],
    columns: Callable[[Item], Mapping[str, Any]],
) -> None:
    """Stores a list. If it has only grown, the new items are added; otherwise all are written again."""
    only_grew = tuple(after[: len(before)]) == tuple(before)
    kept = len(before) if only_grew else 0
    if not only_grew:
        model._default_manager.filter(**owner).delete()
    model._default_manager.bulk_create([model(**owner, **columns(item)) for item in after[kept:]])


class SheetStore(Store[S]):
    """A system's sheets, by character key. Its `kind` is the system's name.

    It keeps each of a sheet's `parts` in rows of their own, and its other fields in the columns of `model`.
    A sheet is cached until its character's version changes, so nothing but `save` may write its rows.
    """

    versioned = True
    model: type[Model]
    """It has a row for each sheet, with the character as its primary key."""
    parts: Mapping[str, tuple[type[Model], type]] = {}
    """For each such field, its model and the rules' dataclass for one row."""
    owner: str
    """The column of those models that has the sheet's id."""

    def columns(self, sheet: S) -> dict[str, Any]:
        return {name: value for name, value in vars(sheet).items() if name not in self.parts}

    def read(self, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
        """Returns the fields of each sheet with one of these ids, in as many queries for one as for many."""
        rows = {row["character_id"]: row for row in self.model._default_manager.filter(pk__in=ids).values()}
        for part, (model, item) in self.parts.items():
            items = load_items(model, self.owner, ids, _columns_of(item))
            for pk, row in rows.items():
                row[part] = items[pk]
        return rows

    def load(self, characters: Sequence[Character]) -> Mapping[str, S]:
        rows = self.read([each.pk for each in characters])
        return {each.key: self.json.validate_python(rows[each.pk]) for each in characters if each.pk in rows}

    def save(self, world: World, character: Character, before: S | None, after: S) -> None:
        if before is None:
            self.model._default_manager.create(character=character, **self.columns(after))
        elif changed := dict(self.columns(after).items() - self.columns(before).items()):
            self.model._default_manager.filter(pk=character.pk).update(**changed)
        for part, (model, _) in self.parts.items():
            old, new = _items(before, part), _items(after, part)
            if old != new:
                world.spells(key for item in new if (key := getattr(item, "spell", None)))  # All at once.
                save_items(model, {self.owner: character.pk}, old, new, partial(_row_of, world))

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, S]:
        characters = [each for each in world.characters.among(keys).values() if self.kind in each.systems]
        names = {each.key: self._cached_as(each, each.version) for each in characters}
        found = cache.get_many(names.values())
        sheets = {key: found[name] for key, name in names.items() if name in found}
        missing = [each for each in characters if each.key not in sheets]
        loaded = self.load(missing) if missing else {}
        if loaded:
            # Only on commit, because a version that is rolled back will be used again for another state.
            transaction.on_commit(lambda: cache.set_many({names[key]: loaded[key] for key in loaded}))
        return {**sheets, **loaded}

    def keep(self, character: Character, sheet: S) -> None:
        """Caches a sheet that was just written, under the version that its character is about to have."""
        transaction.on_commit(partial(cache.set, self._cached_as(character, character.version + 1), sheet))

    def _cached_as(self, character: Character, version: int) -> str:
        return f"sheet:{self.kind}:{character.pk}:{character.key}:{version}"

    def write(self, world: World, key: str, before: S | None, after: S | None) -> None:
        character = world.characters[key]
        if after is None:
            self.model._default_manager.filter(pk=character.pk).delete()  # Only undo removes a sheet.
        else:
            self.save(world, character, before, after)
        if before is None or after is None:  # The sheet was added or removed.
            character.systems = sorted(set(character.systems) ^ {self.kind})
            character.save(update_fields=["systems"])

    def preview(self, world: World, now: S | None, then: S | None) -> list[LogLine]:
        game = world.campaign.games.get(self.kind, self.kind)
        if now is None or then is None:
            return [LogLine(f"The {game} sheet is {'removed' if then is None else 'brought back'}")]
        return list(self.describe(world, now, then)) or [LogLine(f"Details of the {game} sheet are put back")]


def _items(sheet: object | None, part: str) -> tuple[Any, ...]:
    """Returns a part's rows. A part that is no list is one row or none."""
    value = getattr(sheet, part) if sheet else None
    if isinstance(value, tuple):
        return value
    return () if value is None else (value,)


def _columns_of(item: type) -> list[str]:
    """Returns what `values()` must read in order to make this dataclass."""
    columns = {name: column for column, name in FIELD_NAMES.items()}
    return [columns.get(field.name, field.name) for field in fields(item)]


def _row_of(world: World, item: Any) -> dict[str, Any]:
    """Returns an item's columns, with rows in place of the keys of spells and characters."""
    columns = {"serial" if name == "id" else name: value for name, value in vars(item).items()}
    if key := columns.get("spell"):
        columns["spell"] = world.spells([key])[key].spell
    for name in columns.keys() & {"caster", "target"}:
        columns[name] = world.characters[columns[name]]
    return columns
