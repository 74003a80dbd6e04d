"""What the API answers about the Bridge Hack: the sheet, the lore and each action's result."""

from typing import Any, get_type_hints

from pydantic import Field

from campaign.web.answers import Answer, extended, like
from rulebook.bridge import casting, checks, health


class BridgeSheet(Answer):
    attributes: dict[str, str]
    temple: str | None
    patron: str | None
    real_deck: bool
    draw_count: int
    discard_count: int
    exhausted: bool
    discard: list[str] = Field(default_factory=list)
    """Only for those who may see the pile."""


class Deity(Answer):
    card: str
    title: str
    kind: str
    major: bool
    boon: str
    followers: list[int]


class Temple(Answer):
    temple: str
    name: str
    suit: str
    boon: str
    members: list[int]


class Noun(Answer):
    name: str


class Verb(Noun):
    suggests: int


class Vocabulary(Answer):
    verbs: dict[str, Verb]
    nouns: dict[str, Noun]
    far: int


class Declared:
    """What a cast's result repeats of its input."""

    verb: str
    noun: str
    far: bool
    description: str
    spell: int | None
    real_deck: bool


class Rested(Answer):
    character: int
    moved: int


RESULTS: dict[str, Any] = {
    "check": like("BridgeCheck", checks.Check),
    "cast": like("BridgeCast", casting.Cast, **get_type_hints(Declared)),
    "damage": health.Moved,
    "heal": health.Moved,
    "rest": health.Moved,
    "rest-decks": extended("DecksRested", Answer, rested=list[Rested]),
}
