"""Many spells' rows, made ready for the database before any lock is taken.

`bulk_create` spends most of its time turning models into parameters, and on SQLite every other campaign would
wait for that. Here it is done beforehand, and only the ids are filled in under the lock.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Case, Max, Model, OuterRef, Subquery, When

from campaign.spool import Spool, batches
from spells.kinds import SpellText, kind_of
from spells.models import Revision, Spell

NEWEST = Subquery(Revision.objects.filter(spell=OuterRef("pk")).order_by("-number").values("pk")[:1])
"""The id of a spell's newest revision."""


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Inserts rows whose values are ready for the database."""
    quote = connection.ops.quote_name
    names, blanks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    _run(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})", rows)


def _run(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        for batch in batches(rows):
            cursor.executemany(sql, batch)


class Rows:
    """One model's rows as SQL parameters. The values of the fields named in `later` are given when it is written."""

    def __init__(self, model: type[Model], later: Sequence[str] = (), only: Sequence[str] = ()) -> None:
        self.model, self.connection = model, connections[DEFAULT_DB_ALIAS]
        stored = {
            each.name: each for each in model._meta.concrete_fields if each is not model._meta.auto_field
        }
        self.fields = [stored[name] for name in only or stored if name not in later]
        self.columns = [str(each.column) for each in (*self.fields, *(stored[name] for name in later))]
        self.values: Spool[tuple[Any, ...]] = Spool()

    def add(self, row: Model) -> None:
        values = (each.get_db_prep_save(each.pre_save(row, True), self.connection) for each in self.fields)
        # SQLite's binary values are views of memory, which can't be put in a file.
        self.values.append(tuple(bytes(each) if isinstance(each, memoryview) else each for each in values))

    def insert(self, later: Iterable[tuple[Any, ...]]) -> None:
        insert(self.model, self.columns, self._completed(later))

    def update(self, later: Iterable[tuple[Any, ...]]) -> None:
        """Updates rows that exist. Each of `later` ends with its row's id."""
        quote = connection.ops.quote_name
        settings = ", ".join(f"{quote(column)} = %s" for column in self.columns)
        _run(
            f"UPDATE {quote(self.model._meta.db_table)} SET {settings} WHERE id = %s", self._completed(later)
        )

    def _completed(self, later: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
        return (ready + rest for ready, rest in zip(self.values, later, strict=False))


class Revisions:
    """One game's revisions, with the rows of the game's own models."""

    def __init__(self, system: str) -> None:
        self.kind = kind_of(system)
        self.rows = Rows(Revision, ["spell", "number"])
        # For each of the game's models: its rows, and for each of those the index of its revision in `rows`.
        self.details: dict[type[Model], tuple[Rows, list[int]]] = {}

    def add(self, text: SpellText, key: str) -> None:
        revision = Revision(key=key, **text.model_dump(include=set(SpellText.model_fields)))
        for row in self.kind.rows(revision, text):
            self._add_detail(row)
        self.rows.add(revision)

    def _add_detail(self, row: Model) -> None:
        if type(row) not in self.details:
            [link] = (each.name for each in row._meta.concrete_fields if each.is_relation)
            self.details[type(row)] = Rows(type(row), [link]), []
        rows, places = self.details[type(row)]
        rows.add(row)
        places.append(len(self.rows.values))

    def write(self, campaign_id: int, owners: Sequence[tuple[int, int]]) -> list[int]:
        """Writes the revisions and returns their ids. `owners` has each one's spell id and number."""
        newest = Revision.objects.aggregate(id=Max("pk", default=0))["id"]
        self.rows.insert(owners)
        written = Revision.objects.filter(spell__campaign=campaign_id, pk__gt=newest)
        by_owner = {(spell, number): pk for spell, number, pk in written.values_list("spell", "number", "pk")}
        ids = [by_owner[owner] for owner in owners]
        for rows, places in self.details.values():
            rows.insert((ids[place],) for place in places)
        return ids


def link_new(campaign_id: int) -> None:
    """Points each new spell at its newest revision, which is also its current one if it is approved."""
    approved = Case(When(approved_at__isnull=False, then=NEWEST))
    Spell.objects.filter(campaign=campaign_id, latest=None).update(latest=NEWEST, current=approved)
