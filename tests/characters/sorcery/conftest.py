import pytest

from tests.characters.sorcery.sorcerers import Sorcerer


@pytest.fixture
def mika(table):
    """The player's character: Sorcery 3, with 16 GP free and no spells yet."""
    return Sorcerer(table, table.player, "Mika", 3)


@pytest.fixture
def rin(table):
    return Sorcerer(table, table.other, "Rin", 0)
