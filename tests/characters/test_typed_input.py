"""Dice, skills and lines from paper, through the pages and the API."""

import pytest
from django.urls import reverse

from rulebook import dice_labels
from tests.html_parsing import filled_in


@pytest.fixture
def mika(group):
    return group.character(group.player, sorcery={"hp_max": 40}, cosmos={}, bridge={})


def test_the_roller_takes_real_dice_term_by_term(group):
    event = group.gm.post(f"{group.url}/roll", {"dice": "2d6 + d4 fire", "by_hand": True})["event"]
    for faces in ([6, 5], [3]):
        event = group.gm.post(f"/events/{event['id']}/answer", {"rolls": {"roll": faces}})["event"]
    assert (event["summary"], event["result"]) == ("gm rolls 2d6+1d4 fire: 14.", {"total": 14})


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sorcery", "cosmos", "bridge"])
def test_damage_and_healing_take_dice(group, mika, game):
    hurt = group.gm.post(f"{mika}/{game}/damage", {"amount": "2d6kh1+d4", "rolls": {"damage": [2, 4, 1]}})
    assert "takes 5 damage" in hurt["event"]["summary"]
    healed = group.gm.post(f"{mika}/{game}/heal", {"amount": "d4-3", "rolls": {"healing": [1]}})
    assert "Healing 1d4-3: 1, −3 = −2, which counts as 0." in str(healed["event"])
    assert "Damage 1d2×2: " in group.player.submit(f"{mika}/do/{game}/damage", {"amount": "d2 x 2"})
    assert "“!” can’t be read" in group.player.submit(f"{mika}/do/{game}/heal", {"amount": "d6!"}, 422)
    assert "9,999" in group.player.submit(f"{mika}/do/{game}/heal", {"amount": "10000"}, 422)
    waiting = group.gm.post(f"{mika}/{game}/damage", {"amount": "d4", "by_hand": True})["event"]
    done = group.gm.post(f"/events/{waiting['id']}/answer", {"rolls": {"damage": [2]}})
    assert "takes 2 damage" in done["event"]["summary"]


@pytest.mark.parametrize("amount", [True, 1.5, -1, "5", None, [1]])
def test_an_amount_is_a_whole_number_or_dice(group, mika, amount):
    assert group.gm.post(f"{mika}/sorcery/damage", {"amount": amount}, 422)["message"].count("amount") == 1


def test_a_spell_rolls_a_whole_expression_and_the_gm_can_roll_another(group, mika):
    bolt = {"name": "Bolt", "gp": 1, "reach": "others", "damage": "(d6+1)x10 – d4 fire"}
    group.gm.post(f"{group.url}/spells", {"system": "sorcery", **bolt})
    target = {"character": int(mika.rsplit("/", 1)[1])}
    cast = {
        "spell": group.spell("Bolt"),
        "targets": [target],
        "rolls": {"damage": [2, 3]},
        "overrule": "Test",
    }
    result = group.gm.post(f"{mika}/sorcery/cast", cast)["event"]["result"]
    assert result["damage"] == 27
    instead = {"hits": [result["hits"][0]], "amount": "2d4", "rolls": {"damage": [1, 2]}}
    assert "deals 3 damage" in group.gm.post(f"{group.url}/apply-hits", instead)["event"]["summary"]


def test_a_sheet_and_a_spell_read_skills_alike(group):
    typed, levels = (
        "Skills: Admin 1, Gun Combat (slug, energy) +2",
        {"Admin": 1, "Gun Combat (slug, energy)": 2},
    )
    rin = group.character(group.player, "Rin", cosmos={"profile": "UPP 777A98", "skills": typed})
    assert group.player.get(rin)["cosmos"]["skills"] == levels
    spell = group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Audit", "skills": typed})
    assert spell["skills"] == levels


PAPER = {
    "sorcery": {"gp_total": 30, "resolve": 1, "pp_max": 10, "hp_max": 10, "body": "living", "level": 2}
    | {"mecha_strength": 0, "mecha_resolve": 0},
    "cosmos": {"profile": "777777", "for_max": 9, "magic": 1, "species": "3d6", "training_failures": 0}
    | {"lost_end": 0, "lost_dex": 0, "lost_str": 0},
}


def from_paper(group, game, **typed):
    fields = {f"{game}-{name}": value for name, value in (PAPER[game] | typed).items()}
    url = reverse("from-paper", args=[group.id])
    return group.player.browser.post(
        url, filled_in(group.player.page(url)) | {"name": "Rin", "games": game, **fields}
    )


def test_guessed_skills_are_shown_before_they_are_saved(group):
    page = from_paper(group, "cosmos", skills="Pilot 2 Admin 1").content.decode()
    assert "This is how “Pilot 2 Admin 1” was read." in page
    assert "Pilot-2, Admin-1</textarea>" in page
    assert from_paper(group, "cosmos", skills="Pilot-2, Admin-1").status_code in (302, 303)


