"""Who may do what to a character."""

import pytest

from tests.characters.heroes import SORCERY, blast, damage, hero
from tests.rolls import HIT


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


def test_a_duplicate_has_the_same_sheets(table):
    mika = hero(table, table.player)
    table.player.post(f"{mika}/bridge/damage", {"amount": 7})
    copy = f"/characters/{table.player.post(f'{mika}/duplicate')['id']}"
    original, twin = table.gm.get(mika), table.gm.get(copy)
    assert twin["sorcery"]["spellbook"] == original["sorcery"]["spellbook"]
    assert twin["cosmos"]["ready"] == original["cosmos"]["ready"]
    assert (twin["bridge"]["draw_count"], twin["bridge"]["discard_count"]) == (45, 7)
