import pytest

from tests.characters.sorcery.factories import Sorcerer, new_spell, pick
from tests.rolls import WIN


def remaining(character):
    return [(effect["name"], effect["turns"]) for effect in character.sheet["effects"]]


@pytest.mark.slow
def test_natural_armor_is_plus_three_at_levels_six_and_seven_until_the_scene_ends(group, mika):
    mika.knows("Natural Armor")
    for level in (6, 7):
        mika.do("buy-level", level=level)
        assert pick(mika.cast("Natural Armor")["result"], "steps", "pp_spent") == (3, 5)
    assert [effect["spell"] for effect in mika.sheet["effects"]] == [group.spell("Natural Armor")]
    group.player.post(f"{group.url}/end-scene", status=403)
    group.gm.post(f"{group.url}/end-scene")
    assert pick(mika.sheet, "effects", "pp") == ([], 10)


@pytest.mark.slow
def test_the_rooftop_leap_needs_area_boost_three_and_waits_for_each_friend(group, mika, rin):
    mika.knows("Anime Leap").do("buy-metamagic", "Anime Leap", kind="affect-others")
    mika.do("buy-metamagic", "Anime Leap", kind="area-boost", rank=2)
    four = [mika.target, rin.target, {"name": "Sol"}, {"name": "Kai"}]
    assert "3 targets at most" in mika.do("cast", "Anime Leap", targets=four, status=422)["message"]
    mika.do("buy-metamagic", "Anime Leap", kind="area-boost", rank=3)
    event = mika.cast("Anime Leap", *four)
    assert pick(event["result"], "pp_spent", "full_turn") == (7, True)
    assert event["id"] in [
        each["id"] for each in group.other.get(f"{group.url}/events?character={rin.id}")["items"]
    ]
    (leap,) = rin.sheet["effects"]
    assert rin.do("use-effect", effect=leap["id"])["event"]["summary"] == "Rin uses Anime Leap."
    assert rin.sheet["effects"] == []


def test_a_three_turn_spell_stretches_to_ten_turns_for_nine_pp(group, mika):
    new_spell(group, "Haste", pp=2, duration="turns", turns=3)
    mika.knows("Haste").do("buy-metamagic", "Haste", kind="duration-boost")
    mika.do("cast", "Haste", extra_turns=8, status=422)
    assert pick(mika.cast("Haste", extra_turns=7)["result"], "turns", "pp_spent") == (10, 9)
    mika.do("end-turn")
    assert remaining(mika) == [("Haste", 9)]


@pytest.mark.slow
def test_confirming_blast_attack_ends_illusions_at_once(mika):
    mika.do("buy-level", level=5)
    mika.knows("Illusions", "Blast Attack").cast("Illusions")
    assert "Illusions" in mika.do("cast", "Blast Attack", status=422)["message"]
    mika.cast("Blast Attack", {"name": "Hydra"}, drop_concentration=True)
    assert pick(mika.sheet, "effects", "concentrating", "pp") == ([], None, 14)


@pytest.mark.slow
def test_a_new_cast_ends_a_held_spell_on_a_sheet_that_it_never_named_and_undo_brings_it_back(
    group, mika, rin
):
    mika.knows("Lure", "Paper Messenger").cast("Lure", rin.target)
    before = mika.sheet, rin.sheet
    event = mika.cast("Paper Messenger", {"name": "Hydra"}, drop_concentration=True)
    assert remaining(rin) == []
    group.player.post(f"/events/{event['id']}/undo")
    assert (mika.sheet, rin.sheet) == before


@pytest.mark.slow
def test_a_cast_on_a_concentrating_target_leaves_their_spell_alone(group, mika, rin):
    sol = Sorcerer(group, group.other, "Sol", 3).knows("Lure")
    sol.cast("Lure", rin.target)
    mika.knows("Minor Blast").cast("Minor Blast", sol.target)
    assert (sol.sheet["concentrating"], remaining(rin)) == (group.spell("Lure"), [("Lure", None)])


def test_a_knock_out_by_a_patch_lets_the_held_spell_linger(mika, rin):
    mika.knows("Lure").cast("Lure", rin.target)
    mika.set(hp=0)
    assert mika.do("cast", "Lure", status=422)["code"] == "knocked-out"
    mika.do("end-turn")
    assert remaining(rin) == [("Lure", None)]
    mika.do("end-turn")
    assert remaining(rin) == []


