"""A character goes out as a file, and arrives in a campaign."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings

from characters.models import Character
from spells.models import Spell
from tests.factories import CampaignFactory, MemberFactory
from tests.transfer.factories import FIXTURES, holds, in_todays_places
from tests.transfer.test_campaign import names, texts


@pytest.fixture
def away(group):
    """Another campaign, which the outsider runs and the player has joined."""
    campaign = CampaignFactory(name="Away", gm=group.outsider.user)
    made = MemberFactory(campaign=campaign, user=group.player.user).campaign_id
    return f"/campaigns/{made}"


def bring(person, url, file):
    answer = person.post(f"{url}/characters/import", file, 201)
    return answer["character"], answer["event"]["result"]


def spell_names(person, ids):
    return sorted(person.get(f"/spells/{pk}")["name"] for pk in ids)


@pytest.mark.parametrize("sheets", [{}, {"sorcery": {}}, {"cosmos": {}}, {"bridge": {}}])
def test_an_empty_character_comes_back_the_same(group, sheets):
    file = group.player.get(f"{group.character(group.player, **sheets)}/export")
    character, _ = bring(group.player, group.url, file)
    assert character["systems"] == list(sheets)
    assert group.player.get(f"/characters/{character['id']}/export") == file


@pytest.mark.slow
def test_a_full_character_of_each_game_comes_back_the_same(group, cast, away):
    for address in cast:
        file = group.gm.get(f"{address}/export?secrets=true")
        file.pop("left_behind", None)
        for gm, url in ((group.gm, group.url), (group.outsider, away)):
            character, _ = bring(gm, url, file)
            again = gm.get(f"/characters/{character['id']}/export")
            assert again.pop("left_behind", None) in (None, {"bridge": ["deck"]})
            assert (again["character"], again["sheets"]) == (file["character"], file["sheets"])
            assert character["approved"]
            assert url == away or again == file
    assert [spell["secret"] for spell in group.outsider.get(f"{away}/spells?q=moon door")["items"]] == [True]


@pytest.mark.slow
def test_the_gm_approves_a_character_and_their_new_spells_once(group, cast, away):
    player, gm, before = group.player, group.outsider, group.player.get(cast[0])["sorcery"]
    character, result = bring(player, away, player.get(f"{cast[0]}/export"))
    address, sheet = f"/characters/{character['id']}", character["sorcery"]
    assert result["warnings"] == [
        "Minor Blast differs in this campaign (Description), whose version is used.",
        "Left behind from the Sorcery sheet: secret or unapproved spells and concentration.",
        "Left behind: 1 request that waited for the GM, an action that waited for an answer and running spells.",
    ]
    assert spell_names(player, sheet["spellbook"]) == ["Lure", "Minor Blast", "Moon Door", "Natural Armor"]
    assert (sheet["level"], sheet["gp_total"], sheet["gp_spent"]) == (3, 60, before["gp_spent"])
    assert (sheet["effects"], sheet["gp_reserved"]) == ([], 0)
    assert player.post(f"{address}/sorcery/rest", status=422)["code"] == "not-approved"

    assert [asked["id"] for asked in gm.get(f"{away}/requests?status=pending")["items"]] == [
        result["request"]
    ]
    gm.post(f"/requests/{result['request']}/approve")
    [door] = gm.get(f"{away}/spells?q=moon door")["items"]
    assert door["status"] == "approved"
    assert player.post(f"{address}/sorcery/cast", {"spell": door["id"]})["event"]["status"] == "done"


@pytest.mark.slow
def test_a_players_file_has_nothing_secret(group, cast, away):
    mika, _, ash, shade = cast
    text = json.dumps(group.player.get(f"{mika}/export"))
    assert not [secret for secret in ("Heir", "gm_notes", "Shade", "Sun Door") if secret in text]
    file = group.player.get(f"{ash}/export")
    assert file["sheets"]["bridge"]["deck"] == {"draw_count": 45, "real": False}
    group.other.get(f"{mika}/export", 403)
    group.player.get(f"{shade}/export", 404)

    for _ in range(2):
        bring(group.player, away, file)
    decks = [each["sheets"]["bridge"]["deck"] for each in group.outsider.get(f"{away}/export")["characters"]]
    assert [(len(deck["discard"]), len({*deck["draw"], *deck["discard"]})) for deck in decks] == [(7, 52)] * 2
    assert decks[0] != decks[1]


def test_what_only_a_gm_may_write_is_left_out_when_a_player_imports(group):
    npc = group.character(group.gm, visibility="hidden", gm_notes="The traitor", bridge={})
    character, result = bring(group.player, group.url, group.gm.get(f"{npc}/export"))
    seen = group.gm.get(f"/characters/{character['id']}")
    assert (seen["visibility"], seen["gm_notes"]) == ("open", "")
    assert "The file has a GM’s notes, which were left out." in result["warnings"]


def test_a_game_that_the_campaign_does_not_play_is_left_out_with_a_warning(group, away, character_file):
    group.outsider.patch(away, {"systems": ["bridge"]})
    before = Spell.objects.count()
    character, result = bring(group.player, away, character_file)
    assert character["systems"] == ["bridge"]
    assert "This campaign doesn’t play Sorcery, so that sheet was left out." in result["warnings"]
    assert Spell.objects.count() == before


def test_two_spells_of_one_name_stay_two_spells(group, character_file):
    first, second = [spell["text"] for spell in character_file["spells"] if spell["system"] == "sorcery"][:2]
    first["name"], second["name"] = "Twin", "twin "
    character, _ = bring(group.gm, group.url, character_file)
    assert {"Twin", "twin (2)"} <= set(spell_names(group.gm, character["sorcery"]["spellbook"]))


def test_broken_rules_are_warnings_for_the_gm(group, character_file):
    character_file["sheets"]["cosmos"]["magic"] = 0
    for purchase in character_file["sheets"]["sorcery"]["purchases"]:
        purchase["gp"] = 0
    _, result = bring(group.player, group.url, character_file)
    review = group.gm.page(f"/requests/{result['request']}")
    assert "Sorcery 3 costs 14 GP, and 0 were paid." in review
    assert "Damage 1 is level 1" in review


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(format=3), "has format 3"),
        (lambda file: file.update(spellwright="campaign"), "holds a whole campaign"),
        (lambda file: file["spells"].pop(0), "no sorcery spell with the key “spell-1”"),
        (lambda file: file["character"].update(name="x" * 121), "character.name: "),
        (
            lambda file: file["sheets"]["bridge"]["deck"].update(draw_count=53),
            "sheets.bridge.deck.draw_count: ",
        ),
        (lambda file: file["sheets"]["sorcery"].update(awards=[]), "sheets.sorcery: The GP don’t add up"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(group, character_file, change, message):
    change(character_file)
    before = Spell.objects.count()
    assert message in group.player.post(f"{group.url}/characters/import", character_file, 422)["message"]
    assert (Character.objects.count(), Spell.objects.count()) == (0, before)


@settings(max_examples=10)
@given(name=names, text=texts)
@pytest.mark.slow
def test_any_text_comes_back(group, name, text):
    gm, urls = group.gm, []
    for _ in range(2):
        made = gm.post("/campaigns", {"name": "Any", "systems": ["sorcery"], "house_spells": False})
        urls.append(f"/campaigns/{made['id']}")
    spell = gm.post(f"{urls[0]}/spells", {"system": "sorcery", "name": f"{name}!", "description": text})
    body = {"name": name, "notes": text, "gear": text, "gm_notes": text, "numbers": {name: 1}}
    made = gm.post(f"{urls[0]}/characters", {**body, "sorcery": {"gp_total": 9}})
    gm.post(f"/characters/{made['id']}/sorcery/buy-level", {"level": 1})
    gm.post(f"/characters/{made['id']}/sorcery/learn", {"spell": spell["id"]})
    character, result = bring(gm, urls[1], gm.call("get", f"/characters/{made['id']}/export").content)
    brought = gm.get(f"/spells/{character['sorcery']['spellbook'][0]}")
    assert [character[field] for field in body] == [made[field] for field in body]
    assert (brought["name"], brought["description"], result["warnings"]) == (
        spell["name"],
        spell["description"],
        [],
    )


def test_a_character_of_format_1_imports_whole(group):
    file = json.loads((FIXTURES / "character-1.json").read_bytes())
    character, _ = bring(group.player, group.url, file)
    again = group.player.get(f"/characters/{character['id']}/export")
    assert character["systems"] == ["sorcery", "cosmos", "bridge"]
    assert holds([again["character"], again["sheets"]], [file["character"], in_todays_places(file)["sheets"]])
    assert [spell["text"]["name"] for spell in again["spells"]] == [s["text"]["name"] for s in file["spells"]]


def test_a_file_that_is_too_large_is_explained_on_its_page(group):
    file = SimpleUploadedFile("mika.json", b" " * 3 * 1024 * 1024)
    response = group.player.browser.post(f"{group.url}/characters/import", {"file": file})
    assert (response.status_code, "That file is larger than 2 MB." in response.text) == (413, True)


@pytest.mark.slow
def test_a_files_spells_are_looked_up_and_added_many_at_a_time(group, character_file):
    sheet = character_file["sheets"]["cosmos"]
    for number in range(40):
        character_file["spells"].append(
            {"key": f"s{number}", "system": "cosmos", "text": {"name": f"N{number}"}}
        )
        sheet["records"].append(sheet["records"][0] | {"spell": f"s{number}"})
    with CaptureQueriesContext(connection) as queries:
        bring(group.player, group.url, character_file)
    assert Spell.objects.filter(name_key__regex=r"^n\d+$").count() == 40
    assert sum(query["sql"].startswith('INSERT INTO "spells_revision"') for query in queries) <= 2
    assert sum("LIKE" in query["sql"] for query in queries) <= 2
