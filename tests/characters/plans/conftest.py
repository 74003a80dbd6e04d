import pytest

from tests.characters.sorcery.factories import Sorcerer


@pytest.fixture
def mika(group):
    """The player's character: no level yet, and 30 GP."""
    return Sorcerer(group, group.player, "Mika", 0)
