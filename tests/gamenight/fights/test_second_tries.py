"""Reinforcements, fighters who come back, and a fight that is run again."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.characters.factories import at, hero
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies, npc
from tests.html_parsing import filled_in, words_of
from tests.rolls import FORM_FUMBLE, HIT

HTMX = {"HX-Request": "true"}


def hp(group, address):
    return group.gm.get(address)["sorcery"]["hp"]


@pytest.mark.slow
def test_one_more_joins_as_the_next_copy(group):
    cultist = npc(group, "Cultist")
    fight = Battle(group, copies(cultist, 6), {"name": "Rat", "copies": 2})
    group.gm.submit(f"{fight.url}/fighters", {f"npc{id_of(cultist)}": 1, "others": "Rat, Bat"})
    assert {"Cultist 7", "Rat 3", "Bat"} <= set(fight.names())
    group.gm.post(f"{fight.sheet('Cultist 7')}/sorcery/damage", {"amount": 5})
    fight.do("reset")
    assert [hp(group, fight.sheet(f"Cultist {number}")) for number in range(1, 7)] == [5] * 6
    assert hp(group, cultist) == 5


@pytest.mark.slow
@pytest.mark.parametrize("way", ["copy", "ready-made"])
def test_a_copy_of_a_spent_and_wounded_npc_starts_whole(group, way):
    witch = Medium(group, "Damage 1", name="Witch", visibility="hidden")
    group.gm.patch(witch.url, {"sorcery": {"pp": 1}, "bridge": {}})
    witch.cast("Damage 1", FORM_FUMBLE, target={"name": "a door", "force": None})
    for system in ("sorcery", "cosmos", "bridge"):
        group.gm.post(f"{witch.url}/{system}/damage", {"amount": 60})
    if way == "copy":
        address = Battle(group, copies(witch.url, 1)).sheet("Witch 1")
    else:
        key = group.gm.post(f"{witch.url}/offer", {"description": "Hexes"})["key"]
        address = f"/characters/{group.player.post(f'{group.url}/ready-made/{key}')['id']}"
    made = group.gm.get(address)
    assert (made["sorcery"]["hp"], made["sorcery"]["pp"], made["bridge"]["draw_count"]) == (20, 10, 52)
    assert (made["cosmos"]["for_now"], sum(made["cosmos"]["wounds"].values())) == (9, 0)
    group.gm.post(f"{address}/cosmos/cast", {"spell": witch.spells["Damage 1"], "rolls": HIT}, 200)
    assert hp(group, witch.url) == 0


@pytest.mark.slow
def test_resetting_offers_to_restore_and_hide_the_foes_who_are_not_copies(group):
    mika, boss, ally = hero(group, group.player), npc(group, "Ogre"), npc(group, "Guide", "open")
    fight = Battle(group, mika, boss, ally)
    fight.do("reveal")
    for each in (mika, boss):
        group.gm.post(f"{each}/sorcery/damage", {"amount": 5})
    group.gm.post(f"{boss}/add-condition", {"name": "prone"})
    group.gm.delete(fight.row("Ogre"), 204)
    asked = group.gm.browser.post(f"{fight.url}/reset", headers=HTMX).text
    typed = filled_in(asked)
    assert (typed["restore"], typed["hide"]) == ([str(id_of(boss))], [str(id_of(boss))])
    assert ("Guide" in asked, "Mika" in asked, fight.seen()["status"]) == (True, False, "running")

    group.gm.submit(f"{fight.url}/reset", typed)
    ogre = group.gm.get(boss)
    assert (ogre["sorcery"]["hp"], ogre["conditions"], ogre["visibility"]) == (5, [], "hidden")
    assert (hp(group, mika), group.gm.get(ally)["visibility"]) == (15, "open")
    group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo")
    assert (hp(group, boss), group.gm.get(boss)["visibility"]) == (0, "name-only")

    assert fight.do("reset", 422, restore=[id_of(mika)])["code"] == "not-a-foe"
    fight.do("reset")
    assert hp(group, boss) == 0


@pytest.mark.slow
@pytest.mark.parametrize("has_sheet", [True, False])
def test_a_fighter_who_has_acted_and_is_added_again_waits_for_the_next_round(group, has_sheet):
    ash = at(npc(group, "Ash")) if has_sheet else {"name": "Ash"}
    fight = Battle(group, ash, "Rat", "Bat")
    fight.do("next")
    for name in ("Ash", "Bat"):
        group.gm.delete(fight.row(name), 204)
    fight.do("fighters", **ash, initiative=2)
    fight.do("fighters", name="Bat", initiative=1)
    turns = []
    for _ in range(4):
        fight.do("next")
        turns.append(fight.where())
    assert turns == [(1, "Bat"), (2, "Rat"), (2, "Ash"), (2, "Bat")]


@pytest.mark.slow
@pytest.mark.parametrize("start", [True, False])
def test_a_number_is_not_used_again_and_a_copy_who_comes_back_is_still_a_copy(group, start):
    ghoul = npc(group, "Ghoul")
    fight = Battle(group, copies(ghoul, 3), start=start)
    second = fight.sheet("Ghoul 2")
    group.gm.delete(fight.row("Ghoul 2"), 204)
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    fight.do("fighters", **copies(ghoul, 2))
    group.gm.patch(second, {"archived": False})
    fight.do("fighters", **at(second))
    assert sorted(fight.names()) == [f"Ghoul {number}" for number in range(1, 6)]
    fight.do("reset")
    assert group.gm.get(second)["archived"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "amount", "code"),
    [("sorcery", 20, "knocked-out"), ("cosmos", 7, "unconscious"), ("bridge", 52, "exhausted")],
)
def test_the_fallen_use_no_saved_roll_unless_overruled(group, system, amount, code):
    mika = hero(group, group.player)
    group.gm.patch(mika, {"saved_rolls": [{"name": "Knife", "dice": "2d6"}]})
    group.gm.post(f"{mika}/{system}/damage", {"amount": amount})
    assert group.player.post(f"{mika}/use-roll", {"name": "Knife"}, 422)["code"] == code
    for page in (mika, f"{mika}/use-roll?name=Knife"):
        assert f"Mika is {code.replace('-', ' ')}." in group.player.page(page)
    assert group.gm.post(f"{mika}/use-roll", {"name": "Knife", "overrule": "A last gasp"})["event"]["forced"]


def test_the_unconscious_roll_no_skill(group):
    mika = Medium(group)
    mika.do("damage", amount=7)
    assert mika.do("skill", status=422, skill="Physics")["code"] == "unconscious"


def test_a_fight_has_one_next(group):
    hero(group, group.player)
    assert "Next round" in group.gm.page(f"{group.url}/screen")
    Battle(group, "Rat")
    assert "Next round" not in group.gm.page(f"{group.url}/screen")
    stale = group.gm.browser.post(f"{group.url}/do/cosmos/advance", {"rounds": 1}, headers=HTMX)
    assert "A fight is running" in stale.text
    assert group.gm.get(group.url)["clock"]["rounds"] == 0


@pytest.mark.parametrize("system", ["sorcery", "cosmos", "bridge"])
def test_a_row_deals_damage_in_secret_and_says_what_is_wrong_beside_its_field(group, system):
    fight = Battle(group, hero(group, group.player))
    address, known = f"{fight.sheet('Mika')}/health", group.events(group.other)
    for amount, words in (("-3", "This can’t be negative."), ("10000", "This can be at most 9,999.")):
        answer = group.gm.browser.post(address, {"system": system, "amount": amount}, headers=HTMX)
        assert (answer.status_code, words_of(answer.text).strip()) == (422, words)
        assert f'id="{answer["HX-Retarget"][1:]}"' in group.gm.page(f"{group.url}/screen")
    group.gm.submit(address, {"system": system, "amount": "3", "secret": "on"})
    assert group.events(group.gm)[-1]["summary"] == "Mika takes 3 damage."
    assert group.events(group.other) == known
