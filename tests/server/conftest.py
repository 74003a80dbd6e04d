import json
import os
import secrets
import shutil
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.server.processes import PASSWORD, Installation

PEOPLE = f"""
import json
from django.contrib.auth.hashers import make_password
password = make_password({PASSWORD!r})
users = [User.objects.create(name=name, password=password, is_host=name == "gm") for name in ("gm", "ann", "bob")]
print(json.dumps({{user.name: Token.issue(user) for user in users}}))
"""


class Installations:
    """Makes installations on either database. Those with people are copies of one, as migrating is slow."""

    def __init__(self, folders):
        self.folders, self.originals, self.databases, self.made = folders, {}, [], []
        self.url = os.environ.get("TEST_POSTGRES_URL") or os.environ.get("DATABASE_URL")

    def empty(self, kind, template="template1"):
        self.made.append(made := Installation(self.folders.mktemp("installation") / "data"))
        if kind == "postgresql":
            if not self.url:
                pytest.skip(
                    "Install PostgreSQL, and set TEST_POSTGRES_URL to postgres://USER@localhost/postgres."
                )
            self.databases.append(name := f"test_spellwright_{secrets.token_hex(6)}")
            self._administer(f"CREATE DATABASE {name} TEMPLATE {template}")
            made.variables["DATABASE_URL"] = urlsplit(self.url)._replace(path=f"/{name}").geturl()
        return made

    def with_people(self, kind):
        if kind not in self.originals:
            original = self.empty(kind)
            original.tokens = json.loads(original.script(PEOPLE))
            self.originals[kind] = original
        original = self.originals[kind]
        made = self.empty(kind, urlsplit(original.variables.get("DATABASE_URL", "")).path[1:])
        shutil.copytree(original.data, made.data)
        made.tokens = original.tokens
        return made

    def drop_databases(self):
        for name in self.databases:
            self._administer(f"DROP DATABASE {name} WITH (FORCE)")

    def _administer(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)


@pytest.fixture(scope="session")
def all_installations(tmp_path_factory):
    maker = Installations(tmp_path_factory)
    yield maker
    maker.drop_databases()


@pytest.fixture
def installations(all_installations):
    yield all_installations
    while all_installations.made:
        all_installations.made.pop().stop_servers()


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def club(installations, kind):
    """On each database, with the accounts gm (the host), ann and bob."""
    return installations.with_people(kind)


@pytest.fixture
def laptop(installations):
    """The same, on SQLite alone."""
    return installations.with_people("sqlite")


@pytest.fixture
def fresh(installations):
    return installations.empty("sqlite")