def test_letting_go_and_leaving_range_each_end_a_held_spell(mika, rin):
    mika.knows("Lure")
    for end in (
        lambda: mika.do("stop-concentrating"),
        lambda: mika.do("leave-range"),
        lambda: rin.do("leave-range", effect=rin.sheet["effects"][0]["id"]),
        lambda: rin.do("dismiss-effect", effect=rin.sheet["effects"][0]["id"]),
    ):
        mika.cast("Lure", rin.target)
        end()
        assert (remaining(rin), mika.sheet["concentrating"]) == ([], None)


@pytest.mark.slow
def test_damage_regeneration_healing_and_rest_move_hp(mika):
    mika.do("buy-level", level=6)
    mika.knows("Regeneration").cast("Regeneration")
    steps = [("damage", {"amount": 9}), ("end-turn", {}), ("heal", {"amount": 4}), ("rest", {})]
    after = [pick(mika.do(action, **body)["character"]["sorcery"], "hp", "pp") for action, body in steps]
    assert after == [(11, 15), (13, 15), (17, 15), (20, 20)]


def test_the_gm_calls_a_rest_and_edits_an_effect(group, mika):
    mika.knows("Gecko Step").cast("Gecko Step")
    effect = mika.sheet["effects"][0]["id"]
    mika.do("edit-effect", effect=effect, turns=9, status=403)
    mika.do("edit-effect", effect=effect, turns=9, by=group.gm)
    group.gm.post(f"{group.url}/refill")
    assert (mika.sheet["pp"], remaining(mika)) == (20, [("Gecko Step", 9)])


def test_a_tie_goes_to_the_target_and_the_pp_are_spent(group, mika):
    hydra = {"name": "Hydra", "willing": False, "resolve": 1}
    event = mika.knows("Lure").cast("Lure", hydra, by=group.gm, rolls={"caster": [4, 5], "target": [4, 4]})
    assert event["summary"] == "Mika casts Lure at Hydra, who resists."
    assert pick(mika.sheet, "pp", "effects") == (18, [])


def test_a_cast_waits_for_a_missing_resolve_with_the_casters_numbers_frozen(group, mika):
    group.options(manual_rolls=True)
    event = mika.knows("Lure").cast("Lure", {"name": "Hydra", "willing": False}, rolls=WIN)
    assert (event["status"], event["question"]["for"], len(event["rolls"])) == ("waiting", "gm", 2)
    mika.do("cast", "Lure", status=409)
    mika.set(resolve=50, pp=9)
    group.player.post(f"/events/{event['id']}/answer", {"resolve": 0}, 403)
    answered = group.gm.post(f"/events/{event['id']}/answer", {"resolve": 14})
    assert answered["event"]["result"]["targets"][0]["affected"] is False
    assert answered["character"]["sorcery"]["pp"] == 7


def test_odds_count_the_targets_affected(group, mika, rin):
    mika.knows("Lure").do("buy-metamagic", "Lure", kind="area-boost")
    odds = mika.do("cast/odds", "Lure", targets=[mika.target, {**rin.target, "willing": False}])
    # Two 2d8 tie in 344 of 4,096 ways, and the caster wins half of the rest.
    assert pick(odds, "works", "outcomes") == ("469/1024", {"0": "0", "1": "555/1024", "2": "469/1024"})


@pytest.mark.slow
def test_rolled_damage_is_applied_by_the_gm_once(group, mika, rin):
    new_spell(group, "Zap", reach="others", damage="2d6")
    event = mika.knows("Zap").cast("Zap", rin.target, by=group.gm, rolls={"damage": [3, 4]})
    body, result = {"hits": event["result"]["hits"]}, f"/events/{event['id']}"
    assert ["Apply<" in each.page(result) for each in (group.gm, group.player)] == [True, False]
    assert "7 damage" in group.gm.page(f"{group.url}/screen")
    group.player.post(f"{group.url}/apply-hits", body, 403)
    group.gm.submit(f"{group.url}/do/sorcery/apply-hits", {"hits": f"{body['hits'][0]} "})
    group.gm.post(f"{group.url}/apply-hits", body, 422)
    assert (rin.sheet["hp"], "Apply<" in group.gm.page(result)) == (13, False)


def test_a_target_is_a_character_or_a_name(mika, rin):
    mika.knows("Lure").do("cast", "Lure", targets=[{}], status=422)
    mika.do("cast", "Lure", targets=[{"character": 10**9}], status=404)
