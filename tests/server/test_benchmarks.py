"""The sweep is built from the tests' own campaigns, so a change to those can break it."""

import subprocess
import sys

import pytest

from tests.server.processes import ROOT


@pytest.mark.slow
def test_the_sweep_times_a_route_on_both_campaigns():
    options = ["--nights", "1", "--runs", "1", "--only", "/screen$"]
    printed = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.sweep", *options], cwd=ROOT, text=True
    )
    assert "The large campaign has" in printed
    assert "GET /campaigns/*/screen, gm" in printed
