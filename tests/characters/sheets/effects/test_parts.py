"""The rules for parts, as a group meets them."""

import pytest

from tests.characters.factories import BRIDGE, COSMOS, at, hero
from tests.characters.sheets.effects.spells import (
    ASLEEP,
    BEATEN,
    POISON,
    Invented,
    hp,
    modify,
    under,
    working,
    wounds,
)
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle
from tests.rolls import HIT, WIN

GAMES = ["sorcery", "cosmos", "bridge"]


@pytest.fixture
def gm(group):
    group.options(manual_rolls=True)
    return group.gm


@pytest.fixture
def mika(group):
    return hero(group, group.player)


@pytest.fixture
def rin(group):
    return hero(group, group.other, "Rin")


@pytest.mark.slow
def test_a_cosmos_poison_acts_at_the_cast_and_as_each_later_round_begins(group, gm, mika, rin):
    Invented(group, "cosmos", POISON).cast(mika, rin)
    assert (under(gm, rin), under(gm, mika)) == (["Venom"], [])
    assert [each["name"] for each in gm.get(mika)["cosmos"]["effects"]] == ["Venom"]
    left = [7 - wounds(gm, rin)]
    for _ in range(3):
        gm.post(f"{group.url}/advance", {"rounds": 1})
        left.append(7 - wounds(gm, rin))
    assert (left, under(gm, rin)) == ([5, 3, 1, 1], [])


@pytest.mark.slow
def test_a_long_move_of_the_clock_rolls_a_hundred_repeats_and_averages_the_rest(group, gm, mika):
    ogre = group.character(gm, "Ogre", sorcery={"hp_max": 999})
    spell = Invented(group, "cosmos", POISON | {"dice": "1d4"}, duration_base=151)
    spell.cast(mika, ogre, rolls={**HIT, "part1": [4]})
    gm.post(f"{group.url}/advance", {"days": 365, "rolls": {"part1": [1] * 100}})
    assert hp(gm, ogre) == 999 - 4 - 100 - 50 * 2


@pytest.mark.slow
def test_healing_that_keeps_up_with_a_poison_saves_its_bearer_however_far_the_clock_moves(
    group, gm, mika, rin
):
    Invented(group, "cosmos", POISON, POISON | {"kind": "heal"}, permanent=True).cast(mika, rin)
    gm.post(f"{group.url}/advance", {"days": 30})
    assert wounds(gm, rin) == 0


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sorcery", "bridge"])
def test_a_poison_acts_as_each_of_its_bearers_next_three_turns_opens(group, gm, mika, game):
    ogre = group.character(gm, "Ogre", sorcery={"hp_max": 20})
    battle = Battle(group, mika, ogre)
    Invented(group, game, POISON).cast(mika, ogre)
    seen = [hp(gm, ogre)]
    for _ in range(4):
        battle.do("next")
        seen.append(hp(gm, ogre))
        battle.do("next")
    assert seen == [20, 18, 16, 14, 14]


@pytest.mark.slow
def test_a_sorcery_poison_hurts_a_medium_and_a_deck_in_their_own_games(group, gm, mika):
    medium, dealer = (
        group.character(gm, "Medium", cosmos=COSMOS),
        group.character(gm, "Dealer", bridge=BRIDGE),
    )
    battle, spell = Battle(group, mika, medium, dealer), Invented(group, "sorcery", POISON)
    spell.cast(mika, medium)
    spell.cast(mika, dealer)
    for _ in range(12):
        battle.do("next")
    assert (wounds(gm, medium), gm.get(dealer)["bridge"]["draw_count"]) == (6, 46)
    assert under(gm, medium) == under(gm, dealer) == []


