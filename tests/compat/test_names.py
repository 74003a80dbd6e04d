"""Every public name of the release of format 1 can still be imported, and takes the same arguments.

Each line of the fixture is a module, followed by its names. A function's parameters are in brackets.
"""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASED = [line.split() for line in (ROOT / "tests/fixtures/names-1.txt").read_text().splitlines()]
# Django's own filter stands in for this one, and names its first argument differently.
DJANGOS = {("campaign.templatetags.ui", "truncatechars")}


def declares(cls, name):
    """Fields of dataclasses, schemas and forms are no attributes of their class."""
    annotated = any(name in inspect.get_annotations(base) for base in cls.__mro__)
    return hasattr(cls, name) or annotated or name in getattr(cls, "declared_fields", ())


def faults_of(module_name, entry):
    path, _, parameters = entry.removesuffix(")").partition("(")
    module = import_module(module_name)
    owner, _, attribute = path.rpartition(".")
    if not (declares(getattr(module, owner), attribute) if owner else hasattr(module, attribute)):
        yield f"{module_name}.{path} is gone"
    elif parameters and (module_name, path) not in DJANGOS:
        now = [name for name in inspect.signature(attrgetter(path)(module)).parameters if name != "self"]
        if [name for name in now if name in parameters.split(",")] != parameters.split(","):
            yield f"{module_name}.{entry} now takes {now}"


def test_every_released_name_still_works():
    assert len(RELEASED) > 300
    for module, *_ in RELEASED:
        import_module(module)
    faults = [
        fault for module, *entries in RELEASED for entry in entries for fault in faults_of(module, entry)
    ]
    assert faults == []


def test_an_old_module_is_the_new_one():
    from characters import journal as old
    from characters.engine import journal as new

    assert old is new


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError, match="cannot import name 'Nothing'"):
        from characters.parts import Nothing  # noqa: F401


def test_a_renamed_field_can_be_given_and_read_by_its_old_name():
    from spells.entries import Entry

    entry = Entry(spell="a spell", wording="a revision")
    assert (entry.revision, entry.wording) == ("a revision", "a revision")


@pytest.mark.parametrize("module", ["campaign.bodies", "spellwright.trouble"])
def test_an_old_module_can_be_the_first_import(module):
    subprocess.run([sys.executable, "-c", f"import {module}"], cwd=ROOT, check=True)


def test_the_source_uses_no_old_name():
    from campaign.compat.table import MODULES, NAMES

    old = [*MODULES, *(f"{module} import {name}" for module, names in NAMES.items() for name in names)]
    old += [" import ".join(module.rsplit(".", 1)) for module in MODULES]
    pattern = re.compile(rf"^ *(from|import) ({'|'.join(map(re.escape, old))})\b", re.MULTILINE)
    files = [
        path
        for app in ("campaign", "spells", "characters", "spellwright")
        for path in (ROOT / app).rglob("*.py")
    ]
    assert [str(path) for path in files if pattern.search(path.read_text("utf-8"))] == []
