import os

import pytest
from hypothesis import HealthCheck, settings

from tests.factories import Group

settings.register_profile(
    "spellwright", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("spellwright")


@pytest.fixture
def group(db):
    return Group()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be missing, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[2]}"
    return report
