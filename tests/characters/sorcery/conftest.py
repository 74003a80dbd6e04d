import pytest

from tests.characters.sorcery.factories import Sorcerer


@pytest.fixture
def mika(group):
    """The player's character: Sorcery 3, with 16 GP free and no spells yet."""
    return Sorcerer(group, group.player, "Mika", 3)


@pytest.fixture
def rin(group):
    return Sorcerer(group, group.other, "Rin", 0)