@pytest.mark.slow
def test_a_blessing_changes_a_save_and_its_odds_and_never_the_profile(group, gm, mika, rin):
    save = {"characteristic": "DEX", "dice": "2D"}

    def odds():
        return gm.post(f"{rin}/cosmos/save/odds", save)["works"]

    assert odds() == "7/12"
    Invented(group, "cosmos", modify("dex", 3), name="Grace").cast(mika, rin)
    shown = gm.get(rin)
    assert (odds(), shown["modifiers"], shown["cosmos"]["profile"]) == ("11/12", {"dex": 3}, "777A98")
    made = gm.post(f"{rin}/cosmos/save", {**save, "rolls": {"save": [5, 5]}})
    assert "Save against DEX 10 (7, Grace +3): 5 + 5 = 10, made." in working(made)
    assert "DEX 7 → 10" in gm.page(f"{rin}/tab/cosmos")
    gm.post(f"{group.url}/advance", {"rounds": 3})
    assert (odds(), gm.get(rin)["modifiers"]) == ("7/12", {})


@pytest.mark.slow
def test_copies_of_one_spell_count_once_and_different_spells_add_up(group, gm, mika, rin):
    courage = Invented(group, "sorcery", modify("resolve", 2), name="Courage")
    for caster in (mika, rin, mika):
        courage.cast(caster, rin)
    Invented(group, "sorcery", modify("resolve", 1), name="Calm").cast(mika, rin)
    assert (gm.get(rin)["modifiers"], under(gm, rin)) == ({"resolve": 3}, ["Courage", "Courage", "Calm"])


def test_natural_armor_raises_the_armour_shown_until_the_scene_ends(group, gm):
    mika = group.character(gm, sorcery={"gp_total": 200}, armor=1)
    gm.post(f"{mika}/sorcery/buy-level", {"level": 6})
    armor = {"spell": group.spell("Natural Armor")}
    gm.post(f"{mika}/sorcery/learn", armor)
    shown = gm.post(f"{mika}/sorcery/cast", armor)["character"]
    assert (shown["armor"], shown["modifiers"]) == (1, {"armor": 3})
    for page in (mika, group.url, f"{group.url}/screen"):
        assert "Armour 1 → 4" in gm.page(page)
    gm.post(f"{group.url}/end-scene")
    assert gm.get(mika)["modifiers"] == {}


@pytest.mark.slow
def test_a_card_must_be_below_the_raised_rank(group, gm, mika):
    check = f"{mika}/bridge/check"
    Invented(group, "bridge", modify("int", 2), name="Insight", turns=None).cast(mika)
    gm.post(f"{mika}/bridge/set-piles", {"discard": []})
    assert gm.post(f"{check}/odds", {"attribute": "int"})["works"] == "10/13"
    made = gm.post(check, {"attribute": "int", "rolls": {"draw": ["10H"]}})
    assert "below INT 11 (9, Insight +2): a success" in working(made)
    gm.post(f"{mika}/bridge/rest", {"long": True})
    assert gm.post(f"{check}/odds", {"attribute": "int"})["works"] == "33/52"


@pytest.mark.slow
def test_a_bridge_spell_with_turns_ends_with_the_fight_and_one_without_does_not(group, gm, mika):
    battle = Battle(group, mika, "Rat")
    Invented(group, "bridge", modify("int", 1), name="Brief").cast(mika)
    Invented(group, "bridge", modify("int", 1), name="Long", turns=None).cast(mika)
    battle.do("end")
    assert under(gm, mika) == ["Long"]


@pytest.mark.slow
def test_saved_rolls_and_initiative_name_their_modifiers(group, gm, mika, rin):
    gm.patch(mika, {"saved_rolls": [{"name": "Knife", "dice": "2d6", "damage": 3}]})
    parts = modify("attack", 2), modify("damage", -5), modify("initiative", 4)
    Invented(group, "sorcery", *parts, name="Frenzy").cast(mika, mika)
    used = gm.post(f"{mika}/use-roll", {"name": "Knife", "targets": [at(rin)], "rolls": {"roll": [3, 4]}})
    assert used["event"]["result"] == {"total": 9, "damage": 0, "blows": []}
    assert "Frenzy +2 = 9" in working(used)
    group.options(initiative_dice="1d6")
    battle = Battle(group, {**at(mika), "initiative": None}, start=False)
    assert "Frenzy +4 makes 6" in working(battle.do("start", rolls={"initiative": [2]}))


def test_a_stat_that_the_bearer_lacks_says_so_and_does_nothing(group, gm, mika):
    ogre = group.character(gm, "Ogre", sorcery={})
    cast = Invented(group, "cosmos", modify("dex", 3)).cast(mika, ogre)
    assert "nothing called DEX, so that does nothing" in working(cast)
    assert gm.get(ogre)["modifiers"] == {}


