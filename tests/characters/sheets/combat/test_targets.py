"""Target lists and Cast again, in a fight."""

import re

import pytest

from tests.characters.factories import at, blast, hero
from tests.characters.sheets.portraits.factories import give_portrait
from tests.factories import id_of
from tests.html_parsing import filled_in, words_of


@pytest.fixture
def cast(group):
    """Mika, Rin, two cultists and a bare name in a running fight, and an NPC who only looks on."""
    people = {"Mika": hero(group, group.player, saved_rolls=[{"name": "Knife", "damage": 1}])}
    for name, owner in (("Rin", group.other), ("Onlooker", group.gm), ("Ash", group.gm), ("Bram", group.gm)):
        people[name] = group.character(owner, name, sorcery={"hp_max": 5})
    fighters = [at(each) for name, each in people.items() if name != "Onlooker"] + [{"name": "Hydra"}]
    fight = group.gm.post(f"{group.url}/fights", {"name": "Ambush", "fighters": fighters})
    group.gm.post(f"/fights/{fight['id']}/start")
    return people


def panels(group, mika):
    spells = {"sorcery": group.spell("Minor Blast"), "cosmos": group.spell("Damage 1")}
    addresses = [f"{mika}/do/{game}/cast?spell={spell}" for game, spell in spells.items()]
    return [group.player.page(address) for address in (*addresses, f"{mika}/use-roll?name=Knife")]


def picked(page):
    typed = filled_in(page[page.index('class="panel') :])
    return [value for name in ("who", "aim", "named") for value in typed.get(name, ()) if value]


@pytest.mark.slow
def test_foes_come_first_and_the_fallen_are_marked(group, cast):
    group.gm.post(f"{cast['Ash']}/sorcery/damage", {"amount": 5})
    for page in panels(group, cast["Mika"]):
        listed = words_of(page).partition("Target")[2]
        names = list(dict.fromkeys(re.findall(r"Hydra|Bram|Ash \(fallen\)|Rin|Onlooker", listed)))
        assert names == ["Hydra", "Bram", "Ash (fallen)", "Rin", "Onlooker"]


@pytest.mark.slow
def test_every_list_of_targets_has_their_portraits(group, cast):
    give_portrait(group.gm, cast["Ash"])
    for page in panels(group, cast["Mika"]):
        targets = page.partition("Target")[2]
        assert f'src="{cast["Ash"]}/portrait.jpg' in targets
        assert 'data-initial="B"' in targets


@pytest.mark.slow
def test_the_last_target_is_remembered_until_they_fall(group, cast):
    mika, ash = cast["Mika"], cast["Ash"]
    assert [picked(page) for page in panels(group, mika)] == [[], [], []]
    blast(group, group.player, mika, targets=[at(ash)])
    assert [picked(page) for page in panels(group, mika)] == [[str(id_of(ash))]] * 3
    group.gm.post(f"{ash}/sorcery/damage", {"amount": 5})
    assert [picked(page) for page in panels(group, mika)] == [[], [], []]
    assert "Knife on Hydra" in group.player.submit(f"{mika}/use-roll", {"name": "Knife", "named": "Hydra"})
    assert [picked(page) for page in panels(group, mika)] == [[], ["name:Hydra"], ["Hydra"]]


@pytest.mark.slow
def test_outside_a_fight_harm_remembers_its_target_and_help_does_not(group):
    mika, ash = hero(group, group.player), group.character(group.gm, "Ash", sorcery={"hp_max": 5})
    blast(group, group.player, mika, targets=[at(ash)])
    address = f"{mika}/do/cosmos/cast?spell={group.spell('Damage 1')}"
    assert picked(group.player.page(address)) == [str(id_of(ash))]
    group.gm.post(f"{ash}/sorcery/damage", {"amount": 5})
    assert picked(group.player.page(address)) == []
    group.gm.post(f"{ash}/sorcery/heal", {"amount": 5})
    group.gm.patch(f"/spells/{group.spell('Damage 1')}", {"effect": "heal"})
    assert picked(group.player.page(address)) == []


def test_cast_again_repeats_the_last_cast(group, cast):
    mika, ash = cast["Mika"], cast["Ash"]
    assert "Cast again" not in group.player.page(mika)
    assert group.player.post(f"{mika}/cast-again", status=422)["code"] == "nothing-to-repeat"
    blast(group, group.player, mika, targets=[at(ash)])
    blast(group, group.gm, mika, targets=[at(cast["Bram"])], secret=True)
    assert "Cast again" in group.player.page(mika)
    assert "Mika casts Minor Blast at Ash." in group.player.submit(f"{mika}/cast-again")
    assert group.player.post(f"{mika}/cast-again")["character"]["sorcery"]["pp"] == 6
    assert group.gm.post(f"{mika}/cast-again")["event"]["secret"]

    group.gm.post(f"{ash}/sorcery/damage", {"amount": 5})
    assert group.player.post(f"{mika}/cast-again", status=422)["code"] == "target-fallen"
    sent_on = group.player.browser.post(f"{mika}/cast-again")
    assert sent_on.url == f"{mika}/do/sorcery/cast?spell={group.spell('Minor Blast')}"


def unfolded(page):
    listed = words_of(page.partition('class="targets"')[2].partition("More targets")[0])
    return re.findall(r"Hydra|Bram|Ash|Rin|Mika|Onlooker|Rat \d", listed)


@pytest.mark.slow
def test_a_long_list_shows_the_last_target_and_the_likely_ones(group, cast):
    mika = cast["Mika"]
    group.character(group.gm, "Rat 1", sorcery={})
    group.gm.post(f"{cast['Ash']}/sorcery/damage", {"amount": 5})
    assert [unfolded(page) for page in panels(group, mika)[:2]] == [["Hydra", "Bram"]] * 2
    blast(group, group.player, mika, targets=[at(cast["Rin"])])
    assert unfolded(panels(group, mika)[0]) == ["Rin", "Hydra", "Bram"]

    group.gm.patch(f"/spells/{group.spell('Damage 1')}", {"effect": "heal"})
    assert unfolded(panels(group, mika)[1]) == ["Mika", "Rin"]


def test_a_target_who_has_gone_or_was_never_picked_is_explained(group, cast):
    address, spell = f"{cast['Mika']}/do/sorcery/cast", group.spell("Minor Blast")
    assert "Choose who or what" in group.player.submit(address, {"spell": spell}, 422)
    assert "no longer there" in group.player.submit(address, {"spell": spell, "named": "Ghost"}, 422)
