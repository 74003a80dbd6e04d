"""Each panel is opened, and sent as it opens with a few fields changed."""

import re
from html import unescape

import pytest

from tests.characters.cosmos.factories import SKILLS, Medium
from tests.html_parsing import filled_in, words_of
from tests.rolls import CLEAN, HIT


def send(person, url, status=200, **typed):
    return words_of(person.submit(url, filled_in(person.page(url)) | typed, status))


@pytest.mark.slow
def test_every_starting_spell_is_cast_from_its_panel_with_no_more_than_a_target(group):
    spells = [each["name"] for each in group.gm.get(f"{group.url}/spells?system=cosmos")["items"]]
    assert len(spells) == 6 + 20
    for name in spells:
        mika = Medium(group, name, magic=5, skills=SKILLS | {"Biology": 0, "Medic": 1})
        panel = f"{mika.panel('cast')}?spell={mika.spells[name]}"
        parts = group.gm.get(f"/spells/{mika.spells[name]}")["parts"]
        harms = any(part["kind"] in ("damage", "condition") or part.get("by", 0) < 0 for part in parts)
        aim = {"aim": "thing"} if harms or name in ("Damage 1", "Cinder Dart", "Red Ruin") else {}
        assert f"Mika casts {name}" in send(group.player, panel, **aim)


def test_the_quote_is_what_the_cast_charges(group):
    mika = Medium(group, "Damage 1")
    typed = {"spell": mika.spells["Damage 1"], "range": 2, "power": 1, "aim": "stranger", "force": "7"}
    quote = words_of(group.player.submit(f"{mika.panel('cast')}?quote=1", typed))
    assert "4 FOR" in quote
    assert "9 m · power 2 · 1 round · 58% to get past its defences" in quote
    mika.cast("Damage 1", {"cast": [4, 5]}, range=2, power=1)
    assert mika.sheet["for_now"] == 5


def test_the_sheet_gives_the_reason_that_a_spell_cannot_be_cast(group):
    mika = Medium(group, "Damage 1", for_now=0, profile="77KA98")
    page = words_of(group.player.page(mika.url))
    assert "That takes 1 FOR; Mika has 0. Rest first." in page
    assert ("END 20 / 20" in page, "Profile 77KA98" in page) == (True, True)


def test_the_missing_days_are_asked_for_from_the_sheet(group):
    mika = Medium(group)
    group.gm.post(f"{group.url}/grant-downtime", {"days": 5})
    page = group.player.page(mika.url)
    assert "Ask the GM for 40 more" in page
    link = unescape(re.search(r'href="([^"]*ask-downtime[^"]*)"', page)[1])
    assert "asks for 40 days of downtime" in send(group.player, link)
    [asked] = group.gm.get(f"{group.url}/requests?status=pending")["items"]
    assert (asked["kind"], asked["reason"], mika.sheet["downtime"]) == ("downtime", "Raise FOR", 5)
    group.gm.post(f"/requests/{asked['id']}/approve")
    assert mika.do("train", group.player)["result"]["days"] == 45


def test_a_school_offers_as_many_days_as_were_granted(group):
    mika = Medium(group, magic=None)
    group.gm.post(f"{group.url}/grant-downtime", {"days": 12})
    assert filled_in(group.player.page(mika.panel("awaken")))["days"] == ["12"]


@pytest.mark.parametrize(
    ("action", "typed", "said"),
    [
        ("rest", {}, "rests for 8 hours"),
        ("damage", {"amount": 3}, "takes 3 damage"),
        ("heal", {}, "gets 1 of healing"),
        ("save", {"characteristic": "DEX"}, "a save against DEX"),
        ("skill", {}, "a roll of Physics"),
        ("learn", {}, "asks for Counter Force"),
        ("ready", {"spells": []}, "changes ready spells"),
        ("raise-magic", {}, "asks for MAGIC-2"),
        ("found-school", {"name": "Sparks"}, "founds the school Sparks"),
        ("train", {}, "Mika trains"),
        ("forget?spell={spell}", {}, "forgets Force Shield 1"),
        ("shelter?effect={effect}", {"inside": []}, "shelters nobody"),
        ("damage?shield={effect}", {}, "Force Shield 1 takes 1 damage"),
        ("dismiss?effect={effect}", {}, "ends Force Shield 1"),
    ],
)
def test_a_players_panels(group, action, typed, said):
    mika = Medium(group, "Force Shield 1")
    effect = mika.cast("Force Shield 1", HIT)["result"]["effect"]
    send(group.gm, f"{group.url}/do/cosmos/grant-downtime")
    url = mika.panel(action.format(spell=mika.spells["Force Shield 1"], effect=effect))
    assert said in send(group.player, url, **typed)


