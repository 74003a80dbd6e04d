"""How a database's migrations stand against the ones that this version has."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_newer(database: BaseDatabaseWrapper) -> bool:
    return bool(applied(database) - _known())


def is_behind(database: BaseDatabaseWrapper) -> bool:
    return bool(_known() - applied(database))


def migrate(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _known() -> set[tuple[str, str]]:
    loader = MigrationLoader(None)
    squashed = (key for migration in loader.disk_migrations.values() for key in migration.replaces)
    return {*loader.disk_migrations, *squashed}
