from collections import Counter
from typing import get_args

import pytest

from rulebook.bridge.vocabulary import NOUNS, VERBS
from spells.bridge.text import Noun, Verb
from tests.characters.bridge.helpers import SENSE, WORKED, WREN


def test_a_saved_spell_takes_exactly_the_rulebooks_words():
    assert [*get_args(Verb), *get_args(Noun)] == [word.key for word in (*VERBS, *NOUNS)]


def test_a_new_campaign_has_the_whole_pantheon(group):
    deities = {each["card"]: each for each in group.player.get(f"{group.url}/bridge/deities")["items"]}
    assert len(deities) == len({each["title"] for each in deities.values()}) == 52
    assert Counter(each["kind"] for each in deities.values() if each["major"]) == {"god": 8, "titan": 3}
    assert [card for card, each in deities.items() if each["kind"] == "kwemara"] == ["AS"]
    assert (deities["7C"]["title"], deities["AS"]["title"][:3]) == ("God of Luck", "Exo")
    temples = group.player.get(f"{group.url}/bridge/temples")["items"]
    assert {each["temple"]: each["suit"] for each in temples} == {"gods": "C", "titans": "H", "exo": "S"}


def test_the_gms_suits_and_boon_texts_are_announced(group):
    wren = group.character(group.player, bridge=WREN)
    group.gm.patch(f"{group.url}/bridge/deities/7C", {"title": "Lady Luck", "boon": "Redraw once."})
    group.gm.patch(f"{group.url}/bridge/temples/gods", {"suit": "H", "boon": "Steady hands."})
    assert group.events(group.player)[-1]["changes"][0] == {"who": "Gods", "text": "Suit ♣ Clubs → ♥ Hearts"}
    boons = group.gm.post(f"{wren}/bridge/cast", WORKED)["event"]["result"]["boons"]
    assert [tuple(boon.values()) for boon in boons] == [
        ("3H", "minor", "Gods", "Steady hands."),
        ("7C", "major", "Lady Luck", "Redraw once."),
    ]


def test_renamed_words_and_new_suggestions_reach_the_gms_question_and_saved_spells(group):
    wren = group.character(group.player, bridge=WREN)
    spell = group.gm.post(f"{group.url}/spells", {"system": "bridge", "name": "Wardsight"})
    words = {
        "verbs": {"sense": {"name": "Scry", "suggests": 3}},
        "nouns": {"magic": {"name": "Weave"}},
        "far": 0,
    }
    assert group.gm.patch(f"{group.url}/bridge/vocabulary", words)["verbs"]["control"]["suggests"] == 3
    group.player.post(f"{wren}/bridge/cast", SENSE | {"verb": "scry"})
    question = group.events(group.gm)[-1]["question"]
    assert "Scry Weave" in question["prompt"]
    assert [choice["value"] for choice in question["choices"] if choice["suggested"]] == [3]
    assert "Scry" in group.player.page(f"/spells/{spell['id']}")
    assert "Weave" in group.gm.page(f"/spells/{spell['id']}/edit")


def test_two_verbs_cannot_share_a_name(group):
    address = f"{group.url}/bridge/vocabulary"
    group.gm.patch(address, {"verbs": {"sense": {"name": "control "}}}, 422)
    assert group.gm.get(address)["verbs"]["sense"]["name"] == "Sense"


@pytest.mark.parametrize("part", ["deities/7C", "temples/gods", "vocabulary"])
def test_only_the_gm_edits_the_lore(group, part):
    group.player.patch(f"{group.url}/bridge/{part}", {}, 403)
    group.player.page(f"{group.url}/bridge/{part}", 403)
    group.outsider.patch(f"{group.url}/bridge/{part}", {}, 404)


@pytest.mark.parametrize("part", ["deities/77", "temples/moon"])
def test_what_is_not_in_the_pantheon_is_not_found(group, part):
    group.gm.patch(f"{group.url}/bridge/{part}", {}, 404)


def test_a_player_cannot_save_a_spell(group):
    group.player.post(f"{group.url}/spells", {"system": "bridge", "name": "Wish", "needed": 1}, 403)


def test_the_gms_panels_save_every_field(group):
    root = f"{group.url}/bridge"
    group.gm.submit(
        f"{root}/deities/2C", {"title": "Hinge", "kind": "titan", "major": "on", "boon": "Opens."}
    )
    edited = group.gm.get(f"{root}/deities")["items"][1]
    assert edited == edited | {"title": "Hinge", "kind": "titan", "major": True, "boon": "Opens."}
    group.gm.submit(f"{root}/temples/exo", {"name": "The Deep", "suit": "D", "boon": "Calm."})
    edited = group.gm.get(f"{root}/temples")["items"][2]
    assert edited == edited | {"name": "The Deep", "suit": "D", "boon": "Calm."}

    typed = {word.key: f"New {word.key}" for word in (*VERBS, *NOUNS)}
    typed |= {f"{verb.key}_suggests": 4 for verb in VERBS} | {"far": 2}
    assert "same name" in group.gm.submit(f"{root}/vocabulary", typed | {"mind": "new body"}, 422)
    group.gm.submit(f"{root}/vocabulary", typed)
    words = group.gm.get(f"{root}/vocabulary")
    assert (words["verbs"]["enhance"], words["far"]) == ({"name": "New enhance", "suggests": 4}, 2)
    assert words["nouns"]["mind"] == {"name": "New mind"}


def test_the_catalogue_shows_and_finds_spells_by_the_campaigns_verbs_and_nouns(group):
    for name, verb in (("Hush", "control"), ("Peek", "sense")):
        spell = {"system": "bridge", "name": name, "verb": verb, "noun": "mind", "far": True, "needed": 3}
        group.gm.post(f"{group.url}/spells", spell)
    group.gm.patch(f"{group.url}/bridge/vocabulary", {"verbs": {"control": {"name": "Bend"}}})
    page = group.player.page(f"{group.url}/spells?system=bridge&q=bend+MIND")
    assert "Bend Mind · Far-Away · needs 3 successes" in page
    assert "Peek" not in page
    wren = group.character(group.player, bridge=WREN)
    assert "Cast Hush" in group.player.page(f"{wren}/bridge/spells?q=bend")
