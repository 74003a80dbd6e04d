"""What follows from an action is as secret as the action, and all that waits is in one list."""

import json

import pytest

from tests.characters.factories import at, blast, damage, hero
from tests.characters.sheets.effects.spells import (
    BEATEN,
    POISON,
    Invented,
    hp,
    modify,
    under,
    working,
    wounds,
)
from tests.gamenight.fights.factories import Battle, copies
from tests.pdf_parsing import Printed

pytestmark = pytest.mark.slow

GAMES = ["sorcery", "cosmos", "bridge"]


@pytest.fixture
def mika(group):
    return hero(group, group.player)


@pytest.fixture
def witch(group):
    return hero(group, group.gm, "Witch", visibility="open")


def read_by_player(group, *characters):
    """Returns all that a player can read of the log and of these characters."""
    player, events = group.player, group.events(group.player)
    pages = [group.url, f"{group.url}/log", *(f"/events/{each['id']}" for each in events[-8:])]
    pages += [f"{each}/tab/{game}" for each in characters for game in GAMES]
    return json.dumps([events, *map(player.get, characters)], ensure_ascii=False) + "".join(
        map(player.page, pages)
    )


def secret_blast(group, witch, target, **body):
    body = {"targets": [at(target)], "rolls": {"damage": [4]}, "secret": True, **body}
    group.gm.patch(f"/spells/{group.spell('Minor Blast')}", {"damage": "1d6"})
    return blast(group, group.gm, witch, **body)["event"]["result"]["hits"]


@pytest.mark.parametrize("ruling", [{}, {"amount": 0}])
def test_a_secret_casts_damage_stays_secret_while_it_waits_and_when_it_is_settled(group, mika, witch, ruling):
    hits, before = secret_blast(group, witch, mika), group.events(group.player)
    assert group.player.get(witch)["sorcery"]["hits"] == []
    assert "4 damage" not in group.player.page(witch)
    assert "4 damage" in group.gm.page(witch)
    group.gm.post(f"{group.url}/apply-hits", {"hits": hits, **ruling})
    assert group.events(group.player) == before


def test_revealing_a_caster_does_not_reveal_what_they_left_waiting(group, mika, witch):
    group.gm.patch(witch, {"visibility": "hidden"})
    hits = secret_blast(group, witch, mika, secret=False)
    group.gm.patch(witch, {"visibility": "open"})
    before = group.events(group.player)
    group.gm.post(f"{group.url}/apply-hits", {"hits": hits})
    assert (group.events(group.player), hp(group.gm, mika)) == (before, 16)


def test_applying_all_keeps_each_ones_audience(group, mika, witch):
    hidden = secret_blast(group, witch, mika)
    open_ = secret_blast(group, mika, witch, secret=False, rolls={"damage": [6]})
    done = group.gm.post(f"{group.url}/apply-blows", {"blows": hidden + open_})
    assert "Minor Blast deals 4 damage to Mika" in working(done)
    seen = group.events(group.player)[-1]
    assert seen["summary"] == "Minor Blast deals 6 damage to Witch."
    assert "to Mika" not in json.dumps(seen)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", ["cast in secret", "a secret spell"])
def test_a_secret_spell_counts_in_rolls_and_is_never_named(group, mika, witch, game, how):
    parts = POISON | {"dice": 1}, modify("dex", -2), {"kind": "condition", "name": "Marker-itch"}
    held = {"concentration": True} if game == "sorcery" else {}
    spell = Invented(group, game, *parts, name="Marker", secret=how == "a secret spell", **held)
    group.gm.patch(witch, {"visibility": "hidden"})
    spell.teach(witch)
    group.gm.patch(witch, {"visibility": "open"})
    battle = Battle(group, witch, mika)
    # An open sheet lists the spells that its character knows, so only that much may be read.
    known = read_by_player(group, mika, witch).count("Marker")
    spell.cast(witch, mika, secret=how == "cast in secret")

    shown = group.player.get(mika)
    [effect] = shown["affected_by"]
    assert (effect["name"], effect["spell"], effect["caster"]) == ("a secret spell", None, None)
    assert (shown["modifiers"], group.gm.get(mika)["modifiers"]) == ({}, {"dex": -2})
    save = {"characteristic": "DEX", "dice": "2D"}
    assert group.player.post(f"{mika}/cosmos/save/odds", save)["works"] == "7/12"
    assert "DEX 5 (7, a secret spell −2)" in working(group.player.post(f"{mika}/cosmos/save", save))
    assert "on Mika" not in group.player.page(f"{witch}/tab/{game}")
    assert read_by_player(group, mika, witch).count("Marker") == known
    for _ in range(2):
        battle.do("next")
    assert "A secret spell deals 1 damage to Mika." in json.dumps(group.events(group.player))
    Invented(group, "bridge", {"kind": "cure", "name": "marker"}, name="Antidote").cast(mika)
    assert under(group.gm, mika) == []
    assert read_by_player(group, mika, witch).count("Marker") == known


