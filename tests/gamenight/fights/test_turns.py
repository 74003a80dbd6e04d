"""Next, and the time that it passes in each game."""

import pytest

from tests.characters.factories import damage, hero
from tests.characters.sorcery.factories import Sorcerer, new_spell
from tests.gamenight.fights.factories import Battle, npc
from tests.rolls import HIT, MISS


def test_a_player_ends_only_their_own_turn_and_two_taps_end_it_once(group):
    fight = Battle(group, hero(group, group.player), hero(group, group.other, "Rin"))
    turn = fight.seen(group.player)["turn"]
    fight.do("next", 403, by=group.other)
    ended = fight.do("next", by=group.player, turn=turn)
    assert ended["event"]["summary"] == "It is Rin’s turn."
    for person in (group.gm, group.player):
        assert fight.do("next", 409, by=person, turn=turn)["code"] == "turn-passed"
    fight.undo(ended, 403, by=group.player)
    fight.undo(ended)
    assert fight.where() == (1, "Mika")


@pytest.mark.slow
def test_next_waits_for_no_question_and_blocks_no_undo_on_a_sheet_that_it_left_alone(group):
    group.options(manual_rolls=True)
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    fight = Battle(group, mika, rin, "Rat")
    hurt = group.other.post(f"{rin}/sorcery/damage", {"amount": 1})
    assert damage(group, group.player, mika, rolls=MISS)["event"]["status"] == "waiting"
    group.other.post(f"{rin}/sorcery/end-turn", status=422)
    ended = group.player.post(f"{mika}/sorcery/end-turn")
    fight.undo(ended, 403, by=group.player)
    fight.do("next")
    assert fight.where() == (1, "Rat")
    fight.undo(hurt, by=group.other)


@pytest.mark.slow
def test_sorcery_counts_down_as_a_turn_closes_and_heals_as_one_opens(group):
    new_spell(group, "Mend", gp=1, pp=1, duration="turns", turns=2, hp_per_turn=2)
    mika = Sorcerer(group, group.player, "Mika", 1, hp=10).knows("Mend")
    fight = Battle(group, mika.url, "Rat")
    mika.cast("Mend")
    group.gm.post(f"{mika.url}/add-condition", {"name": "prone", "turns": 1})
    seen = []
    for _ in range(4):
        fight.do("next")
        seen.append((mika.sheet["hp"], [each["turns"] for each in mika.sheet["effects"]]))
        assert group.gm.get(mika.url)["conditions"] == []
    assert seen == [(10, [1]), (12, [1]), (12, []), (12, [])]


@pytest.mark.slow
@pytest.mark.parametrize(("turns_before", "turns_after"), [(0, 3), (1, 2), (2, 3)])
def test_a_spell_that_is_let_go_lasts_to_the_end_of_its_casters_next_turn(group, turns_before, turns_after):
    new_spell(group, "Hold", gp=1, pp=1, duration="scene", concentration=True, linger_turns=1)
    mika = Sorcerer(group, group.player, "Mika", 1).knows("Hold")
    fight = Battle(group, mika.url, "Rat")
    mika.cast("Hold")
    for _ in range(turns_before):
        fight.do("next")
    mika.do("stop-concentrating")
    for _ in range(turns_after):
        assert mika.sheet["effects"]
        fight.do("next")
    assert not mika.sheet["effects"]


@pytest.mark.slow
def test_the_cosmos_clock_moves_with_the_round_and_never_moves_the_turn(group):
    mika, ward = hero(group, group.player), group.spell("Force Shield 1")
    group.gm.post(f"{mika}/cosmos/learn", {"spell": ward, "method": "known"})
    group.gm.post(f"{mika}/cosmos/ready", {"spells": [ward]})
    fight = Battle(group, mika, "Rat")
    group.gm.post(f"{mika}/cosmos/cast", {"spell": ward, "rolls": HIT})

    def state():
        return group.gm.get(group.url)["clock"]["rounds"], len(group.gm.get(mika)["cosmos"]["shields"])

    fight.do("next")
    assert state() == (0, 1)
    new_round = fight.do("next")
    assert (state(), new_round["event"]["summary"]) == ((1, 0), "Round 2 begins. It is Mika’s turn.")
    fight.undo(new_round)
    assert state() == (0, 1)
    group.gm.post(f"{group.url}/advance", {"rounds": 5})
    assert fight.where() == (1, "Rat")


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sorcery", "cosmos", "bridge"])
def test_the_turns_of_the_fallen_pass_by_themselves(group, system):
    mika = hero(group, group.player)
    fight = Battle(group, "Rat", mika, "Bat")
    group.gm.post(f"{mika}/{system}/damage", {"amount": 60})
    group.gm.post(f"{mika}/add-condition", {"name": "burning", "turns": 5})
    fight.do("next")
    assert (fight.where(), fight.fighter("Mika")["fallen"]) == ((1, "Bat"), True)
    for name in ("Rat", "Bat"):
        group.gm.patch(fight.row(name), {"fallen": True})
    fight.do("next")
    assert fight.where() == (2, "Bat")
    assert group.gm.get(mika)["conditions"] == [{"name": "burning", "turns": 3}]


@pytest.mark.slow
def test_hidden_turns_look_like_one_and_reveal_names_the_chosen(group):
    fight = Battle(group, hero(group, group.player), npc(group, "Imp"), npc(group, "Ogre"), "Rat")
    ended = fight.do("next", by=group.player)
    assert (ended["event"]["summary"], ended["event"]["steps"]) == ("Mika’s turn ends.", [])
    first, log = fight.seen(group.player), group.events(group.player)
    assert (fight.where(group.player), fight.names(group.player)) == ((1, None), ["Mika", "Rat"])
    fight.do("next")
    assert (fight.seen(group.player), group.events(group.player)) == (first, log)
    assert "The GM’s turn" in group.player.page(group.url)

    fight.do("reveal", fighters=[fight.fighter("Ogre")["id"]])
    assert (fight.where(group.player), fight.names(group.player)) == ((1, "Ogre"), ["Mika", "Ogre", "Rat"])
    assert group.player.get(fight.sheet("Ogre"))["sorcery"] is None
    assert fight.do("reveal")["event"]["summary"] == "gm reveals Imp."
    fight.do("reveal", 422)


def test_a_fighter_who_is_hidden_again_leaves_the_players_log(group):
    imp = npc(group, "Imp", "name-only")
    fight = Battle(group, "Rat", imp)
    fight.do("next")
    group.gm.patch(imp, {"visibility": "hidden"})
    assert "Imp" not in str(group.events(group.player))


def test_a_hidden_characters_player_is_not_told_of_the_hidden_foe_who_follows(group):
    mika = group.character(group.player, sorcery={})
    group.gm.patch(mika, {"visibility": "hidden"})
    fight = Battle(group, mika, npc(group, "Imp"))
    assert "Imp" not in str(fight.do("next", by=group.player))
    assert fight.where() == (1, "Imp")
