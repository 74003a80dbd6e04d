"""A headline, a hint and a piece of advice are worked out from what is true now, and known to the reader."""

import re

import pytest

from tests.characters.cosmos.factories import Medium
from tests.gamenight.fights.factories import Battle
from tests.html_parsing import words_of
from tests.rolls import HIT, MISS


def shielded(group, **how):
    foe = Medium(group, "Force Shield 1", name="Witch", **how)
    foe.cast("Force Shield 1", HIT, power=2)
    return foe


def hints(group, event):
    return [each["hint"] for each in group.player.get(f"/events/{event['id']}")["question"]["choices"]]


def shown(group, event):
    return words_of(group.player.page(f"/events/{event['id']}"))


def test_there_is_no_best_power_and_no_chance_against_a_shield_of_secret_power(group):
    mika, witch = Medium(group, "Damage 1"), shielded(group, visibility="name-only")
    body = {"spell": mika.spells["Damage 1"], "target": witch.target}
    advice = mika.do("advise", by=group.player, **body)
    assert (advice["options"], "Witch’s Force Shield 1 is secret" in advice["note"]) == ([], True)
    assert mika.do("advise", **body)["options"][0]["cast"]["power"] == 3
    typed = {"spell": body["spell"], "aim": witch.id}
    for address in (f"{mika.url}/cosmos/best-way", f"{mika.panel('cast')}?quote=1"):
        text = group.player.browser.post(address, typed, headers={"HX-Request": "true"}).text
        assert ("is secret" in text, "%" in text, "Best" in text) == (True, False, False)


def test_a_chance_that_leaves_out_secret_defences_is_only_the_chance_to_cast(group):
    mika, witch = Medium(group, "Damage 1"), Medium(group, name="Witch", visibility="name-only")
    typed = {"spell": mika.spells["Damage 1"], "aim": witch.id}
    for person, words in ((group.player, "% to cast"), (group.gm, "% to work")):
        assert words in words_of(person.browser.post(f"{mika.panel('cast')}?quote=1", typed).text)


@pytest.mark.slow
def test_a_shortfalls_hints_follow_the_casters_for(group):
    # 3 + 3 and MAGIC 1 are 3 short of 10, on top of a unity of 1.
    mika = Medium(group, "Force Shield 1", for_now=6)
    cast = mika.cast("Force Shield 1", MISS)
    assert hints(group, cast) == ["It is cast, and FOR falls to 2.", "FOR falls to 5."]
    group.gm.patch(mika.url, {"cosmos": {"for_now": 3}})
    assert hints(group, cast)[0] == "That takes 4 FOR, with only 3 left. It fails, and FOR falls to 2."
    group.gm.post(f"{group.url}/advance", {"days": 3, "rest": [mika.id]})
    assert hints(group, cast) == ["It is cast, and FOR falls to 5.", "FOR falls to 8."]
    group.player.post(f"/events/{cast['id']}/answer", {"pay": True})
    assert mika.sheet["for_now"] == 5


@pytest.mark.slow
@pytest.mark.parametrize("power", [0, 2])
def test_a_shield_that_has_gone_is_neither_damaged_nor_destroyed(group, power):
    mika, witch = Medium(group, "Damage 1"), shielded(group, owner=group.other)
    cast = mika.cast("Damage 1", MISS | {"damage": [4]}, target=witch.target, power=power)
    witch.do("dismiss", effect=witch.sheet["shields"][0]["id"])
    done = group.player.post(f"/events/{cast['id']}/answer", {"pay": True})["event"]
    assert (done["result"]["damage"], done["result"]["broken"]) == (0, [])
    ending = "it is stopped" if power else "the shield that stopped it has gone, so the damage is lost"
    assert done["summary"] == f"Mika casts Damage 1 at Witch: forced through, but {ending}."
    assert "damage to the shield" not in shown(group, done)


def test_a_resisted_cast_is_no_success(group):
    mika, rin = Medium(group, "Damage 1"), Medium(group, name="Rin", owner=group.other)
    cast = mika.cast("Damage 1", HIT | {"matrix": [6, 6]}, target=rin.target)
    assert cast["summary"] == "Mika casts Damage 1 at Rin: it is resisted."
    assert "Resisted It doesn’t get through" in shown(group, cast)
    assert "Success" not in shown(group, cast)


def test_no_button_offers_a_cast_once_the_round_is_spent(group):
    mika = Medium(group, "Force Shield 1")
    fight = Battle(group, mika.url)
    group.options(manual_rolls=True)
    mika.cast("Force Shield 1", HIT, by=group.player)
    page = group.player.page(mika.url)
    assert "This round is spent." in page
    assert (len(re.findall(r"disabled[^>]*>\s*Cast", page)), f"{mika.panel('cast')}?spell" in page) == (
        2,
        False,
    )
    fight.do("next")
    assert "This round is spent." not in group.player.page(mika.url)
