"""Commands on a disk that is really full or read-only: a small one, mounted where only the test sees it."""

import shutil
import subprocess
import sys

import pytest

from tests.server.test_backups import query

pytestmark = pytest.mark.slow

UNSHARED = ("unshare", "--map-root-user", "--mount")
SPOILERS = {
    "No space left on device": "cat /dev/zero > disk/filler 2>/dev/null",
    "Read-only file system": "mount -o remount,ro disk",
}


@pytest.fixture(params=SPOILERS)
def cause(request, tmp_path):
    mounting = [*UNSHARED, "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if not shutil.which("unshare") or subprocess.run(mounting, capture_output=True).returncode:
        pytest.skip("Needs Linux, with user namespaces allowed.")
    return request.param


def on_a_bad_disk(installation, cause):
    """Returns a `spellwright` command that finds a copy of the data on a spoiled disk, in the folder disk/."""
    script = (
        "mkdir -p disk && mount -t tmpfs -o size=8m tmpfs disk && cp -r data/. disk || exit 2\n"
        f'{SPOILERS[cause]}\nexec "$@"'
    )
    return (*UNSHARED, "sh", "-c", script, "sh", sys.executable, "-m", "spellwright")


def test_a_backup_to_another_disk_works_and_other_commands_name_the_folder_and_cause(laptop, cause, tmp_path):
    # A process that dies leaves its last commit in the write-ahead log alone.
    laptop.script("import os; User.objects.create(name='last'); os._exit(0)")
    (laptop.data / "spellwright.sqlite3-shm").unlink()
    command, disk = on_a_bad_disk(laptop, cause), laptop.data.parent / "disk"

    laptop.run("backup", tmp_path / "saved", "--data", disk, command=command)
    names = query(tmp_path / "saved", "SELECT name FROM campaign_user ORDER BY id")
    assert names == [("gm",), ("ann",), ("bob",), ("last",)]
    assert [path.name for path in tmp_path.iterdir()] == ["saved"]

    assert f"{disk}: {cause}" in laptop.refusal("token", "ann", "--data", disk, command=command)
    assert f"can’t be saved in {disk}: " in laptop.refusal("backup", disk / "saved", command=command)
