"""Lists in the API: `items`, and the `count` of them all."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Schema

Json = dict[str, Any]


class Page(Schema):
    limit: int = Field(100, ge=0, le=1_000)
    offset: int = Field(0, ge=0, lt=10**18)


def listing(
    rows: QuerySet[Any] | Sequence[Any], page: Page, show: Callable[[list[Any]], Sequence[Any]] = list
) -> Json:
    """Returns a page of rows as a `Listing`. `show` gets the whole page, so that it can load in bulk."""
    found = list(rows[page.offset : page.offset + page.limit])
    if not page.offset and len(found) < page.limit:
        rows = found  # They are all here, so counting them takes no query.
    return {"items": show(found), "count": len(rows) if isinstance(rows, Sequence) else rows.count()}
