"""Saved rolls, armour and the damage that waits for the GM."""

import pytest

from tests.characters.factories import BRIDGE, COSMOS, SORCERY, at, hero
from tests.factories import id_of
from tests.rolls import HIT

KNIFE = {"name": "Knife", "dice": "2d8+2", "damage": "1d6"}
DICE = {"roll": [3, 6], "damage": [4]}


def stab(group, attacker, *targets, **body):
    body = {"name": "knife", "targets": [at(each) for each in targets], "rolls": DICE, **body}
    return group.gm.post(f"{attacker}/use-roll", body)["event"]


def apply(group, *events, status=None, **body):
    blows = [blow for event in events for blow in event["result"]["blows"]]
    return group.gm.post(f"{group.url}/apply-blows", {"blows": blows, **body}, status)


@pytest.fixture
def thug(group):
    return group.character(group.gm, "Thug", saved_rolls=[KNIFE], visibility="name-only")


@pytest.mark.slow
def test_a_roll_rolls_both_and_its_damage_waits_beside_the_armour(group):
    mika = group.character(group.player, saved_rolls=[KNIFE])
    rin = group.character(group.other, "Rin", sorcery=SORCERY, armor=3)
    event = stab(group, mika, rin)
    assert event["summary"] == "Mika uses Knife on Rin: 11, for 4 damage."
    assert (event["result"]["total"], event["result"]["damage"]) == (11, 4)
    assert group.gm.get(rin)["sorcery"]["hp"] == 20
    assert [(each["character"], each["amount"]) for each in group.player.get(mika)["blows"]] == [
        (id_of(rin), 4)
    ]
    for page in ("screen", "queue"):
        assert "Armour 3" in group.gm.page(f"{group.url}/{page}").partition('id="blows"')[2][:600]
    assert "waits for the GM" in group.player.page(mika)

    applied = apply(group, event)["event"]
    assert applied["summary"] == "Mika’s Knife deals 4 damage to Rin."
    assert group.gm.get(rin)["sorcery"]["hp"] == 16
    assert apply(group, event, status=422)["code"] == "no-such-blow"
    group.gm.post(f"/events/{applied['id']}/undo")
    apply(group, event, amount=0)
    assert (group.gm.get(rin)["sorcery"]["hp"], group.gm.get(mika)["blows"]) == (20, [])


def test_damage_lands_in_each_targets_own_game(group, thug):
    sheets = {"sorcery": SORCERY, "cosmos": COSMOS, "bridge": BRIDGE}
    targets = {name: group.character(group.player, name, **{name: sheet}) for name, sheet in sheets.items()}
    cards = group.gm.get(targets["bridge"])["bridge"]["draw_count"]
    apply(group, stab(group, thug, *targets.values(), thug), amount=2)
    sorcery, cosmos, bridge = (group.gm.get(address)[name] for name, address in targets.items())
    assert (sorcery["hp"], cosmos["wounds"]["end"], bridge["draw_count"]) == (18, 2, cards - 2)


@pytest.mark.slow
def test_the_gm_picks_the_game_and_a_shield_takes_the_blow(group, thug):
    mika, ward = hero(group, group.player), group.spell("Force Shield 1")
    group.gm.post(f"{mika}/cosmos/learn", {"spell": ward, "method": "known"})
    group.gm.post(f"{mika}/cosmos/ready", {"spells": [ward]})
    [before] = group.gm.post(f"{mika}/cosmos/cast", {"spell": ward, "rolls": HIT})["character"]["cosmos"][
        "shields"
    ]
    [blow] = stab(group, thug, mika)["result"]["blows"]
    assert "Knife on Mika" in group.gm.page(f"{group.url}/apply-blows?blows={blow}")
    group.gm.submit(f"{group.url}/apply-blows", {"blows": blow, "amount": 1, "system": "cosmos"})
    now = group.gm.get(mika)
    assert now["cosmos"]["shields"][0]["strength"] == before["strength"] - 1
    assert (now["cosmos"]["wounds"]["end"], now["sorcery"]["hp"]) == (0, 20)


