"""Set-up that runs once in each process, and is then replayed from the SQL that it wrote.

A recording is used only for the same arguments on a database with the very same bytes. Set-up runs in full on
PostgreSQL, in a test that commits, and once a test has used `monkeypatch` or changed a setting.
"""

from contextlib import contextmanager
from copy import deepcopy
from functools import wraps
from random import Random

from django.conf import settings
from django.db import connection

from characters.engine import journal

_patchers = []


@contextmanager
def allowed(monkeypatch):
    _patchers.append(monkeypatch)
    yield
    _patchers.pop()


def replayed(set_up):
    """For a function that changes nothing but the database, and whose arguments each have a telling `repr`."""
    recordings = {}

    @wraps(set_up)
    def replaying(*args, **kwargs):
        if not _can_replay():
            return set_up(*args, **kwargs)
        key = (repr((args, kwargs)), hash(connection.connection.serialize()), _seed())
        if key not in recordings:
            with _recording() as writes:
                result = set_up(*args, **kwargs)
            recordings[key] = writes, _seed(), deepcopy(result)
            return result
        writes, seed, result = recordings[key]
        with connection.cursor() as cursor:
            for sql, params, many in writes:
                (cursor.executemany if many else cursor.execute)(sql, params)
        if seed:
            journal.CHANCE.setstate(seed)
        return deepcopy(result)

    return replaying


def _can_replay():
    is_unpatched = _patchers and not any(vars(_patchers[-1]).values()) and settings.SETTINGS_MODULE
    return is_unpatched and connection.in_atomic_block and hasattr(connection.connection, "serialize")


def _seed():
    """Returns the state of seeded dice, or None for real ones."""
    return journal.CHANCE.getstate() if type(journal.CHANCE) is Random else None


@contextmanager
def _recording():
    writes = []

    def record(execute, sql, params, many, context):
        params = list(params) if many else params
        result = execute(sql, params, many, context)
        if not sql.startswith("SELECT"):
            writes.append((sql, params, many))
        return result

    with connection.execute_wrapper(record):
        yield writes