@pytest.mark.parametrize(
    ("magic", "action", "said"),
    [
        (None, "ritual", "the ritual"),
        (None, "awaken", "in a school"),
        (0, "improvise", "an undisciplined spell"),
    ],
)
def test_a_beginners_panels(group, magic, action, said):
    mika = Medium(group, magic=magic)
    group.gm.post(f"{group.url}/grant-downtime")
    assert mika.panel(action) in group.player.page(mika.url)
    assert said in send(group.player, mika.panel(action))


@pytest.mark.slow
def test_the_gms_edit_changes_only_what_was_typed(group):
    mika = Medium(group, "Force Shield 1")
    effect = mika.cast("Force Shield 1", CLEAN)["result"]["effect"]
    opened = filled_in(group.gm.page(mika.panel("adjust")))
    mika.do("damage", amount=3)
    group.gm.submit(mika.panel("adjust"), opened | {"out_cold": 4})
    assert (mika.sheet["wounds"]["end"], mika.sheet["out_cold"]) == (3, 4)
    send(group.gm, mika.panel("adjust"), 422, lost_end=8)

    send(group.gm, mika.panel(f"adjust-effect?effect={effect}"), power=5, rounds="")
    [shield] = mika.sheet["shields"]
    assert (shield["power"], shield["strength"], shield["rounds"]) == (5, 6, None)
    send(group.gm, mika.panel(f"adjust-spell?spell={mika.spells['Force Shield 1']}"), locked=7)
    assert mika.sheet["spells"][0]["locked"] == 7


def test_the_partys_rest_starts_with_the_players_ticked(group):
    mika, ogre = Medium(group, for_now=1), Medium(group, name="Ogre", visibility="hidden", for_now=1)
    assert "rests for 8 hours" in send(group.gm, f"{group.url}/do/cosmos/advance?resting=1&hours=8")
    assert (mika.sheet["for_now"], ogre.sheet["for_now"]) == (2, 1)


def test_the_sheets_form_saves_every_field(group):
    mika = Medium(group)
    group.options(approve_raises=False)
    typed = {"profile": "9a9-b98", "for_max": "i", "for_now": "4", "skills": "Zero-G-1", "species": "4D"}
    send(group.player, f"{mika.url}/edit/cosmos", **typed, school="illusion / senses")
    sheet = mika.sheet
    assert [sheet[name] for name in (*typed, "color")] == ["9A9B98", 18, 4, {"Zero-G": 1}, "4d6", "Silver"]
    assert "isn’t a score" in send(group.player, f"{mika.url}/edit/cosmos", 422, for_max="+a")


def test_the_paper_form_reads_spells_a_line_each(group):
    url = f"{group.url}/characters/from-paper"
    typed = {
        "name": "Old Tam",
        "games": "cosmos",
        "cosmos-spells_ready": "Damage 1\nHeat, Mild, level 2, 3 failures",
    }
    assert group.gm.browser.post(url, filled_in(group.gm.page(url)) | typed).status_code == 302
    [tam] = group.gm.get(f"{group.url}/characters")["items"]
    assert tam["cosmos"]["ready"] == [group.spell("Damage 1"), group.spell("Heat, Mild")]
    assert (tam["cosmos"]["ready_levels"], tam["cosmos"]["spells"][1]["failures"]) == (3, 3)


def test_the_gm_keeps_the_list_of_schools(group):
    url = f"{group.url}/schools"
    group.player.post(url, {"name": "Tides"}, status=403)
    send(group.gm, f"{url}/new", name="Tides", color="Teal")
    assert "already a school" in send(group.gm, f"{url}/new", 422, name=" tides ")
    tides = f"{url}/{group.player.get(url)['items'][-1]['id']}"
    assert group.gm.patch(tides, {"color": "Grey"})["name"] == "Tides"
    assert "Tides Grey" in words_of(group.player.page(url))
    group.gm.submit(f"{tides}/remove")
    group.gm.delete(tides, status=404)


def test_damage_asks_for_a_target_before_anything_is_spent(group):
    mika = Medium(group, "Damage 1")
    panel = f"{mika.panel('cast')}?spell={mika.spells['Damage 1']}"
    assert "Choose who or what this is aimed at." in send(group.player, panel, 422)
    assert mika.sheet["for_now"] == 9
    assert "Mika casts Damage 1" in send(group.player, panel, aim="nobody")
