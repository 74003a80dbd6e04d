from collections import Counter
from typing import get_args

import pytest

from rulebook.bridge.vocabulary import NOUNS, VERBS
from spells.bridge.text import Noun, Verb
from tests.characters.bridge.helpers import SENSE, WORKED, WREN


def test_a_saved_spell_takes_exactly_the_rulebooks_words():
    assert [*get_args(Verb), *get_args(Noun)] == [word.key for word in (*VERBS, *NOUNS)]


def test_a_new_campaign_has_the_whole_pantheon(table):
    deities = {each["card"]: each for each in table.player.get(f"{table.url}/bridge/deities")["items"]}
    assert len(deities) == len({each["title"] for each in deities.values()}) == 52
    assert Counter(each["kind"] for each in deities.values() if each["major"]) == {"god": 8, "titan": 3}
    assert [card for card, each in deities.items() if each["kind"] == "kwemara"] == ["AS"]
    assert (deities["7C"]["title"], deities["AS"]["title"][:3]) == ("God of Luck", "Exo")
    temples = table.player.get(f"{table.url}/bridge/temples")["items"]
    assert {each["temple"]: each["suit"] for each in temples} == {"gods": "C", "titans": "H", "exo": "S"}


def test_the_gms_suits_and_boon_texts_are_announced(table):
    wren = table.character(table.player, bridge=WREN)
    table.gm.patch(f"{table.url}/bridge/deities/7C", {"title": "Lady Luck", "boon": "Redraw once."})
    table.gm.patch(f"{table.url}/bridge/temples/gods", {"suit": "H", "boon": "Steady hands."})
    assert table.events(table.player)[-1]["changes"][0] == {"who": "Gods", "text": "Suit ♣ Clubs → ♥ Hearts"}
    boons = table.gm.post(f"{wren}/bridge/cast", WORKED)["event"]["result"]["boons"]
    assert [tuple(boon.values()) for boon in boons] == [
        ("3H", "minor", "Gods", "Steady hands."),
        ("7C", "major", "Lady Luck", "Redraw once."),
    ]


def test_renamed_words_and_new_suggestions_reach_the_gms_question_and_saved_spells(table):
    wren = table.character(table.player, bridge=WREN)
    spell = table.gm.post(f"{table.url}/spells", {"system": "bridge", "name": "Wardsight"})
    words = {
        "verbs": {"sense": {"name": "Scry", "suggests": 3}},
        "nouns": {"magic": {"name": "Weave"}},
        "far": 0,
    }
    assert table.gm.patch(f"{table.url}/bridge/vocabulary", words)["verbs"]["control"]["suggests"] == 3
    table.player.post(f"{wren}/bridge/cast", SENSE | {"verb": "scry"})
    question = table.events(table.gm)[-1]["question"]
    assert "Scry Weave" in question["prompt"]
    assert [choice["value"] for choice in question["choices"] if choice["suggested"]] == [3]
    assert "Scry" in table.player.page(f"/spells/{spell['id']}")
    assert "Weave" in table.gm.page(f"/spells/{spell['id']}/edit")


def test_two_verbs_cannot_share_a_name(table):
    address = f"{table.url}/bridge/vocabulary"
    table.gm.patch(address, {"verbs": {"sense": {"name": "control "}}}, 422)
    assert table.gm.get(address)["verbs"]["sense"]["name"] == "Sense"


@pytest.mark.parametrize("part", ["deities/7C", "temples/gods", "vocabulary"])
def test_only_the_gm_edits_the_lore(table, part):
    table.player.patch(f"{table.url}/bridge/{part}", {}, 403)
    table.player.page(f"{table.url}/bridge/{part}", 403)
    table.outsider.patch(f"{table.url}/bridge/{part}", {}, 404)


@pytest.mark.parametrize("part", ["deities/77", "temples/moon"])
def test_what_is_not_in_the_pantheon_is_not_found(table, part):
    table.gm.patch(f"{table.url}/bridge/{part}", {}, 404)


def test_a_player_cannot_save_a_spell(table):
    table.player.post(f"{table.url}/spells", {"system": "bridge", "name": "Wish", "needed": 1}, 403)


def test_the_gms_panels_save_every_field(table):
    root = f"{table.url}/bridge"
    table.gm.submit(
        f"{root}/deities/2C", {"title": "Hinge", "kind": "titan", "major": "on", "boon": "Opens."}
    )
    edited = table.gm.get(f"{root}/deities")["items"][1]
    assert edited == edited | {"title": "Hinge", "kind": "titan", "major": True, "boon": "Opens."}
    table.gm.submit(f"{root}/temples/exo", {"name": "The Deep", "suit": "D", "boon": "Calm."})
    edited = table.gm.get(f"{root}/temples")["items"][2]
    assert edited == edited | {"name": "The Deep", "suit": "D", "boon": "Calm."}

    typed = {word.key: f"New {word.key}" for word in (*VERBS, *NOUNS)}
    typed |= {f"{verb.key}_suggests": 4 for verb in VERBS} | {"far": 2}
    assert "same name" in table.gm.submit(f"{root}/vocabulary", typed | {"mind": "new body"}, 422)
    table.gm.submit(f"{root}/vocabulary", typed)
    words = table.gm.get(f"{root}/vocabulary")
    assert (words["verbs"]["enhance"], words["far"]) == ({"name": "New enhance", "suggests": 4}, 2)
    assert words["nouns"]["mind"] == {"name": "New mind"}


def test_the_catalogue_shows_and_finds_spells_by_the_campaigns_verbs_and_nouns(table):
    for name, verb in (("Hush", "control"), ("Peek", "sense")):
        spell = {"system": "bridge", "name": name, "verb": verb, "noun": "mind", "far": True, "needed": 3}
        table.gm.post(f"{table.url}/spells", spell)
    table.gm.patch(f"{table.url}/bridge/vocabulary", {"verbs": {"control": {"name": "Bend"}}})
    page = table.player.page(f"{table.url}/spells?system=bridge&q=bend+MIND")
    assert "Bend Mind · Far-Away · needs 3" in page
    assert "Peek" not in page
    wren = table.character(table.player, bridge=WREN)
    assert "Cast Hush" in table.player.page(f"{wren}/bridge/spells?q=bend")
