"""A sheet's lists, such as its purchases or effects, in and out of SQL tables of their own."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

Item = TypeVar("Item")
# The columns that the rules' dataclasses call by another name.
FIELD_NAMES = {"serial": "id", "spell__key": "spell", "caster__key": "caster", "target__key": "target"}


def columns_of(item: type) -> list[str]:
    """Returns what `values()` must read in order to make this dataclass."""
    columns = {name: column for column, name in FIELD_NAMES.items()}
    return [columns.get(field.name, field.name) for field in fields(item)]


def load_items(rows: QuerySet[Any, dict[str, Any]], owner: str) -> defaultdict[int, list[dict[str, Any]]]:
    """Groups a `values()` queryset by its `owner` column, each list in the order that it was saved."""
    items = defaultdict(list)
    for row in rows.order_by("pk"):
        items[row.pop(owner)].append(
            {FIELD_NAMES.get(column, column): value for column, value in row.items()}
        )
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