def test_players_hear_only_of_the_blows_that_they_know_of(group, thug):
    mika = group.character(group.player, sorcery=SORCERY, saved_rolls=[KNIFE])
    ghost = group.character(group.gm, "Ghost", saved_rolls=[KNIFE], visibility="hidden")
    warden = group.character(group.gm, "Warden", bridge=BRIDGE, visibility="name-only")
    apply(group, stab(group, thug, mika), stab(group, ghost, mika), stab(group, mika, warden))
    stab(group, mika, warden, secret=True)
    told = group.events(group.player)
    assert [each["summary"] for each in told[-3:]] == [
        "Thug uses Knife on Mika.",
        "Mika uses Knife on Warden: 11, for 4 damage.",
        "Thug’s Knife deals 4 damage to Mika and Mika’s Knife deals 4 damage to Warden.",
    ]
    assert "Ghost" not in str(told)
    assert "to draw" not in str(told[-1])
    assert group.player.get(mika)["blows"] == []
    assert "saved_rolls" not in group.player.get(thug)


def test_real_dice_are_asked_for_and_the_roll_is_kept_as_it_was(group, thug):
    waiting = group.gm.post(f"{thug}/use-roll", {"name": "Knife", "by_hand": True})["event"]
    group.gm.patch(thug, {"saved_rolls": []})
    group.gm.post(f"/events/{waiting['id']}/answer", {"rolls": {"roll": [8, 8]}})
    done = group.gm.post(f"/events/{waiting['id']}/answer", {"rolls": {"damage": [6]}})["event"]
    assert done["result"] == {"total": 18, "damage": 6, "blows": []}
    assert group.gm.post(f"{thug}/use-roll", {"name": "Knife"}, 422)["code"] == "no-such-roll"


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        ([KNIFE, {"name": "KNIFE"}], "Two are called"),
        ([{"name": "Axe", "dice": "lots"}], "saved_rolls.0.dice"),
        ([{"name": "Axe", "damage": -1}], "saved_rolls.0.damage"),
        ([{"name": f"Axe {n}"} for n in range(31)], "at most 30"),
    ],
)
def test_bad_saved_rolls_are_refused(group, thug, saved, reason):
    assert reason in group.gm.patch(thug, {"saved_rolls": saved}, 422)["message"]


def test_the_pages_save_and_use_a_roll(group, thug):
    mika = group.character(group.player, sorcery=SORCERY)
    typed = {
        "version": group.gm.get(mika)["version"],
        "armor": 2,
        "name0": "Bow",
        "damage0": "3",
        "name1": "",
    }
    assert "Give its dice" in group.player.submit(f"{mika}/combat", typed, 422)
    group.player.submit(f"{mika}/combat", typed | {"dice0": "d20"})
    shown = group.player.get(mika)
    assert (shown["armor"], shown["saved_rolls"]) == (2, [{"name": "Bow", "dice": "1d20", "damage": 3}])
    assert shown["version"] > typed["version"]
    assert 'value="Bow"' in group.player.page(f"{mika}/combat")
    assert "Mika uses Bow on Thug and Rat" in group.player.submit(
        f"{mika}/use-roll", {"name": "Bow", "who": id_of(thug), "names": "Rat"}
    )


@pytest.mark.slow
def test_copies_and_files_keep_the_kit(group, thug):
    mika = group.character(group.player, sorcery=SORCERY)
    group.gm.patch(thug, {"armor": 2, "conditions": [{"name": "prone"}]})
    stab(group, thug, mika)
    brought = group.gm.post(f"{group.url}/characters/import", group.gm.get(f"{thug}/export"))["character"]
    prone = [{"name": "prone", "turns": None}]
    for copy, conditions in ((group.gm.post(f"{thug}/duplicate"), []), (brought, prone)):
        assert (copy["armor"], copy["saved_rolls"], copy["blows"]) == (2, [KNIFE], [])
        assert copy["conditions"] == conditions

    group.gm.post(f"{mika}/add-condition", {"name": "dazed"})
    group.gm.post(f"{mika}/remove-condition", {"name": "dazed"})
    file = group.gm.get(f"{group.url}/export")
    new = f"/campaigns/{group.gm.post('/campaigns/import', file)['id']}"
    assert group.gm.get(f"{new}/export") == file
    undone = group.gm.post(f"/events/{group.gm.get(f'{new}/events')['items'][-1]['id']}/undo")
    assert undone["character"]["conditions"] == [{"name": "dazed", "turns": None}]
    next(iter(file["features"]["combat"]["states"].values()))["blows"][0]["target"] = "nobody"
    assert "blows.0.target" in group.gm.post("/campaigns/import", file, 422)["message"]
