"""Characters who arrive whole, and the spells that they bring."""

import pytest

from tests.characters.approvals.factories import draft, pending
from tests.characters.factories import hero
from tests.html_parsing import filled_in


def arrive(group, person, **fields):
    """Brings a character with the spell Hex from paper, and returns that spell as the GM sees it."""
    sheet = {"gp_total": 30, "level": 3, "spells": [{"name": "Hex", "gp": 1, "pp": 1}]}
    person.post(f"{group.url}/veterans", {"name": "Rin", "sorcery": sheet, **fields})
    return max(
        each["id"] for each in group.gm.get(f"{group.url}/spells?q=Hex")["items"] if each["name"] == "Hex"
    )


@pytest.mark.parametrize(("visibility", "status"), [("hidden", 404), ("name-only", 404), ("open", 200)])
def test_an_npcs_new_spell_is_as_secret_as_its_sheet(group, visibility, status):
    group.player.get(f"/spells/{arrive(group, group.gm, visibility=visibility)}", status)


@pytest.mark.slow
@pytest.mark.parametrize("use", ["own", "listed"])
def test_the_review_settles_a_spell_that_has_a_secret_spells_name(group, use):
    secret, secret_id = draft(group, group.gm, "Hex", secret=True)
    brought = arrive(group, group.player)
    [asked] = pending(group)
    assert "namesakes" not in group.player.get(f"/requests/{asked}")
    form = filled_in(group.gm.page(f"/requests/{asked}"))
    group.gm.submit(f"/requests/{asked}", {**form, f"use_{brought}": use})
    rin = f"/characters/{group.gm.get(f'/requests/{asked}')['character']}"
    theirs = group.player.get(f"/spells/{brought}")
    expected = ("Hex (2)", "approved") if use == "own" else ("Hex", "draft")
    assert (theirs["name"], theirs["status"]) == expected
    group.player.get(secret, 404 if use == "own" else 200)
    group.other.get(secret, 404)
    group.player.post(f"{rin}/sorcery/cast", {"spell": brought if use == "own" else secret_id})


def test_a_rejected_characters_drafts_are_private_again(group):
    brought = arrive(group, group.player)
    group.gm.post(f"/requests/{pending(group)[0]}/reject")
    assert group.player.get(f"/spells/{brought}")["status"] == "draft"


@pytest.mark.slow
@pytest.mark.parametrize("gain", ["spells", "gp"])
def test_a_players_copy_of_a_veteran_waits_for_the_gm(group, gain):
    if gain == "spells":
        mika = hero(group, group.player)
    else:
        mika = group.character(group.player, sorcery={})
        group.gm.post(f"{mika}/requests", {"kind": "gp", "amount": 500})
    copy = f"/characters/{group.player.post(f'{mika}/duplicate')['id']}"
    assert group.player.post(f"{copy}/sorcery/rest", status=422)["code"] == "not-approved"
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    group.player.post(f"{copy}/sorcery/rest")


@pytest.mark.slow
def test_a_copy_of_a_beginner_or_by_the_gm_plays_at_once(group):
    beginner = group.character(group.player, "Rin", sorcery={}, cosmos={}, bridge={})
    group.player.post(f"{beginner}/sorcery/damage", {"amount": 3})
    group.player.post(f"{beginner}/duplicate")
    group.gm.post(f"{hero(group, group.player)}/duplicate")
    assert pending(group) == []
