"""Searching the games' rules."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from campaign.models import Campaign
from campaign.reference import sections_of
from campaign.text import search_words, searchable
from rulebook.reference import Chart, Section, Text


class Passage(NamedTuple):
    """A section, with those of its parts that a search found."""

    system: str
    section: Section
    parts: list[Text | Chart]


def passages(campaign: Campaign, systems: Iterable[str], search: str = "") -> list[Passage]:
    """Returns what matches in these games' rules, best first. Without a search, it returns all in order."""
    wanted, found = search_words(search), []
    for system in systems:
        for section in sections_of(system, campaign.options_for(system)):
            parts = [
                part for part in section.body if all(word in _words(section.title, part) for word in wanted)
            ]
            if parts:
                found.append(Passage(system, section, parts))
    return sorted(found, key=lambda passage: _relevance(passage.section, wanted), reverse=True)


def _relevance(section: Section, wanted: list[str]) -> tuple[int, ...]:
    """Ranks a section by the words in its title, then in its charts' titles, then by how often its text has them.

    Only the start of a word counts, so that "rest" ranks "Rest" above "interest".
    """
    starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in wanted]
    charts = " ".join(part.title for part in section.body if isinstance(part, Chart))
    text = " ".join(_words(section.title, part) for part in section.body)
    in_title = sum(1 for start in starts if start.search(searchable(section.title)))
    in_charts = sum(1 for start in starts if start.search(searchable(charts)))
    return in_title, in_charts, sum(len(start.findall(text)) for start in starts)


@lru_cache(maxsize=2_000)
def _words(title: str, part: Text | Chart) -> str:
    if isinstance(part, Text):
        return searchable(f"{title} {part.text} {'ruling' if part.ruling else ''}")
    cells = (cell for row in part.rows for cell in row)
    return searchable(" ".join([title, part.title, *part.header, *cells]))