@pytest.mark.slow
def test_parts_scale_with_the_power_that_gets_through_and_keep_their_numbers(group, gm, mika, rin):
    spell = Invented(group, "cosmos", modify("str", 2, scales=True), {"kind": "telekinesis", "amount": 50})
    result = spell.cast(mika, rin, power=2)["event"]["result"]
    assert result["parts"] == ["On Rin: Raises STR by 6.", "On Rin: Lifts up to 50 kg."]
    gm.patch(f"/spells/{spell.id}", {"parts": [modify("str", 1)]})
    assert gm.get(rin)["modifiers"] == {"str": 6}


@pytest.mark.slow
def test_one_who_resists_gets_nothing_and_nor_does_the_caster(group, gm, mika, rin):
    spell = Invented(group, "sorcery", modify("resolve", -1), modify("resolve", 1, on="caster"))
    unwilling = {**at(rin), "willing": False}
    spell.cast(mika, unwilling, rolls={"caster": [1, 1], "target": [8, 8]})
    assert under(gm, mika) == under(gm, rin) == []
    spell.cast(mika, unwilling, rolls=WIN)
    assert [gm.get(each)["modifiers"] for each in (mika, rin)] == [{"resolve": 1}, {"resolve": -1}]


@pytest.mark.slow
def test_a_counter_ends_a_spell_on_its_target_and_on_its_caster(group, gm, mika, rin):
    cast = Invented(group, "cosmos", POISON, modify("end", 1, on="caster")).cast(mika, rin)
    assert under(gm, mika) == under(gm, rin) == ["Venom"]
    counter = Invented(group, "cosmos", name="Undo", effect="counter", duration_base=1)
    counter.cast(rin, shield=cast["event"]["result"]["effect"])
    assert under(gm, mika) == under(gm, rin) == []


@pytest.mark.slow
def test_an_area_lands_on_those_named_and_ending_it_frees_them(group, gm, mika, rin):
    Invented(group, "sorcery", modify("resolve", -1), reach="area").cast(mika, rin)
    assert [gm.get(each)["modifiers"] for each in (mika, rin)] == [{}, {"resolve": -1}]
    [area] = gm.get(mika)["sorcery"]["effects"]
    group.player.post(f"{mika}/sorcery/dismiss-effect", {"effect": area["id"]})
    assert under(gm, rin) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_on_someone_with_no_sheet_parts_are_only_listed_on_the_casters(group, gm, mika, game):
    Invented(group, game, POISON, ASLEEP).cast(mika, {"name": "Rat"})
    shown = gm.get(mika)
    assert (shown["affected_by"], shown["conditions"], wounds(gm, mika)) == ([], [], 0)
    assert "on Rat" in gm.page(f"{mika}/tab/{game}")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("ruling", "modifiers"), [({}, {"armor": 1, "attack": -1}), ({"amount": 0}, {"armor": 1})]
)
def test_a_players_harm_to_another_waits_for_the_gm(group, gm, mika, rin, game, ruling, modifiers):
    cast = Invented(group, game, modify("attack", -1), modify("armor", 1)).cast(mika, rin, by=group.player)
    assert gm.get(rin)["modifiers"] == {"armor": 1}
    assert "Rin: <strong>Lowers attack rolls by 1</strong>" in gm.page(f"{group.url}/queue")
    gm.post(f"{group.url}/apply-blows", {"blows": cast["event"]["result"]["blows"], **ruling})
    assert (gm.get(rin)["modifiers"], gm.get(mika)["blows"]) == (modifiers, [])


@pytest.mark.slow
def test_a_won_contest_or_matrix_needs_no_gm(group, gm, mika, rin):
    hex_ = Invented(group, "sorcery", modify("attack", -1), name="Hex")
    hex_.cast(mika, {**at(rin), "willing": False}, by=group.player, rolls=WIN)
    Invented(group, "cosmos", POISON, resisted=True).cast(mika, rin, by=group.player, rolls=BEATEN)
    assert (gm.get(rin)["modifiers"], wounds(gm, rin)) == ({"attack": -1}, 2)


