from random import Random

import pytest

from characters.engine import journal
from tests.faults.factories import Scene
from tests.routes.discovery import without_effect


@pytest.fixture(scope="package")
def set_scene(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), without_effect():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(journal, "CHANCE", Random(7))
            scene = Scene()
        yield scene


@pytest.fixture
def scene(set_scene, db, monkeypatch):
    """Built once, with seeded dice. Each test's changes are rolled back."""
    monkeypatch.setattr(journal, "CHANCE", Random(7))
    return set_scene
