"""A marker is planted in each secret, and looked for wherever a player can read of Sorcery."""

import json
import re

import pytest

from tests.characters.sorcery.factories import Sorcerer, new_spell


def all_that_is_read(group, person, character):
    events = group.events(person)
    pages = [
        group.url,
        f"{group.url}/log",
        character.url,
        *(f"/events/{event['id']}" for event in events[-4:]),
    ]
    pages += [f"{character.url}/sorcery/{page}" for page in ("spells", "ledger")]
    shown = [events, person.get(f"{group.url}/characters"), person.get(f"{character.url}/sorcery/spells")]
    return json.dumps(shown) + re.sub(r'value="[\w-]{16,}"', "", "".join(map(person.page, pages)))


def test_a_veiled_targets_resolve_is_in_no_working_or_odds(group, mika):
    ogre = Sorcerer(group, group.gm, "Ogre", 0, visibility="name-only", resolve=7319)
    target = {**ogre.target, "willing": False}
    assert mika.knows("Lure").do("cast/odds", "Lure", targets=[target], status=422)["code"] == "odds-unknown"
    assert mika.do("cast/odds", "Lure", targets=[{**target, "resolve": 0}])["works"] == "469/1024"
    assert mika.cast("Lure", {**target, "resolve": 0})["summary"].endswith("who resists.")
    assert "+7319" in json.dumps(group.events(group.gm))
    assert "+7319" not in all_that_is_read(group, group.player, mika)
    for page in ("spells", "ledger"):
        group.player.page(f"{ogre.url}/sorcery/{page}", 403)
    group.player.get(f"{ogre.url}/sorcery/spells", 403)


@pytest.mark.slow
def test_a_resolve_that_the_gm_gives_stays_theirs(group, mika):
    mika.knows("Lure").cast("Lure", {"name": "Hydra", "willing": False, "resolve": 7319}, by=group.gm)
    assert "+7319" in all_that_is_read(group, group.gm, mika)
    assert "+7319" not in all_that_is_read(group, group.player, mika)


@pytest.mark.slow
def test_a_hidden_casters_secret_spell_is_felt_but_never_named(group, mika):
    fields = {"reach": "others", "duration": "turns", "turns": 3, "concentration": True, "damage": "1d6"}
    new_spell(group, "MARKER hex", gp_per_step=1, step_effect="MARKER", secret=True, **fields)
    witch = Sorcerer(group, group.gm, "MARKER witch", 1, visibility="hidden").knows("MARKER hex")
    hits = witch.cast("MARKER hex", mika.target)["result"]["hits"]
    group.gm.post(f"{group.url}/apply-hits", {"hits": hits})
    group.gm.post(f"{group.url}/award-gp", {"characters": [witch.id, mika.id]})
    (effect,) = mika.do("end-turn")["character"]["sorcery"]["effects"]
    assert (effect["name"], effect["spell"], effect["caster"]) == ("a secret spell", None, None)
    refused = mika.do("use-effect", effect=effect["id"], status=422)["message"]
    assert "MARKER" not in refused + all_that_is_read(group, group.player, mika)
    mika.do("leave-range", effect=effect["id"])
    assert "MARKER" not in all_that_is_read(group, group.player, mika)


@pytest.mark.slow
def test_one_players_secret_spell_is_kept_from_another(group, mika):
    new_spell(group, "MARKER", gp=5, reach="others", duration="scene", concentration=True, secret=True)
    mika.do("learn", "MARKER", by=group.gm, overrule="MARKER")
    mika.do("buy-metamagic", "MARKER", kind="area-boost")
    mika.cast("MARKER")
    assert "MARKER" in group.player.page(mika.url)
    assert "MARKER" not in all_that_is_read(group, group.other, mika)
    mika.do("stop-concentrating")
    assert "MARKER" not in all_that_is_read(group, group.other, mika)
