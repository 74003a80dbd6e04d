import pytest

from tests.characters.bridge.helpers import WREN


@pytest.fixture
def wren(group):
    """The player's caster from the worked cases."""
    return group.character(group.player, "Wren", bridge=WREN)
