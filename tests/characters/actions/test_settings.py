"""A campaign's games and options."""

from tests.characters.heroes import hero


def test_a_campaign_shows_nothing_of_a_game_it_does_not_play(table):
    mika = hero(table, table.player)
    table.gm.patch(table.url, {"systems": ["bridge"]})
    assert table.player.get(mika)["sorcery"] is None
    assert table.player.get(f"{table.url}/spells")["count"] == 0
    assert not any(name.startswith(("sorcery", "cosmos")) for name in table.gm.get(table.url)["options"])
    table.player.post(f"{mika}/sorcery/rest", status=422)
    table.gm.patch(table.url, {"systems": ["bridge", "sorcery"]})
    assert table.player.get(mika)["sorcery"]["level"] == 3


def test_a_patch_of_options_changes_only_those_given(table):
    table.options(bridge_ace="high")
    table.options(manual_rolls=True)
    table.gm.patch(table.url, {"options": {"bridge_ace": "middling"}}, 422)
    table.player.patch(table.url, {"options": {"manual_rolls": False}}, 403)
    options = table.player.get(table.url)["options"]
    assert (options["bridge_ace"], options["manual_rolls"], options["sorcery_spellbook"]) == (
        "high",
        True,
        True,
    )
