import copy
import random

import pytest
from django.db import transaction

from characters.engine import journal
from tests.transfer.factories import play, traveller

EXPORTS = {}


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(journal, "CHANCE", random.Random(7))


@pytest.fixture
def cast(group):
    return play(group)


@pytest.fixture
def exports(group):
    """Real exports, made once, of a campaign that is then rolled back."""
    if not EXPORTS:
        with transaction.atomic():
            play(group)
            EXPORTS["campaign"] = group.gm.get(f"{group.url}/export")
            EXPORTS["character"] = group.player.get(f"{traveller(group)}/export")
            transaction.set_rollback(True)
    return copy.deepcopy(EXPORTS)


@pytest.fixture
def campaign_file(exports):
    return exports["campaign"]


@pytest.fixture
def character_file(exports):
    return exports["character"]


@pytest.fixture
def plug_in(settings):
    """Wires one more thing in, for this test."""

    def add(kind, path):
        settings.SPELLWRIGHT_SHARED = settings.SPELLWRIGHT_SHARED | {
            kind: [*settings.SPELLWRIGHT_SHARED[kind], path]
        }

    return add
