"""A game that was written against the release of format 1 still plays. It adds apps, so it gets a process."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCUMENTED_CLASSES = {"slab", "entries", "actions", "vital", "outcome"}


@pytest.mark.slow
def test_a_fourth_game_written_against_the_release_still_plays(tmp_path):
    environment = {**os.environ, "SPELLWRIGHT_DATA": str(tmp_path), "DATABASE_URL": ""}
    command = [sys.executable, "-m", "tests.compat.fourth_game.play"]
    played = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")
    assert (played.stdout, played.returncode) == ("Played.\n", 0), played.stderr


def test_the_documented_classes_are_still_styled():
    styles = "".join(path.read_text("utf-8") for path in (ROOT / "static").rglob("*.css"))
    without_comments = re.sub(r"/\*.*?\*/", "", styles, flags=re.DOTALL)
    assert DOCUMENTED_CLASSES - set(re.findall(r"\.([a-z-]+)", without_comments)) == set()
