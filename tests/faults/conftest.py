import pytest

from tests.faults.factories import Scene
from tests.routes.discovery import without_effect


@pytest.fixture(scope="package")
def set_scene(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), without_effect():
        yield Scene()


@pytest.fixture
def scene(set_scene, db):
    """Built once. Each test's changes are rolled back."""
    return set_scene