@pytest.mark.parametrize(
    ("game", "line", "advice"),
    [
        (
            "sorcery",
            "Anime Leap, free, Affect Other",
            "“Affect Other” isn’t understood. Did you mean “Affect Others”?",
        ),
        ("sorcery", "Star Kick, 2 PP, levle 4", "“levle 4” isn’t understood. Did you mean “level 4”?"),
        ("sorcery", "Star Kick, fre, level 4", "“fre” isn’t understood"),
        ("sorcery", "Lure, cheap", "“cheap” isn’t understood. After the name, write “free”"),
        ("sorcery", "Anmie Leap, free", "Did you mean “Anime Leap”?"),
        ("cosmos", "Force Sheild 1", "Did you mean “Force Shield 1”?"),
        ("cosmos", "Ember Dart (level 2)", "put a comma before “level 2”"),
        ("cosmos", "Ember Dart, level 2, 3 falures", "Did you mean “3 failure”?"),
    ],
)
def test_a_slip_in_a_line_from_paper_is_named(group, game, line, advice):
    field = "spells" if game == "sorcery" else "spells_known"
    assert advice in from_paper(group, game, **{field: line}).content.decode()
    assert group.gm.get(f"{group.url}/characters")["items"] == []


def test_details_come_in_any_order_and_quotes_keep_a_name_whole(group):
    from_paper(group, "cosmos", spells_school='"Fire, Level", 1 failure, lvl 2\nDamage 1, Greater, level 3')
    levels = {
        each["name"]: each["level"] for each in group.gm.get(f"{group.url}/spells?system=cosmos")["items"]
    }
    assert (levels["Fire, Level"], levels["Damage 1, Greater"]) == (2, 3)


def test_the_api_names_the_nearest_spell(group):
    veteran = {"name": "Rin", "sorcery": {"spells": [{"name": "Anmie Leap"}]}}
    assert "Did you mean “Anime Leap”?" in group.gm.post(f"{group.url}/veterans", veteran, 422)["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rolls", "total"),
    [
        ({"cast": [5, 6], "damage": [1, 2, 3]}, 7),
        ({"cast": [6, 6], "confirm": [1, 1]}, 17),
    ],
)
def test_a_cosmos_spell_rolls_an_expression(group, rolls, total):
    text = {"name": "Arc", "effect": "damage", "dice": "2D + d4 + 1", "clean_changes": {"top_dice": True}}
    spell = group.gm.post(f"{group.url}/spells", {"system": "cosmos", **text})
    assert spell["dice"] == "2d6+1d4+1"
    assert 'value="2d6+1d4+1"' in group.gm.page(f"/spells/{spell['id']}/edit")
    cast = {
        "spell": spell["id"],
        "target": {"name": "A door", "force": None},
        "rolls": rolls,
        "overrule": "Test",
    }
    event = group.gm.post(f"{group.character(group.gm, cosmos={})}/cosmos/cast", cast)["event"]
    assert event["result"]["damage"] == total
    copy = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))
    assert (
        group.gm.get(f"/campaigns/{copy['id']}/spells?system=cosmos&q=arc")["items"][0]["dice"] == "2d6+1d4+1"
    )
    group.gm.patch(f"/spells/{spell['id']}", {"effect": "shield"}, 422)


def test_a_doubtful_word_is_refused_wherever_dice_are_typed(group):
    mika, dice = group.character(group.player, sorcery={}), "3d6 boon"
    group.gm.post(f"{group.url}/roll", {"dice": dice}, 422)
    group.gm.post(f"{mika}/sorcery/damage", {"amount": dice}, 422)
    group.gm.patch(mika, {"saved_rolls": [{"name": "Shot", "dice": dice}]}, 422)
    group.gm.patch(group.url, {"options": {"initiative_dice": dice}}, 422)
    for fields in ({"damage": dice}, {"parts": [{"kind": "damage", "dice": dice}]}):
        group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Dart", **fields}, 422)


def test_stored_dice_with_such_a_word_still_open_save_and_roll(group, monkeypatch):
    rolls = [{"name": "Shot", "dice": "3d6 boon"}]
    with monkeypatch.context() as earlier:
        earlier.setattr(dice_labels, "require_harmless", lambda label: None)
        mika = group.character(group.player, sorcery={}, saved_rolls=rolls)
        dart = group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Dart", "damage": "1d6 ie"})
    assert group.gm.patch(f"/spells/{dart['id']}", {"gp": 2})["damage"] == "1d6 ie"
    group.gm.patch(mika, {"saved_rolls": [*rolls, {"name": "Kick"}]})
    event = group.gm.post(f"{mika}/use-roll", {"name": "Shot", "rolls": {"roll": [1, 2, 3]}})["event"]
    assert event["result"]["total"] == 6
