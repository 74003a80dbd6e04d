"""Conditions, which count down with their bearer's turns."""

from tests.characters.factories import SORCERY


def test_conditions_count_down_as_turns_end_and_undo_brings_them_back(group):
    mika, player = group.character(group.player, sorcery=SORCERY), group.player
    assert player.post(f"{mika}/add-condition", {"name": "prone"})["event"]["summary"] == "Mika is now prone."
    player.post(f"{mika}/add-condition", {"name": "dazed", "turns": 9})
    player.submit(f"{mika}/add-condition", {"name": "Dazed", "turns": 2})
    assert "Dazed (2 turns)" in group.other.page(group.url)
    prone, dazed = {"name": "prone", "turns": None}, {"name": "Dazed", "turns": 1}
    assert player.post(f"{mika}/sorcery/end-turn")["character"]["conditions"] == [prone, dazed]
    ended = player.post(f"{mika}/sorcery/end-turn")
    assert ended["character"]["conditions"] == [prone]
    assert player.post(f"/events/{ended['event']['id']}/undo")["character"]["conditions"] == [prone, dazed]
    player.submit(f"{mika}/remove-condition", {"name": "PRONE"})
    assert player.post(f"{mika}/remove-condition", {"name": "prone"}, 422)["code"] == "no-such-condition"


def test_conditions_have_limits(group):
    mika = group.character(group.player, conditions=[{"name": f"curse {n}"} for n in range(20)])
    assert "20" in group.player.post(f"{mika}/add-condition", {"name": "prone"}, 422)["message"]
    group.player.post(f"{mika}/add-condition", {"name": "curse 1", "turns": 0}, 422)
    group.player.post(f"{mika}/add-condition", {"name": "curse 1", "turns": 3})