@pytest.mark.slow
def test_the_gms_question_goes_with_its_spell(group, gm, mika, rin):
    Invented(group, "cosmos", POISON).cast(mika, rin, by=group.player)
    gm.post(f"{group.url}/advance", {"rounds": 3})
    assert (gm.get(mika)["blows"], wounds(gm, rin)) == ([], 0)


@pytest.mark.slow
def test_damage_that_does_not_repeat_waits_in_sorcery_and_lands_in_cosmos(group, gm, mika, rin):
    burn = {"kind": "damage", "dice": "1d6"}
    cast = Invented(group, "sorcery", modify("armor", 1), burn).cast(mika, rin, rolls={"part2": [5]})
    assert hp(gm, rin) == 20
    gm.post(f"{group.url}/apply-hits", {"hits": cast["event"]["result"]["hits"]})
    Invented(group, "cosmos", burn).cast(mika, rin, rolls={**HIT, "part1": [3]})
    assert (hp(gm, rin), wounds(gm, rin)) == (15, 3)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_only_the_caster_the_gm_or_a_cure_ends_a_harmful_spell(group, gm, mika, rin, game):
    spell = Invented(group, game, {"kind": "condition", "name": "Poisoned"})

    def cast():
        spell.cast(mika, rin)
        return {"effect": gm.get(rin)["affected_by"][0]["id"]}

    effect = cast()
    assert group.other.post(f"{rin}/end-spell", effect, 422)["code"] == "imposed"
    assert group.other.post(f"{rin}/remove-condition", {"name": "poisoned"}, 422)["code"] == "from-a-spell"
    group.other.patch(rin, {"conditions": gm.get(rin)["conditions"]})
    group.player.post(f"{mika}/end-spell", effect)
    assert (under(gm, rin), gm.get(rin)["conditions"]) == ([], [])
    gm.post(f"{rin}/end-spell", cast())
    assert under(gm, rin) == []
    cast()
    gm.post(f"{rin}/add-condition", {"name": "POISONED"})
    Invented(group, "bridge", {"kind": "cure", "name": "poisoned"}, name="Antidote").cast(mika, rin)
    assert (under(gm, rin), gm.get(rin)["conditions"]) == ([], [])


@pytest.mark.slow
def test_the_helpless_cannot_act_and_their_turns_pass(group, gm, mika, rin):
    battle = Battle(group, mika, rin)
    Invented(group, "sorcery", ASLEEP, turns=2).cast(mika, rin)
    assert gm.get(rin)["conditions"] == [{"name": "asleep", "turns": 2}]
    assert group.other.post(f"{rin}/bridge/check", {"attribute": "int"}, 422)["code"] == "helpless"
    group.other.post(f"{rin}/sorcery/rest")
    turns = [battle.do("next") and battle.where() for _ in range(3)]
    assert turns == [(2, "Mika"), (3, "Mika"), (3, "Rin")]


def buy_gimmick(group, owner, *parts, gp=1, **fields):
    Invented(group, "sorcery", *parts, name="Trick", is_spell=False, **fields)
    bought = group.gm.post(f"{owner}/sorcery/buy-gimmick", {"name": "Trick", "gp": gp})
    return {"gimmick": bought["character"]["sorcery"]["gimmicks"][0]["id"]}


@pytest.mark.slow
def test_a_gimmick_takes_targets_and_has_its_uses_again_in_the_next_scene(group, gm, mika, rin):
    use = buy_gimmick(group, mika, modify("resolve", 1), uses=1) | {"targets": [at(rin)]}
    used = group.player.post(f"{mika}/sorcery/use-gimmick", use)
    assert gm.get(rin)["modifiers"] == {"resolve": 1}
    assert group.player.post(f"{mika}/sorcery/use-gimmick", use, 422)["code"] == "no-uses"
    gm.post(f"/events/{used['event']['id']}/undo")
    group.player.post(f"{mika}/sorcery/use-gimmick", use)
    gm.post(f"{group.url}/end-scene")
    group.player.post(f"{mika}/sorcery/use-gimmick", use)


