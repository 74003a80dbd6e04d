"""Time in a fight."""

import pytest

from tests.characters.factories import at, damage, hero
from tests.rolls import HIT, MISS

FELLING = {**HIT, "matrix": [1, 1], "damage": [6]}


class Duel:
    """Mika and Rin, who have END 7 and have lost 1 of it, in a running fight."""

    def __init__(self, group, timing):
        group.options(cosmos_timing=timing)
        self.group, self.gm = group, group.gm
        self.mika, self.rin = hero(group, group.player), hero(group, group.other, "Rin")
        for each in (self.mika, self.rin):
            self.gm.post(f"{each}/cosmos/damage", {"amount": 1})
        fighters = [{**at(self.mika), "initiative": 2}, {**at(self.rin), "initiative": 1}]
        self.url = (
            f"/fights/{self.gm.post(f'{group.url}/fights', {'name': 'Duel', 'fighters': fighters})['id']}"
        )
        self.gm.post(f"{self.url}/start")

    def cast(self, caster, target, status=None, **body):
        return damage(self.group, self.gm, caster, status, **{"target": at(target), "rolls": FELLING, **body})

    def play_round(self):
        return [self.gm.post(f"{self.url}/next") for _ in range(2)][-1]

    def lost(self):
        return [self.gm.get(each)["cosmos"]["wounds"]["end"] for each in (self.mika, self.rin)]


@pytest.mark.slow
def test_a_medium_casts_once_in_a_round_unless_the_gm_overrules(group):
    duel = Duel(group, "at-once")
    weak = {**FELLING, "damage": [1]}
    first = duel.cast(duel.mika, duel.rin, rolls=weak)
    assert duel.lost() == [1, 2]
    assert duel.cast(duel.mika, duel.rin, 422)["code"] == "round-spent"
    assert "has spent this round" in group.player.page(f"{duel.mika}/tab/cosmos")
    group.gm.post(f"/events/{first['event']['id']}/undo")
    duel.cast(duel.mika, duel.rin, rolls=weak)
    assert duel.cast(duel.mika, duel.rin, rolls=weak, overrule="Haste")["event"]["forced"]
    duel.play_round()
    duel.cast(duel.mika, duel.rin, rolls=weak)
    for step in ("reset", "start"):
        group.gm.post(f"{duel.url}/{step}")
    duel.cast(duel.mika, duel.rin, rolls=weak)
    group.gm.post(f"{duel.url}/end")
    duel.cast(duel.mika, duel.rin, rolls=weak)


@pytest.mark.slow
def test_readying_two_levels_takes_this_round_and_the_next(group):
    duel, spells = Duel(group, "at-once"), [group.spell("Damage 1"), group.spell("Force Shield 1")]
    group.gm.post(f"{duel.mika}/cosmos/learn", {"spell": spells[1], "method": "known"})
    ready = f"{duel.mika}/cosmos/ready"
    group.player.post(ready, {"spells": []})
    assert group.player.post(ready, {"spells": spells})["event"]["result"]["rounds"] == 2
    for _ in range(2):
        duel.cast(duel.mika, duel.rin, 422)
        duel.play_round()
    duel.cast(duel.mika, duel.rin)
    group.player.post(ready, {"spells": spells[:1]})
    assert group.player.post(ready, {"spells": spells}, 422)["code"] == "round-spent"


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["round", "fight"])
def test_two_mediums_fell_each_other_when_wounds_wait(group, ending):
    duel = Duel(group, "end-of-round")
    for caster, target in ((duel.mika, duel.rin), (duel.rin, duel.mika)):
        event = duel.cast(caster, target)["event"]
        assert (event["status"], event["result"]["damage"]) == ("done", 6)
    assert duel.lost() == [1, 1]
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    ended = duel.play_round() if ending == "round" else group.gm.post(f"{duel.url}/end")
    assert duel.lost() == [7, 7]
    group.gm.post(f"/events/{ended['event']['id']}/undo")
    assert duel.lost() == [1, 1]
    group.gm.post(f"{duel.url}/end")
    assert duel.lost() == [7, 7]


def test_a_cast_answered_after_its_round_lands_at_once_and_spends_no_new_round(group):
    duel = Duel(group, "end-of-round")
    waiting = duel.cast(duel.mika, duel.rin, rolls={**FELLING, **MISS, "damage": [2]})["event"]
    duel.play_round()
    group.gm.post(f"/events/{waiting['id']}/answer", {"pay": True})
    assert duel.lost() == [1, 3]
    duel.cast(duel.mika, duel.rin)
