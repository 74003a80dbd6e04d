"""Keeping what a page has worked out, for the pages that follow it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from django.core.cache import cache
from django.db import transaction

from campaign.models import Member

T = TypeVar("T")


def until_next_change(member: Member, name: str, read: Callable[[], T]) -> T:
    """Returns what `read` does, from the cache if this process has read it for the member at the same `seq`.

    It is for drawing pages. An action can't use it, because the `seq` moves only after its writes.
    """
    campaign = member.campaign
    key = f"{name}:{campaign.pk}:{campaign.created.timestamp()}:{campaign.seq}:{member.pk}:{member.role}"
    found = cache.get(key)
    if found is None:
        found = read()
        # Only on commit, because a seq that is rolled back will be used again.
        transaction.on_commit(partial(cache.set, key, found))
    return cast(T, found)
