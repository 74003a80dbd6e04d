import copy
import random

import pytest
from django.db import transaction

from characters.engine import journal
from tests.characters.files.played import play, traveller

EXPORTS = {}


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(journal, "CHANCE", random.Random(7))


@pytest.fixture
def cast(table):
    return play(table)


@pytest.fixture
def exports(table):
    """Real exports, made once, of a campaign that is then rolled back."""
    if not EXPORTS:
        with transaction.atomic():
            play(table)
            EXPORTS["campaign"] = table.gm.get(f"{table.url}/export")
            EXPORTS["character"] = table.player.get(f"{traveller(table)}/export")
            transaction.set_rollback(True)
    return copy.deepcopy(EXPORTS)


@pytest.fixture
def campaign_file(exports):
    return exports["campaign"]


@pytest.fixture
def character_file(exports):
    return exports["character"]
