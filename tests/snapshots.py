"""Builds test data once for each process, since putting its rows back is far quicker than playing it again."""

import copy

from django.apps import apps
from django.db import connection

from campaign.models import User

# Migrations fill these, so they are never empty.
DJANGOS_OWN = ("auth", "contenttypes")


class Snapshot:
    """What `build` returns, and the rows that it leaves in an empty database."""

    def __init__(self, build):
        self.build, self.built, self.rows = build, None, None

    def load(self):
        """Returns a copy of what was built, with its rows in the test's database."""
        if User.objects.exists():
            # Another fixture came first, and may have taken the ids of the saved rows.
            return self.build()
        if self.rows is None:
            self.built, self.rows = self.build(), _read_rows()
        else:
            _insert_rows(self.rows)
        return copy.deepcopy(self.built)


def _read_rows():
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in DJANGOS_OWN:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                rows[model._meta.db_table] = cursor.fetchall()
    return {name: found for name, found in rows.items() if found}


def _insert_rows(rows):
    with connection.cursor() as cursor:
        for name, found in rows.items():
            blanks = ", ".join(["%s"] * len(found[0]))
            cursor.executemany(f"INSERT INTO {name} VALUES ({blanks})", found)
