"""When run.py installs. Its steps are recorded here; CI runs them for real."""

import shutil
from pathlib import Path

import pytest

import run


@pytest.fixture
def installs(monkeypatch, tmp_path):
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(run.ROOT / name, tmp_path)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / ".venv" / "python"))
    targets = []

    def step(failure, *command):
        if "pip" in command:
            targets.append(command[-1])
        else:
            shutil.rmtree(run.VENV, ignore_errors=True)
            run.VENV.mkdir()
            Path(run.PYTHON).touch()

    monkeypatch.setattr(run, "step", step)
    return targets


def append(name, line):
    with (run.ROOT / name).open("a") as file:
        file.write(f"\n{line}\n")


def test_each_extra_is_installed_once(installs):
    for extra in ("", "", "dev", "", "postgres", "dev"):
        run.install(extra)
    assert installs == [".", ".[dev]"]


def test_only_a_change_of_dependencies_reinstalls(installs):
    run.install("")
    append("pyproject.toml", "[tool.other]")
    run.install("")
    assert installs == ["."]
    append("constraints.txt", "another==1.0")
    run.install("")
    assert installs == [".", "."]
