"""Plain versions of released helpers that Spellwright itself no longer needs."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import Model
from django.urls import reverse

P = ParamSpec("P")
Row = TypeVar("Row")
Part = tuple[type[Model], str, Mapping[str, str]]
PartRow = tuple[int, str, dict[str, Any]]
LISTS = {"forget", "waived", "inside"}
SOURCES = {"id": "serial", "spell": "spell__key", "caster": "caster__key", "target": "target__key"}
FILE_MB = {"spell-list": 10, "campaign-file": 200}
ON_A_SHEET = 3
PAPER_LINE = re.compile(
    r"(?P<name>.*?)(?:, ?level ?(?P<level>[0-9]{1,4}))?(?:, ?(?P<failures>[0-9]{1,4}) ?failures?)?", re.I
)
remembered = lru_cache(maxsize=4_096)


def prepared(build: Callable[P, Iterable[Row]]) -> Callable[P, list[Row]]:
    """Turns a function that returns a queryset into one that returns its rows."""

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        return list(build(*args, **kwargs))

    return run


def address(name: str, *args: int | str) -> str:
    return reverse(name, args=args)


class Addresses(dict[str, str]):
    """The addresses of a character's panels by action, such as `do.end_turn` in a template."""

    def __init__(self, character: Any, system: str) -> None:
        self._character, self._system = character, system

    def __missing__(self, name: str) -> str:
        return address("act", self._character.pk, self._system, name.replace("_", "-"))


def reader(parts: Mapping[str, Part]) -> Callable[[list[int]], list[PartRow]]:
    """Reads these characters' rows as (character id, part, values). A part is a model, its owner, its sources."""

    def read(character_ids: list[int]) -> list[PartRow]:
        return [
            (row[owner], part, {name: row[source] for name, source in sources.items()})
            for part, (model, owner, sources) in parts.items()
            for row in model._default_manager.filter(**{f"{owner}__in": character_ids})
            .order_by("pk")
            .values(owner, *sources.values())
        ]

    return read
