"""Searching characters by name and tag, without loading them."""

from django.db.models import QuerySet

from campaign.models import Viewer
from campaign.text import folded, search_words, searchable
from characters.models import Character


def matching(
    viewer: Viewer, rows: QuerySet[Character], search: str = "", tag: str = ""
) -> QuerySet[Character]:
    """Narrows rows to those with this tag, and with each word of the search in their name or tags.

    Tags are the GM's, so for a player no character has any.
    """
    words, tag = search_words(search), folded(tag)
    if not (words or tag):
        return rows

    def matches(name: str, tags: list[str]) -> bool:
        text = searchable(" ".join([name, *tags]))
        return all(word in text for word in words) and (not tag or tag in map(folded, tags))

    found = rows.values_list("pk", "name", "tags")
    return rows.filter(pk__in=[pk for pk, name, tags in found if matches(name, tags if viewer.is_gm else [])])