def test_the_card_of_a_blow_has_its_roll_and_the_armour_with_hit_and_miss(group, mika, witch):
    group.gm.patch(witch, {"saved_rolls": [{"name": "Claw", "dice": "2d6", "damage": 3}]})
    group.gm.patch(mika, {"armor": 2})
    group.gm.post(f"{witch}/use-roll", {"name": "Claw", "targets": [at(mika)], "rolls": {"roll": [4, 5]}})
    secret_blast(group, mika, witch, secret=False)
    for page in ("queue", "screen"):
        card = " ".join(group.gm.page(f"{group.url}/{page}").partition('id="blows"')[2].split())
        for words in ("Witch’s Claw", "Rolled 9", "Armour 2", "Hit", "Miss", "Mika’s Minor Blast", "Drop"):
            assert words in card.partition("</section>")[0]


@pytest.mark.parametrize("secret", [False, True])
def test_a_wound_that_waits_for_the_rounds_end_is_told_unless_it_is_secret(group, mika, witch, secret):
    group.options(cosmos_timing="end-of-round")
    battle = Battle(group, witch, mika)
    damage(group, group.gm, witch, target=at(mika), rolls={**BEATEN, "damage": [6]}, secret=secret)
    group.gm.post(f"{mika}/cosmos/damage", {"amount": 1})
    assert ("lands as the round ends" in group.player.page(f"{mika}/tab/cosmos")) is not secret
    battle.do("next")
    battle.do("next")
    told = group.events(group.player)[-1]
    assert wounds(group.gm, mika) == 7
    assert told["summary"].endswith("Mika falls." if secret else "Mika takes 6 damage and falls.")
    assert ("Damage 1" in json.dumps(told)) is not secret


def test_a_repeat_waits_for_the_rounds_end_too(group, mika, witch):
    group.options(cosmos_timing="end-of-round")
    spell = Invented(group, "cosmos", POISON)
    spell.teach(witch)
    battle = Battle(group, witch, mika)
    spell.cast(witch, mika)
    lost = [wounds(group.gm, mika)]
    for _ in range(4):
        battle.do("next")
        battle.do("next")
        lost.append(wounds(group.gm, mika))
    assert lost == [0, 2, 4, 6, 6]


@pytest.mark.parametrize(("fate", "left", "waiting"), [("apply", 16, 0), ("drop", 20, 0), ("keep", 20, 1)])
def test_resetting_a_fight_asks_about_its_damage(group, mika, witch, fate, left, waiting):
    battle = Battle(group, mika, copies(witch, 1))
    copy = battle.sheet("Witch 1")
    secret_blast(group, copy, mika, secret=False)
    secret_blast(group, mika, copy, secret=False)
    assert "4 damage for Mika and 4 damage for Witch 1" in group.gm.submit(f"{battle.url}/reset", status=422)
    assert battle.seen()["status"] == "running"
    group.gm.submit(f"{battle.url}/reset", {"damage": fate})
    assert (battle.seen()["status"], hp(group.gm, mika)) == ("prepared", left)
    assert [len(group.gm.get(each)["sorcery"]["hits"]) for each in (mika, copy)] == [0, waiting]


@pytest.mark.parametrize("game", GAMES)
def test_a_bearers_player_does_not_read_what_a_secret_spell_that_the_gm_puts_on_does(group, mika, game):
    curse = Invented(group, game, {"kind": "condition", "name": "jaundiced"}, secret=True)
    group.gm.post(f"{mika}/put-spell", {"spell": curse.id})
    assert under(group.player, mika) == ["a secret spell"]
    assert "jaundiced" in json.dumps(group.events(group.gm))
    assert "jaundiced" not in json.dumps(group.events(group.player))


def test_a_secret_gimmick_is_never_named(group, witch):
    Invented(
        group, "sorcery", modify("armor", 3), name="Marker", secret=True, is_spell=False, duration="permanent"
    )
    bought = group.gm.post(f"{witch}/sorcery/buy-gimmick", {"name": "Marker"})["character"]
    [gimmick] = bought["sorcery"]["gimmicks"]
    group.gm.post(f"{witch}/sorcery/use-gimmick", {"gimmick": gimmick["id"]})
    assert (gimmick["name"], bought["modifiers"]) == ("Marker", {"armor": 3})
    assert "Marker" not in read_by_player(group, witch) + group.player.page(f"{witch}/sorcery/ledger")
    assert "Marker" not in Printed(group.player, f"{witch}/sheet.pdf")
    group.gm.post(f"{witch}/sorcery/refund", {"purchase": gimmick["id"]})
    assert "Marker" not in read_by_player(group, witch)


@pytest.mark.parametrize("how", ["cast in secret", "a secret spell"])
def test_a_sheet_that_the_gm_prints_for_a_player_has_only_what_they_know(group, mika, witch, how):
    Invented(group, "sorcery", modify("resolve", 2), name="Courage").cast(witch, mika)
    spell = Invented(group, "bridge", modify("armor", 7), name="Marker", secret=how == "a secret spell")
    spell.cast(witch, mika, secret=how == "cast in secret")
    printed = Printed(group.gm, f"{mika}/sheet.pdf")
    assert [words in printed for words in ("Resolve 3 → 5", "Marker", "armour by", "→ 7")] == [
        True,
        *[False] * 3,
    ]
