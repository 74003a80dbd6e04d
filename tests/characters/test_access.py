"""Who may do what to a character."""

import pytest

from tests.characters.factories import SORCERY, blast, damage, hero
from tests.rolls import HIT


def test_players_read_the_party_but_play_only_their_own(group):
    mika = hero(group, group.player)
    assert group.other.get(mika)["sorcery"]["pp"] == 10
    blast(group, group.other, mika, 403)
    group.other.patch(mika, {"name": "Mine"}, 403)
    group.outsider.get(mika, 404)
    assert blast(group, group.gm, mika)["character"]["sorcery"]["pp"] == 9


@pytest.mark.parametrize(
    "patch",
    [{"sorcery": {"gp_total": 99}}, {"cosmos": {"magic": 3}}, {"gm_notes": "x"}, {"visibility": "hidden"}],
)
def test_some_fields_are_the_gms(group, patch):
    mika = hero(group, group.player)
    group.player.patch(mika, patch, 403)
    group.gm.patch(mika, patch)


@pytest.mark.parametrize(
    "extra", [{"rolls": HIT}, {"by_hand": True}, {"secret": True}, {"overrule": "Why not"}]
)
def test_a_player_cannot_choose_dice_hide_or_overrule(group, extra):
    damage(group, group.player, hero(group, group.player), 403, **extra)


def test_an_outdated_version_is_a_conflict(group):
    mika = group.character(group.player, sorcery=SORCERY)
    version = group.player.get(mika)["version"]
    group.gm.patch(mika, {"sorcery": {"gp_total": 35}, "version": version})
    group.player.patch(mika, {"notes": "late", "version": version}, 409)


def test_an_archived_character_is_kept_but_cannot_act(group):
    mika = hero(group, group.player)
    group.player.patch(mika, {"archived": True})
    assert group.player.get(f"{group.url}/characters")["count"] == 0
    assert blast(group, group.player, mika, 422)["code"] == "archived"
    group.player.patch(mika, {"archived": False})
    blast(group, group.player, mika)


def test_a_handed_over_character_changes_player(group):
    mika = hero(group, group.player)
    group.player.post(f"{mika}/hand-over", {"owner": group.other.user.pk}, 403)
    group.gm.post(f"{mika}/hand-over", {"owner": group.outsider.user.pk}, 422)
    group.gm.post(f"{mika}/hand-over", {"owner": group.other.user.pk})
    blast(group, group.player, mika, 403)
    blast(group, group.other, mika)


def test_a_duplicate_has_the_same_sheets(group):
    mika = hero(group, group.player)
    group.player.post(f"{mika}/bridge/damage", {"amount": 7})
    copy = f"/characters/{group.player.post(f'{mika}/duplicate')['id']}"
    original, twin = group.gm.get(mika), group.gm.get(copy)
    assert twin["sorcery"]["spellbook"] == original["sorcery"]["spellbook"]
    assert twin["cosmos"]["ready"] == original["cosmos"]["ready"]
    assert (twin["bridge"]["draw_count"], twin["bridge"]["discard_count"]) == (45, 7)
