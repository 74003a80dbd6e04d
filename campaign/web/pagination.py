"""Lists in the API: `items`, and the `count` of them all."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from ninja import Field, Schema

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")
Json = dict[str, Any]


class Page(Schema):
    limit: int = Field(100, ge=0, le=1_000)
    offset: int = Field(0, ge=0, lt=10**18)


def listing(rows: QuerySet[Row], page: Page, show: Callable[[list[Row]], Sequence[Json]]) -> Json:
    """Returns a page of rows and the count of all. `show` gets the whole page, so that it can load in bulk."""
    return {"items": show(list(rows[page.offset : page.offset + page.limit])), "count": rows.count()}


def listing_of(items: list[Item], page: Page, show: Callable[[list[Item]], Sequence[Json]]) -> Json:
    """Does as `listing` does, for a list that is already in memory."""
    return {"items": show(items[page.offset : page.offset + page.limit]), "count": len(items)}
