"""One thing that a search found, and how well its name fits."""

from dataclasses import dataclass
from typing import Literal

from campaign.text import searchable

Kind = Literal["action", "page", "character", "spell", "note", "rule"]
# How well a name fits, from the best.
EXACT, BEGINS, WORDS_BEGIN, WITHIN, ELSEWHERE = range(5)


@dataclass(frozen=True)
class Hit:
    kind: Kind
    title: str
    url: str
    detail: str = ""
    id: int | None = None
    system: str = ""
    in_panel: bool = False


def fit(name: str, wanted: list[str]) -> int:
    """Returns how well a name fits the `search_words`. It is `ELSEWHERE` if the name lacks one of them."""
    text = searchable(name)
    joined, phrase = text.replace(" ", ""), "".join(wanted)
    if joined == phrase:
        return EXACT
    if joined.startswith(phrase):
        return BEGINS
    if all(f" {word}" in f" {text}" for word in wanted):
        return WORDS_BEGIN
    return WITHIN if all(word in text for word in wanted) else ELSEWHERE
