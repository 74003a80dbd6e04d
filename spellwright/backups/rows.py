"""Moves every row between SQLite and PostgreSQL, keeping ids and times as they are."""

from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from campaign.spool import batches
from spellwright.installation import migrating

# Few enough that a batch of the longest notes takes little memory.
BATCH = 200
SEQUENCE = "pg_get_serial_sequence(%s, %s)"


def replace(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces the target's rows with the source's in one transaction, at whose end foreign keys are checked.

    Both databases have had the same migrations.
    """
    with transaction.atomic(target.alias):
        empty(target)
        for model in _tables(migrating.models_of(source)):
            _copy(model, source, target)
            # Undo brings deleted rows back under their old ids, so those must never be handed out again.
            if isinstance(model._meta.pk, AutoField) and (last := last_id(model, source)):
                continue_after(last, model, target)


def empty(database: BaseDatabaseWrapper) -> None:
    statements = database.ops.sql_flush(no_style(), table_names(database), reset_sequences=True)
    database.ops.execute_sql_flush(statements)


def table_names(database: BaseDatabaseWrapper) -> list[str]:
    return [model._meta.db_table for model in _tables(migrating.models_of(database))]


def check_tables(database: BaseDatabaseWrapper) -> None:
    """Raises a DatabaseError if a table or column is missing."""
    for model in _tables(migrating.models_of(database)):
        model._base_manager.using(database.alias).values_list().first()


def _tables(apps: Apps) -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _copy(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    def selected(field: "Field[Any, Any]") -> Any:
        # JSON goes across as text. Parsing it and writing it out again would be most of the work.
        return Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname

    def prepared(field: "Field[Any, Any]", value: Any) -> Any:
        return value if isinstance(field, JSONField) else field.get_db_prep_save(value, target)

    fields = model._meta.local_concrete_fields
    quoted = target.ops.quote_name
    columns = ", ".join(quoted(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    found = model._base_manager.using(source.alias).values_list(*map(selected, fields)).order_by("pk")
    rows = (list(map(prepared, fields, row)) for row in found.iterator(BATCH))
    with target.cursor() as cursor:
        for batch in batches(rows, BATCH):
            cursor.executemany(insert, batch)


def last_id(model: type[Model], database: BaseDatabaseWrapper) -> int | None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(f"SELECT pg_sequence_last_value({SEQUENCE})", [table, column])
        last: int | None = cursor.fetchone()[0]
    return last


def continue_after(last: int, model: type[Model], database: BaseDatabaseWrapper) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(f"SELECT setval({SEQUENCE}, %s)", [table, column, last])
