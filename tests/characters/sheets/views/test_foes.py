"""Making a foe in one form, and a screen with many of them."""

import pytest

from tests.html_parsing import filled_in

FOE = {
    "name": "Cultist",
    "games": ["sorcery"],
    "sorcery-hp_max": 80,
    "sorcery-spells": "Blast Attack\nStar Call, level 4, 2 PP",
    "kit-armor": 2,
    "kit-name0": "Knife",
    "kit-dice0": "2d8+2",
    "kit-damage0": "1d6",
}


@pytest.mark.slow
def test_one_form_makes_a_hidden_foe_with_spells_and_a_weapon(group):
    address = f"{group.url}/characters/new-npc"
    typed = filled_in(group.gm.page(address)) | FOE
    refused = group.gm.submit(address, typed | {"kit-dice0": "lots"}, 422)
    assert filled_in(refused)["kit-name0"] == ["Knife"]
    group.gm.submit(address, typed)
    [foe] = group.gm.get(f"{group.url}/characters")["items"]
    assert (foe["visibility"], foe["owner"], foe["approved"], foe["armor"]) == ("hidden", None, True, 2)
    assert foe["saved_rolls"] == [{"name": "Knife", "dice": "2d8+2", "damage": "1d6"}]
    assert (foe["sorcery"]["hp"], len(foe["sorcery"]["spellbook"])) == (80, 2)
    told = str(group.events(group.player)) + str(group.player.get(f"{group.url}/spells?limit=1000"))
    assert "Cultist" not in told
    assert "Star Call" not in told


def test_a_crowded_screen_shows_the_players_first_and_the_rest_on_request(group):
    for number in range(22):
        group.character(group.gm, f"Extra {number}")
    group.character(group.player, "Mika")
    page = group.gm.page(f"{group.url}/screen")
    assert (page.count('id="tile-'), page.count('id="npc-')) == (1, 20)
    assert page.index("Mika") < page.index("Extra 0")
    assert "Show 2 more" in page
    assert group.gm.page(f"{group.url}/screen?all=1").count('id="npc-') == 22


@pytest.mark.slow
def test_only_a_gm_reads_how_an_npc_is_shown_and_their_queue_has_no_npc(group):
    mika = group.character(group.player, "Mika", sorcery={})
    asked = group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 7, "reason": "The troll"})
    group.gm.post(f"/requests/{asked['id']}/approve")
    imp = group.gm.post(f"{group.url}/veterans", {"name": "Imp", "visibility": "name-only", "sorcery": {}})
    for page in (group.url, f"/characters/{imp['character']['id']}"):
        assert "Name only" in group.gm.page(page)
        assert "Imp" in group.player.page(page)
        assert "Name only" not in group.player.page(page)
    assert "/10" not in group.player.page(group.url).split('id="npcs"')[1].split("</section>")[0]
    queue = group.gm.page(f"{group.url}/queue")
    assert ("7 GP" in queue, "Imp" in queue) == (True, False)
