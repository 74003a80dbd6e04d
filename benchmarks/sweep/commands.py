"""Times each command of the command line, in a process of its own."""

import os
import subprocess
import sys
from time import perf_counter

from django.conf import settings

from benchmarks.client import free_port
from spellwright.cli import COMMANDS

# A command that isn't listed here is run without arguments.
ARGUMENTS = {
    "serve": "--no-browser --port {port}",
    "adduser": "{size} --password-stdin",
    "passwd": "{size} --password-stdin",
    "token": "{size}",
    "export": "{campaign} --output {size}.json",
    "import": "{size}.json --gm {size}",
    "backup": "{size}.sqlite3",
    "restore": "{size}.sqlite3 --data restored-{size}",
}


def time_commands(campaign_id: int, size: str) -> dict[str, float | None]:
    """Returns each command's seconds, or None if it failed. `serve` is timed until it is ready."""
    times = {}
    for name in COMMANDS:
        words = ARGUMENTS.get(name, "").format(campaign=campaign_id, size=size, port=free_port()).split()
        environment = {**os.environ, "PYTHONPATH": str(settings.PACKAGE.parent)}
        if name == "restore":
            environment.pop(
                "DATABASE_URL", None
            )  # Into a folder of its own, because the sweep's data is in use.
        times[name] = _seconds([name, *words], environment)
    return times


def _seconds(words: list[str], environment: dict[str, str]) -> float | None:
    command, start = [sys.executable, "-m", "spellwright", *words], perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, cwd=settings.DATA, text=True
    ) as process:
        assert process.stdout
        if words[0] == "serve":
            is_ready = any("Ctrl-C" in line for line in process.stdout)
            seconds = perf_counter() - start
            process.terminate()
            process.communicate()
            return seconds if is_ready else None
        process.communicate("a password for the sweep")
    return perf_counter() - start if process.returncode == 0 else None
