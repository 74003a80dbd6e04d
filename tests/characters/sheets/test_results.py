"""A result's headline is true, and its colour is no leak."""

import re

import pytest

from tests.characters.factories import at, blast, damage, hero
from tests.html_parsing import words_of
from tests.rolls import CRITICAL, FORM_FUMBLE, HIT, MISS, WIN


@pytest.fixture
def mika(group):
    group.options(manual_rolls=True)
    return hero(group, group.player, saved_rolls=[{"name": "Knife", "dice": "2d8+2", "damage": 3}])


def page_of(person, answer):
    return person.page(f"/events/{answer['event']['id']}")


def headline(person, answer):
    """Returns the classes of a result's table after its game, and its headline. Without one, returns None."""
    found = re.search(
        r'class="result (.*?)".*?<p class="outcome">(.*?)</p>', page_of(person, answer), re.DOTALL
    )
    return found and (" ".join(found[1].split()[1:]), words_of(found[2]).strip())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rolls", "tone", "words"),
    [
        (HIT | {"damage": [4]}, "works", "4 damage"),
        (CRITICAL | {"damage": [4]}, "critical", "Critical 8 damage"),
        (MISS, "fails", "Failed The spell fails"),
        (FORM_FUMBLE | {"form": [1], "lockout": [2]}, "fumble", "Fumble The spell is locked for 2 days"),
    ],
)
def test_a_cosmos_cast_flashes_its_colour_whatever_comes_of_it(group, mika, rolls, tone, words):
    cast = damage(group, group.player, mika, rolls=rolls, shortfall="fail")
    assert headline(group.other, cast) == (f"{tone} tint tint-red", words)


def test_a_spell_of_any_colour_flashes_its_casters(group, mika):
    group.gm.patch(f"/spells/{group.spell('Damage 1')}", {"color": "Any"})
    group.gm.patch(mika, {"cosmos": {"color": "Pale gold"}})
    assert headline(group.player, damage(group, group.player, mika, rolls=HIT))[0] == "works tint tint-yellow"


@pytest.mark.slow
def test_a_critical_that_a_shield_stops_is_not_called_one(group, mika):
    rin, shield = hero(group, group.other, "Rin"), group.spell("Force Shield 1")
    group.gm.post(f"{rin}/cosmos/learn", {"spell": shield, "method": "known"})
    group.gm.post(f"{rin}/cosmos/ready", {"spells": [shield]})
    group.other.post(f"{rin}/cosmos/cast", {"spell": shield, "power": 7, "rolls": HIT})
    cast = damage(group, group.player, mika, target=at(rin), rolls=CRITICAL | {"damage": [1]})
    assert headline(group.player, cast) == ("fails tint tint-red", "Stopped 2 damage to the shield")


def test_a_waiting_cast_says_whom_it_waits_for_until_it_is_cancelled(group, mika):
    cast = damage(group, group.player, mika, rolls=MISS)
    assert headline(group.player, cast) == ("waits", "Waiting for you")
    assert headline(group.gm, cast) == headline(group.other, cast) == ("waits", "Waiting for the player")
    group.gm.post(f"/events/{cast['event']['id']}/cancel")
    assert headline(group.player, cast) == ("fails", "Cancelled")


def test_an_undone_cast_claims_nothing(group, mika):
    cast = damage(group, group.player, mika, rolls=CRITICAL)
    group.gm.post(f"/events/{cast['event']['id']}/undo")
    assert headline(group.player, cast) == ("fails", "Undone")


def test_a_sorcery_cast_says_whether_it_was_resisted(group, mika):
    rin = at(hero(group, group.other, "Rin")) | {"willing": False}
    won = blast(group, group.player, mika, targets=[rin], rolls=WIN | {"damage": [5]})
    lost = blast(group, group.player, mika, targets=[rin], rolls={"caster": [1, 1], "target": [8, 8]})
    assert headline(group.player, won) == ("works", "5 damage 1 PP")
    assert headline(group.player, lost) == ("fails", "Resisted 1 PP")


def test_a_saved_roll_does_not_claim_a_hit(group, mika):
    rolled = group.player.post(f"{mika}/use-roll", {"name": "Knife", "rolls": {"roll": [3, 4]}})
    assert headline(group.player, rolled)[1] == "Rolled 9 3 damage if it hits"


@pytest.mark.slow
def test_players_get_no_dice_headline_or_colour_of_a_secret(group, mika):
    witch = hero(group, group.gm, "Witch", visibility="name-only")
    outlined = damage(group, group.gm, witch, rolls=HIT)
    assert "tint-red" in page_of(group.gm, outlined)
    assert not re.search('tint-|class="(result|die)', page_of(group.player, outlined))

    secret = damage(group, group.gm, mika, rolls=HIT, secret=True)
    group.player.page(f"/events/{secret['event']['id']}", 404)
    assert "Red" not in str(group.events(group.player))


def title(person, answer):
    return re.search(r'<main.*?class="panel .*?<h2.*?>(.*?)</h2>', page_of(person, answer), re.DOTALL)[
        1
    ].strip()


@pytest.mark.slow
def test_a_result_is_titled_with_what_was_cast_or_rolled(group, mika):
    done = {
        "Minor Blast": blast(group, group.player, mika),
        "Damage 1": damage(group, group.player, mika, rolls=HIT),
        "Knife": group.player.post(f"{mika}/use-roll", {"name": "Knife"}),
        "Save against DEX": group.player.post(f"{mika}/cosmos/save", {"characteristic": "DEX"}),
        "Sense Magic": group.player.post(f"{mika}/bridge/cast", {"verb": "sense", "noun": "magic"}),
    }
    assert [title(group.other, each) for each in done.values()] == list(done)


@pytest.mark.slow
def test_a_waiting_cast_keeps_its_colour_for_those_who_may_see_it(group, mika):
    assert 'class="panel cosmos tint tint-red"' in page_of(
        group.player, damage(group, group.player, mika, rolls=MISS)
    )
    witch = hero(group, group.gm, "Witch", visibility="name-only")
    assert "tint-" not in page_of(group.player, damage(group, group.gm, witch, rolls=MISS))
