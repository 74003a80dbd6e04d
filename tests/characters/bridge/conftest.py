import pytest

from tests.characters.bridge.helpers import WREN


@pytest.fixture
def wren(table):
    """The player's caster from the worked cases."""
    return table.character(table.player, "Wren", bridge=WREN)
