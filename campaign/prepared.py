"""Queries that are compiled once.

Building a queryset and compiling its SQL takes ten times as long as SQLite needs to answer it, so the few
queries behind every page are built once, with stand-ins for their arguments, and then only filled in.
"""

import re
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable

from campaign.models import Campaign, Member

P = ParamSpec("P")
Row = TypeVar("Row")
FIRST_STAND_IN = 1_900_000_000
# Lists are padded to a power of two, up to this length, so that few lengths need compiling.
PADDED = 256


def prepared(build: Callable[P, Iterable[Row]]) -> Callable[P, list[Row]]:
    """Turns a function that returns a queryset into one that returns its rows.

    Positional arguments are whole numbers, strings, lists of either, or a `Member`, and must reach the SQL
    unchanged. A member has only its ids, its role and its campaign's systems. An empty list finds no rows.
    Keyword arguments may shape the query, and each set of them is compiled by itself.
    """

    @lru_cache(maxsize=128)
    def compiled(shapes: tuple[Any, ...], keywords: tuple[tuple[str, Hashable], ...]) -> "_Compiled":
        numbers = count(FIRST_STAND_IN)
        stand_ins = [_stand_in(shape, numbers) for shape in shapes]
        builder: Callable[..., Any] = build
        return _Compiled(builder(*stand_ins, **dict(keywords)), list(_values(stand_ins)))

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        if [] in args:
            return []
        padded = [_padded(each) if isinstance(each, list) else each for each in args]
        return compiled(tuple(map(_shape, padded)), tuple(kwargs.items())).rows(list(_values(padded)))

    return run


class _Compiled:
    def __init__(self, queryset: Any, stand_ins: list[int | str]) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select[: self.compiler.col_count]]
        self.converters = self.compiler.get_converters(columns)
        self.attributes: list[str] = []
        if queryset._iterable_class is ModelIterable and not queryset.query.select_related:
            self.attributes = [alias or column.target.attname for column, _, alias in self.compiler.select]
        places = {value: place for place, value in enumerate(stand_ins)}
        if self.compiler.connection.vendor == "postgresql":
            self._write_in_constants(places)
        self.blanks = [
            (at, places[param])
            for at, param in enumerate(self.params)
            if isinstance(param, int | str) and param in places
        ]

    def _write_in_constants(self, stand_ins: Container[int | str]) -> None:
        """PostgreSQL keeps one plan for a query only if that is as good as planning for its parameters."""
        given, self.params = iter(self.params), []

        def written(mark: re.Match[str]) -> str:
            if mark[0] == "%%":
                return "%%"
            param = next(given)
            if isinstance(param, int | str) and param not in stand_ins:
                return str(self.compiler.connection.ops.compose_sql("%s", [param])).replace("%", "%%")
            self.params.append(param)
            return "%s"

        self.sql = re.sub("%[%s]", written, self.sql)

    def rows(self, values: list[int | str]) -> list[Any]:
        params = list(self.params)
        for at, place in self.blanks:
            params[at] = values[place]
        # Copies, so that Django makes the rows as it always does, on this thread's own connection.
        compiler, query, queryset = map(_twin, (self.compiler, self.queryset.query, self.queryset))
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, params)
        compiler.get_converters = lambda columns: self.converters
        if self.attributes:
            return [self._instance(row) for row in compiler.results_iter()]
        query.get_compiler = lambda *args, **kwargs: compiler
        queryset._query = query
        return list(self.queryset._iterable_class(queryset))

    def _instance(self, row: Iterable[Any]) -> Any:
        """Made as unpickling makes one. The model's constructor takes longer than reading the row did."""
        instance, state = object.__new__(self.queryset.model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        vars(instance).update(zip(self.attributes, row, strict=True), _state=state)
        return instance


def _twin(original: Any) -> Any:
    """`copy.copy` would run a queryset."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin


def _padded(items: list[Any]) -> list[Any]:
    length = 1 << (len(items) - 1).bit_length()
    return items + items[-1:] * (length - len(items)) if length <= PADDED else items


def _shape(argument: Any) -> tuple[Any, ...]:
    if isinstance(argument, Member):
        return Member, argument.role, tuple(argument.campaign.systems)
    return (list, _shape(argument[0]), len(argument)) if isinstance(argument, list) else (type(argument),)


def _stand_in(shape: tuple[Any, ...], numbers: Iterator[int]) -> Any:
    kind, *details = shape
    if kind is Member:
        campaign = Campaign(pk=next(numbers), systems=list(details[1]))
        return Member(campaign=campaign, user_id=next(numbers), role=details[0])
    if kind is list:
        return [_stand_in(details[0], numbers) for _ in range(details[1])]
    return kind(next(numbers))


def _values(arguments: Iterable[Any]) -> Iterator[int | str]:
    for argument in arguments:
        if isinstance(argument, Member):
            yield from (argument.campaign_id, argument.user_id)
        else:
            yield from argument if isinstance(argument, list) else [argument]
