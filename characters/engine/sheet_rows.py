"""Sheets that span several tables: reading any number in one query, and keeping a list in its table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from django.db.models import F, Model, Value
from django.db.models.functions import JSONObject

Item = TypeVar("Item")
Part = tuple[type[Model], str, Mapping[str, str]]
"""A model, its field that holds the character's id, and the source of each value to read."""
Row = tuple[int, str, dict[str, Any]]


def reader(parts: Mapping[str, Part]) -> Callable[[list[int]], list[Row]]:
    """Reads the rows of these characters as (character id, part, values), each part in the order of its ids."""

    def union(character_ids: list[int]) -> Iterable[tuple[Any, ...]]:
        first, *rest = (
            model._default_manager.filter(**{f"{owner}__in": character_ids})
            .annotate(owner=F(owner), part=Value(part), row=JSONObject(**sources), order=F("pk"))
            .values_list("owner", "part", "row", "order")
            for part, (model, owner, sources) in parts.items()
        )
        rows: Iterable[tuple[Any, ...]] = first.union(*rest, all=True)
        return rows

    return lambda character_ids: [row[:3] for row in sorted(union(character_ids), key=itemgetter(3))]


def save_items(
    model: type[Model],
    owner: Mapping[str, Any],
    before: Sequence[Item],
    after: Sequence[Item],
    columns: Callable[[Item], Mapping[str, Any]],
) -> None:
    """Keeps one of a sheet's lists in a table of its own, to be read back in id order."""
    kept = len(before) if tuple(after[: len(before)]) == tuple(before) else 0
    if before and not kept:
        model._default_manager.filter(**owner).delete()
    model._default_manager.bulk_create([model(**owner, **columns(item)) for item in after[kept:]])
