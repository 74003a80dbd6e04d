"""Builds test data once for each process, since putting rows back is far quicker than playing them out."""

import copy
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, wraps
from random import SystemRandom

from django.apps import apps
from django.db import connection, transaction

from characters.engine import journal

SAVED = {}
# The autouse fixture in conftest.py sets this for each test.
enabled = False


@dataclass
class Snapshot:
    """What a builder returned, the rows that it removed and added by model, and where it left seeded dice."""

    result: object
    removed: dict
    added: dict
    dice: tuple | None


def built_once(build):
    """Decorates a builder so that it runs once for the same arguments, rows and seeded dice.

    Later calls get its rows and a copy of its result. It must change nothing but the database, and its
    arguments must be told apart by their `repr`.
    """

    @wraps(build)
    def build_or_restore(*args, **kwargs):
        if not enabled:
            return build(*args, **kwargs)
        before = _read_rows()
        key = (build, repr(args), repr(kwargs), hash((*before.values(), _dice())))
        if key in SAVED:
            _restore(SAVED[key])
        else:
            result = build(*args, **kwargs)
            after = _read_rows()
            removed = {model: before[model] - after[model] for model in after}
            added = {model: after[model] - before[model] for model in after}
            SAVED[key] = Snapshot(result, removed, added, _dice())
        return copy.deepcopy(SAVED[key].result)

    return build_or_restore


@contextmanager
def put_back():
    """Puts every row back afterwards, even those that another thread has committed."""
    before = _read_rows()
    yield
    with transaction.atomic():
        after = _read_rows()
        new = {model: after[model] - before[model] for model in after}
        lost = {model: before[model] - after[model] for model in after}
        _restore(Snapshot(None, removed=new, added=lost, dice=None))


def _dice():
    return None if isinstance(journal.CHANCE, SystemRandom) else journal.CHANCE.getstate()


@cache
def _columns():
    """Returns the quoted columns of each model that a test can change, with the primary key first."""
    columns = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.app_label not in ("auth", "contenttypes"):
            fields = sorted(model._meta.concrete_fields, key=lambda field: not field.primary_key)
            columns[model] = [connection.ops.quote_name(field.column) for field in fields]
    return columns


def _read_rows():
    rows = {}
    with connection.cursor() as cursor:
        for model, columns in _columns().items():
            cursor.execute(f"SELECT {', '.join(columns)} FROM {model._meta.db_table}")
            rows[model] = frozenset(cursor.fetchall())
    return rows


def _restore(snapshot):
    with connection.cursor() as cursor:
        for model, columns in _columns().items():
            name, blanks = model._meta.db_table, ", ".join(["%s"] * len(columns))
            if removed := snapshot.removed[model]:
                cursor.executemany(
                    f"DELETE FROM {name} WHERE {columns[0]} = %s", [[pk] for pk, *_ in removed]
                )
            if added := snapshot.added[model]:
                insert = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({blanks})"
                cursor.executemany(insert, sorted(added))
    if snapshot.dice:
        journal.CHANCE.setstate(snapshot.dice)
