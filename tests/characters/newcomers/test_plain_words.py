"""What a sheet and a panel leave out, so that a newcomer has less to read."""

import pytest

BOX, HIDDEN = 'type="checkbox" name="by_hand"', 'type="hidden" name="by_hand"'


@pytest.mark.slow
def test_real_dice_are_remembered_for_every_panel_while_the_campaign_allows_them(group):
    mika, choice = group.character(group.player, cosmos={}, bridge={}), f"{group.url}/real-dice"
    pages = [f"{mika}/do/cosmos/save", f"{mika}/do/bridge/damage", f"{mika}/tab/bridge"]

    def asking(person):
        shown = [person.page(page) for page in pages]
        assert not any(BOX in page for page in shown)
        return [HIDDEN in page for page in shown]

    group.player.submit(choice, {"real_dice": "on"}, 403)
    group.options(manual_rolls=True)
    assert asking(group.player) == [False] * 3
    group.player.submit(choice, {"real_dice": "on"})
    assert (asking(group.player), asking(group.gm)) == ([True] * 3, [False] * 3)
    assert group.player.post(f"{mika}/cosmos/save")["event"]["status"] == "done"
    group.gm.patch(group.url, {"options": {"manual_rolls": False}})
    assert asking(group.player) == [False] * 3


def test_an_approved_request_leaves_the_sheet(group):
    mika = group.character(group.player, sorcery={})
    asked = group.player.post(f"{mika}/requests", {"kind": "gp"})["id"]
    assert f'id="request-{asked}"' in group.player.page(mika)
    group.gm.post(f"/requests/{asked}/approve")
    assert f'id="request-{asked}"' not in group.player.page(mika)
    assert f'id="request-{asked}"' in group.player.page(f"{group.url}/queue")


def test_an_npc_gets_no_advice_about_gp_or_downtime(group):
    advice = {"sorcery": ["to pick", "GP. You have"], "cosmos": ["What next", "of downtime"]}
    for person, advised in ((group.player, True), (group.gm, False)):
        who = group.character(person, sorcery={"gp_total": 6}, cosmos={})
        person.post(f"{who}/sorcery/buy-level")
        pages = {game: group.gm.page(f"{who}/tab/{game}") for game in advice}
        assert "Learn a spell" in pages["cosmos"]
        assert [words in pages[game] for game in advice for words in advice[game]].count(advised) == 4


def test_a_list_ends_a_long_description_at_a_sentence(group):
    first = "A small dog appears, and follows you about."
    descriptions = {"Dog": f"{first} {'It barks and ' * 20}sleeps.", "Din": "la " * 100}
    for name, description in descriptions.items():
        group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": name, "description": description})
    listed = group.player.page(f"{group.character(group.player, sorcery={})}/plan/spells/sorcery")
    assert f"<small>{first}</small>" in listed
    assert f"<small>{'la ' * 53}…</small>" in listed
    assert "area within 15 m" in listed


def test_the_bridge_panel_offers_saved_spells_to_a_player_who_would_wait(group):
    wren = group.player.post(f"{group.url}/ready-made/wren", {}, 201)["id"]
    panel, snuff = f"/characters/{wren}/do/bridge/cast", group.spell("Snuff")
    link = f'href="{panel}?spell={snuff}"'
    assert (link in group.player.page(panel), link in group.gm.page(panel)) == (True, False)
    group.gm.patch(f"/spells/{snuff}", {"secret": True})
    assert "Snuff" not in group.player.page(panel)
