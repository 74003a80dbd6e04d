"""Moves every row between SQLite and PostgreSQL, keeping ids and times as they are."""

from itertools import islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Model

BATCH = 1_000
SEQUENCE = "pg_get_serial_sequence(%s, %s)"


def replace(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces the target's rows with the source's in one transaction, at whose end foreign keys are checked."""
    tables = [model._meta.db_table for model in _models()]
    with transaction.atomic(target.alias):
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables, reset_sequences=True))
        for model in _models():
            _copy(model, source, target)
            # Undo brings deleted rows back under their old ids, so those must never be handed out again.
            if isinstance(model._meta.pk, AutoField) and (last := _last_id(model, source)):
                _continue_after(last, model, target)


def check_tables(database: BaseDatabaseWrapper) -> None:
    """Raises a DatabaseError if a table or column is missing."""
    for model in _models():
        model._base_manager.using(database.alias).values_list().first()


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _copy(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    fields = model._meta.local_concrete_fields
    quoted = target.ops.quote_name
    columns = ", ".join(quoted(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    found = model._base_manager.using(source.alias).values_list(*(field.attname for field in fields))
    prepared = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in found.order_by("pk").iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(prepared, BATCH)):
            cursor.executemany(insert, batch)


def _last_id(model: type[Model], database: BaseDatabaseWrapper) -> int | None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(f"SELECT pg_sequence_last_value({SEQUENCE})", [table, column])
        last: int | None = cursor.fetchone()[0]
    return last


def _continue_after(last: int, model: type[Model], database: BaseDatabaseWrapper) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(f"SELECT setval({SEQUENCE}, %s)", [table, column, last])
