"""Who may do what to a character."""

import pytest

from tests.cast import id_of
from tests.characters.heroes import HIT, SORCERY, blast, damage, hero


def test_players_read_the_party_but_play_only_their_own(table):
    mika = hero(table, table.player)
    assert table.other.get(mika)["sorcery"]["pp"] == 10
    blast(table, table.other, mika, 403)
    table.other.patch(mika, {"name": "Mine"}, 403)
    table.outsider.get(mika, 404)
    assert blast(table, table.gm, mika)["character"]["sorcery"]["pp"] == 9


@pytest.mark.parametrize(
    "patch",
    [{"sorcery": {"gp_total": 99}}, {"cosmos": {"magic": 3}}, {"gm_notes": "x"}, {"visibility": "hidden"}],
)
def test_some_fields_are_the_gms(table, patch):
    mika = hero(table, table.player)
    table.player.patch(mika, patch, 403)
    table.gm.patch(mika, patch)


@pytest.mark.parametrize(
    "extra", [{"rolls": HIT}, {"by_hand": True}, {"secret": True}, {"overrule": "Why not"}]
)
def test_a_player_cannot_choose_dice_hide_or_overrule(table, extra):
    damage(table, table.player, hero(table, table.player), 403, **extra)


def test_an_overruling_is_logged_with_its_reason(table):
    mika = hero(table, table.player)
    table.player.patch(mika, {"sorcery": {"pp": 0}})
    refusal = blast(table, table.gm, mika, 422)
    forced = blast(table, table.gm, mika, overrule="A last spark")
    assert forced["event"]["forced"] == {"reason": "A last spark", "refusals": [refusal["message"]]}
    assert forced["character"]["sorcery"]["pp"] == 0
    assert table.events(table.player)[-1]["forced"]["reason"] == "A last spark"


def test_an_edit_is_logged_with_before_and_after(table):
    mika = table.character(table.player, sorcery=SORCERY, numbers={"Gold": 12})
    table.player.patch(mika, {"sorcery": {"hp": 15}, "numbers": {"Gold": 2}})
    assert {line["text"] for line in table.events(table.other)[-1]["changes"]} == {
        "HP 20 → 15",
        "Gold: 12 → 2",
    }


def test_an_outdated_version_is_a_conflict(table):
    mika = table.character(table.player, sorcery=SORCERY)
    version = table.player.get(mika)["version"]
    table.gm.patch(mika, {"sorcery": {"gp_total": 35}, "version": version})
    table.player.patch(mika, {"notes": "late", "version": version}, 409)


def test_an_archived_character_is_kept_but_cannot_act(table):
    mika = hero(table, table.player)
    table.player.patch(mika, {"archived": True})
    assert table.player.get(f"{table.url}/characters")["count"] == 0
    assert blast(table, table.player, mika, 422)["code"] == "archived"
    table.player.patch(mika, {"archived": False})
    blast(table, table.player, mika)


def test_a_handed_over_character_changes_player(table):
    mika = hero(table, table.player)
    table.player.post(f"{mika}/hand-over", {"owner": table.other.user.pk}, 403)
    table.gm.post(f"{mika}/hand-over", {"owner": table.outsider.user.pk}, 422)
    table.gm.post(f"{mika}/hand-over", {"owner": table.other.user.pk})
    blast(table, table.player, mika, 403)
    blast(table, table.other, mika)


def test_a_duplicate_has_the_same_sheets_and_a_whole_deck(table):
    mika = hero(table, table.player)
    table.player.post(f"{mika}/bridge/damage", {"amount": 7})
    copy = f"/characters/{table.player.post(f'{mika}/duplicate')['id']}"
    original, twin = table.gm.get(mika), table.gm.get(copy)
    assert twin["sorcery"]["spellbook"] == original["sorcery"]["spellbook"]
    assert twin["cosmos"]["ready"] == original["cosmos"]["ready"]
    assert (twin["bridge"]["draw_count"], twin["bridge"]["discard_count"]) == (45, 7)
    assert table.player.post(f"{copy}/bridge/rest", {"long": True})["character"]["bridge"]["draw_count"] == 52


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


def test_the_log_filters_by_character_kind_and_text(table):
    mika, rin = hero(table, table.player), hero(table, table.other, "Рин")
    blast(table, table.player, mika, targets=[{"character": id_of(rin)}])
    table.other.post(f"{rin}/bridge/check", {"attribute": "int"})

    def kinds(query):
        return [event["kind"] for event in table.player.get(f"{table.url}/events?{query}")["items"]]

    assert kinds(f"character={id_of(rin)}")[-2:] == ["cast", "check"]
    assert kinds(f"character={id_of(mika)}")[-1] == "cast"
    assert kinds("kind=check") == ["check"]
    assert kinds("q=рИН+minor&kind=cast") == ["cast"]


def test_history_keeps_the_names_and_numbers_of_its_moment(table):
    cast = blast(table, table.player, hero(table, table.player))["event"]
    table.gm.patch(f"/spells/{table.spell('Minor Blast')}", {"name": "Spark", "pp": 4})
    assert table.player.get(f"/events/{cast['id']}") == cast