def test_a_spell_with_one_use_is_cast_once_in_a_scene(group, gm, mika):
    spell = Invented(group, "sorcery", uses=1)
    spell.cast(mika)
    assert spell.cast(mika, status=422)["code"] == "no-uses"
    gm.post(f"{group.url}/end-scene")
    spell.cast(mika)


def test_a_permanent_gimmick_is_always_on_at_the_steps_paid_for(group, gm, mika):
    parts = modify("armor", 1, scales=True), POISON | {"kind": "heal"}
    buy_gimmick(group, mika, *parts, gp=3, gp_per_step=1, duration="permanent")
    gm.post(f"{mika}/sorcery/damage", {"amount": 5})
    gm.post(f"{group.url}/end-scene")
    shown = gm.post(f"{mika}/sorcery/end-turn")["character"]
    assert (shown["modifiers"], shown["sorcery"]["hp"]) == ({"armor": 3}, 17)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_gm_puts_any_spells_parts_on_anyone(group, gm, rin, game):
    spell = Invented(group, game, modify("armor", 2), modify("attack", 1, on="caster"))
    group.other.post(f"{rin}/put-spell", {"spell": spell.id}, 403)
    assert "Venom" in gm.page(f"{rin}/put-spell")
    gm.submit(f"{rin}/put-spell", {"spell": spell.id, "lasts": 5})
    shown = group.other.get(rin)
    [effect] = shown["affected_by"]
    assert (effect["spell"], effect["caster"], effect["remaining"][0]) == (spell.id, None, "5")
    assert shown["modifiers"] == {"armor": 2}
    assert "from the GM" in group.other.page(rin)


def test_a_harmful_spells_panel_starts_with_its_targets_unwilling(group, gm, mika, rin):
    def resisting(*parts, name):
        spell = Invented(group, "sorcery", *parts, name=name)
        spell.teach(mika)
        form = group.player.browser.get(f"{mika}/do/sorcery/cast?spell={spell.id}").context["form"]
        return form["resisting"].value() or []

    assert resisting(POISON, name="Venom") == [id_of(rin)]
    assert resisting(modify("resolve", 1), name="Courage") == []


@pytest.mark.slow
def test_what_runs_and_waits_goes_through_a_campaigns_file(group, gm, mika, rin):
    parts = modify("armor", 2), POISON | {"dice": "1d2"}, {"kind": "mind", "amount": 2}
    sorcery = Invented(group, "sorcery", *parts, name="Thorns", uses=2)
    sorcery.cast(mika, rin, by=group.player)
    Invented(group, "cosmos", *parts).cast(mika, rin)
    Invented(group, "bridge", *parts).cast(mika, rin, secret=True)
    file = gm.get(f"{group.url}/export")
    copy = gm.post("/campaigns/import", file)["id"]
    assert gm.get(f"/campaigns/{copy}/export") == file
    [_, twin] = gm.get(f"/campaigns/{copy}/characters")["items"]
    assert twin["modifiers"] == {"armor": 6}


@pytest.mark.slow
def test_a_victim_cannot_walk_out_of_a_harmful_spells_range(group, gm, mika, rin):
    Invented(group, "sorcery", ASLEEP, concentration=True).cast(mika, rin)
    effect = {"effect": gm.get(rin)["affected_by"][0]["id"]}
    assert "out of the caster" not in group.other.page(rin)
    assert group.other.post(f"{rin}/sorcery/leave-range", effect, 422)["code"] == "imposed"
    gm.post(f"{rin}/sorcery/leave-range", effect)
    assert under(gm, rin) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_caster_cannot_drop_a_spells_price_and_keep_its_gift(group, gm, mika, rin, game):
    Invented(group, game, modify("attack", 5), POISON | {"on": "caster"}).cast(mika, rin)
    group.player.post(f"{mika}/end-spell", {"effect": gm.get(mika)["affected_by"][0]["id"]})
    assert under(gm, mika) == under(gm, rin) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_panel_lets_a_harmful_spell_fall_on_its_caster_unasked(group, gm, mika, game):
    spell = Invented(group, game, POISON)
    spell.teach(mika)
    assert "Choose who" in group.player.submit(f"{mika}/do/{game}/cast", {"spell": spell.id}, 422)
