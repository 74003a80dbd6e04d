"""The `group` fixture, and the choice between the quick run and `--all`."""

import gc
import os
from collections import defaultdict

import pytest
from django.core.cache import caches
from hypothesis import HealthCheck, settings

from tests.factories import Group
from tests.gamenight.discord.stand_in import StandIn

# The quick run takes only the first case of a longer table that uses the database.
MOST_QUICK_CASES = 3

settings.register_profile(
    "spellwright", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("spellwright")


@pytest.fixture(autouse=True)
def _empty_cache():
    """Each test's rows get the same ids as the last one's, so nothing that was cached may outlive it."""
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def group(db):
    return Group()


@pytest.fixture
def discord(settings):
    """A stand-in for Discord. Breaking any of its rules fails the test."""
    with StandIn() as stand_in:
        settings.DISCORD_API = stand_in.api
        yield stand_in
        stand_in.shutdown()
    assert stand_in.broken == []


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the tests that are marked slow too.")


def is_quick(config):
    """Returns whether slow tests are left out. They run if chosen by path, by `-k` or by `-m`."""
    by_path = config.args_source is pytest.Config.ArgsSource.ARGS
    return not (config.option.all or by_path or config.option.keyword or config.option.markexpr)


def pytest_ignore_collect(collection_path, config):
    """The quick run doesn't even import a file that is all slow."""
    if is_quick(config) and collection_path.match("test_*.py"):
        return b"pytestmark = pytest.mark.slow" in collection_path.read_bytes().splitlines() or None
    return None


def mark_long_tables(items):
    tables = defaultdict(list)
    for item in items:
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            tables[item.nodeid.partition("[")[0]].append(item)
    for cases in tables.values():
        if len(cases) > MOST_QUICK_CASES:
            for case in cases[1:]:
                case.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    mark_long_tables(items)
    if is_quick(config):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    # Otherwise the garbage collector walks every imported module again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter, config):
    if is_quick(config):
        terminalreporter.write_line("Slow tests were left out. Add --all to run them too.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be missing, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[2]}"
    return report
