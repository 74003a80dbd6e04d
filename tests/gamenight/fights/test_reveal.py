"""Revealing a foe in a prepared fight shows players nothing until the fight starts."""

import json

import pytest

from tests.gamenight.fights.factories import Battle, copies, npc


def readable(group):
    answers = [group.player.get(f"{group.url}/{path}") for path in ("characters", "events", "fights")]
    return json.dumps(answers) + group.player.page(group.url) + group.player.page(f"{group.url}/log")


@pytest.fixture
def ambush(group):
    """A prepared fight in which all but the Shade have been revealed."""
    boss, cultist, shade = (npc(group, name) for name in ("Boss", "Cultist", "Shade"))
    battle = Battle(group, boss, copies(cultist, 2), shade, start=False)
    chosen = [battle.fighter(name)["id"] for name in ("Boss", "Cultist 1", "Cultist 2")]
    battle.revealed = battle.do("reveal", fighters=chosen)
    return battle


@pytest.mark.slow
def test_nothing_shows_until_the_start(group, ambush):
    assert not any(name in readable(group) for name in ("Boss", "Cultist", "Shade"))
    group.player.get(ambush.sheet("Boss"), 404)
    assert group.gm.page(ambush.url).count("Revealed at the start") == 3
    assert [each["reveal_at_start"] for each in ambush.seen()["fighters"]] == [True, True, True, False]

    started = ambush.do("start")["event"]
    assert ambush.names(group.player) == ["Boss", "Cultist 1", "Cultist 2"]
    assert group.player.get(f"/events/{started['id']}")["summary"].endswith("It is Boss’s turn.")
    assert group.player.get(ambush.sheet("Boss"))["sorcery"] is None
    assert "Shade" not in readable(group)


@pytest.mark.slow
def test_undoing_the_start_hides_them_again(group, ambush):
    ambush.undo(ambush.do("start"))
    assert not any(name in readable(group) for name in ("Boss", "Cultist"))
    ambush.do("start")
    assert ambush.names(group.player) == ["Boss", "Cultist 1", "Cultist 2"]


def test_the_reveal_can_be_undone(group, ambush):
    ambush.undo(ambush.revealed)
    ambush.do("start")
    assert ambush.names(group.player) == []


def test_a_fight_that_is_never_started_reveals_nobody(group, ambush):
    group.gm.delete(ambush.row("Boss"))
    group.gm.delete(ambush.url)
    archived = group.player.get(f"{group.url}/characters?archived=true")["items"]
    assert (archived, "Boss" in readable(group)) == ([], False)


def test_only_the_rest_are_left_to_reveal(group, ambush):
    assert ambush.do("reveal")["event"]["summary"] == "gm will reveal Shade when the fight starts."
    assert ambush.do("reveal", 422)["code"] == "nobody-hidden"


@pytest.mark.slow
def test_it_outlasts_an_export(group, ambush):
    copy = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)["id"]
    [fight] = group.gm.get(f"/campaigns/{copy}/fights")["items"]
    assert [each["reveal_at_start"] for each in fight["fighters"]] == [True, True, True, False]


@pytest.mark.slow
def test_a_mark_can_be_taken_off(group, ambush):
    panel = f"{ambush.url}/fighters/{ambush.fighter('Boss')['id']}"
    assert "Keep hidden at the start" in group.gm.page(panel)
    group.gm.submit(panel, {"do": "hide"})
    ambush.do("start")
    assert ambush.names(group.player) == ["Cultist 1", "Cultist 2"]
    assert "Boss" not in readable(group)
