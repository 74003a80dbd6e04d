"""Every kind of stored state and of request has a check, and a feature can add its own."""

import pytest

from characters.approvals.requests import SHARED_KINDS
from characters.engine.systems import all_stores, all_systems
from characters.files import states
from characters.files.games import Known, files_of
from characters.files.reading import Damaged
from rulebook import limits


@pytest.fixture
def _own_registries(monkeypatch):
    for name in ("_state_checks", "_permanent_kinds", "_request_checks"):
        monkeypatch.setattr(states, name, getattr(states, name).copy())


@pytest.mark.parametrize("system", all_systems())
def test_every_games_columns_are_found(system):
    assert files_of(system).limited_columns


def test_a_games_columns_are_those_of_its_own_sheets():
    assert files_of("sorcery").limited_columns["name"].max_length == limits.NAME
    assert files_of("bridge").limited_columns["patron"].max_length == len("10H")
    assert "patron" not in files_of("sorcery").limited_columns


def test_every_shared_store_and_kind_of_request_has_a_check():
    assert states._state_checks.keys() == all_stores().keys() - all_systems().keys()
    assert states._request_checks.keys() == SHARED_KINDS.keys()


@pytest.mark.usefixtures("_own_registries")
def test_a_registered_kind_of_state_is_checked():
    def check_fight(key, fight, known):
        known.require("character", fight["turn"], "turn")

    states.register_state("fight", check_fight)
    known = Known(states={"character": {"mika": None}})
    states.check("fight", "ambush", {"turn": "mika"}, known)
    with pytest.raises(Damaged, match="turn: The file has no character with the key “rin”"):
        states.check("fight", "ambush", {"turn": "rin"}, known)


@pytest.mark.usefixtures("_own_registries")
def test_a_registered_kind_of_request_is_checked_on_import(group, campaign_file):
    def check_plan(asked, known):
        raise Damaged("A plan needs steps.", "terms")

    campaign_file["requests"][0]["kind"] = "wish"
    assert "no such kind of request" in group.gm.post("/campaigns/import", campaign_file, 422)["message"]
    states.register_request("wish", check_plan)
    message = group.gm.post("/campaigns/import", campaign_file, 422)["message"]
    assert "requests.0.terms: A plan needs steps." in message


def test_undo_cannot_remove_a_permanent_state(group, campaign_file):
    event = next(each for each in reversed(campaign_file["events"]) if each.get("snapshots"))
    event["snapshots"] = [{"kind": "clock", "key": "clock", "subjects": [], "before": None, "after": {}}]
    message = group.gm.post("/campaigns/import", campaign_file, 422)["message"]
    assert "Undo neither makes nor removes a clock." in message
