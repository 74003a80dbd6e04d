"""Drafts, proposals, and the GM's catalogue."""

import re

import pytest

from tests.characters.approvals.factories import approved, draft, pending
from tests.characters.factories import blast, hero


def test_a_draft_is_private_until_submitted_and_public_once_approved(group):
    spell, _ = draft(group, group.player)
    group.gm.get(spell, 404)
    group.player.post(f"{spell}/submit")
    assert group.gm.get(spell)["status"] == "submitted"
    group.other.get(spell, 404)
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    assert group.other.get(spell)["status"] == "approved"
    group.other.patch(spell, {"pp": 0}, 403)


def test_the_approved_version_stays_in_play_until_its_edit_is_approved(group):
    spell, _ = approved(group)
    edited = group.player.patch(spell, {"pp": 7})
    assert (edited["pp"], edited["unapproved"]["pp"], group.other.get(spell)["unapproved"]) == (1, 7, None)
    review = group.gm.page(f"/requests/{pending(group)[0]}")
    assert "What changed" in review
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    assert group.other.get(spell)["pp"] == 7


def test_a_gms_edit_takes_in_nothing_unapproved(group):
    spell, _ = approved(group)
    group.player.patch(spell, {"pp": 0})
    assert group.gm.patch(spell, {"description": "Brr."})["pp"] == 1


def test_the_gm_can_approve_at_another_level_or_return_it_with_a_note(group):
    spell, _ = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    group.gm.post(f"/requests/{pending(group)[0]}/reject", {"note": "Too cold"})
    assert "Too cold" in group.player.page(spell)
    group.player.post(f"{spell}/submit")
    group.gm.post(f"/requests/{pending(group)[0]}/approve", {"level": 4})
    assert group.other.get(spell)["gp"] == 4


@pytest.mark.slow
def test_several_requests_are_decided_together_or_not_at_all(group):
    mika = hero(group, group.player)
    ids = [group.player.post(f"{mika}/requests", {"kind": "gp", "amount": n})["id"] for n in (1, 2, 4)]
    group.other.post(f"/requests/{ids[2]}/withdraw", status=403)
    group.player.post(f"/requests/{ids[2]}/withdraw")
    group.gm.post(f"{group.url}/requests/decide", {"requests": ids, "verdict": "approve"}, 409)
    assert group.gm.get(mika)["sorcery"]["gp_total"] == 30
    group.gm.submit(f"{group.url}/queue", {"requests": ids[:2], "verdict": "approve"})
    assert group.gm.get(mika)["sorcery"]["gp_total"] == 33


@pytest.mark.parametrize("name", ["minor blast ", "MINOR  BLAST", "Ｍinor Blast"])
def test_a_duplicate_name_gets_a_message(group, name):
    assert (
        group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": name}, 422)["code"]
        == "duplicate-name"
    )
    assert group.gm.patch(f"/spells/{group.spell('Lure')}", {"name": name}, 422)["code"] == "duplicate-name"


def test_a_name_taken_while_a_proposal_waits_is_refused_at_approval(group):
    spell, _ = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    draft(group, group.gm)
    assert group.gm.post(f"/requests/{pending(group)[0]}/approve", status=422)["code"] == "duplicate-name"


def test_a_known_spell_is_archived_and_an_unused_one_deleted(group):
    mika, known, unused = hero(group, group.player), group.spell("Minor Blast"), group.spell("Lure")
    group.player.delete(f"/spells/{known}", 403)
    for spell in (known, unused):
        group.gm.delete(f"/spells/{spell}", 204)
    group.gm.get(f"/spells/{unused}", 404)
    assert group.player.get(f"/spells/{known}")["archived"]
    group.player.post(f"{mika}/sorcery/cast", {"spell": known, "targets": [{"name": "Crate"}]})
    group.gm.patch(f"/spells/{known}", {"archived": False})
    blast(group, group.player, mika)


def test_house_spells_can_be_left_out_or_removed_together(group):
    bare = group.gm.post("/campaigns", {"name": "Bare", "house_spells": False})["id"]
    group.gm.post(f"{group.url}/spells/remove-house", {"system": "sorcery"})
    for campaign in (bare, group.id):
        assert group.gm.get(f"/campaigns/{campaign}/spells?system=sorcery")["count"] == 7


def test_the_later_of_two_editors_is_told(group):
    spell = f"/spells/{group.spell('Lure')}"
    group.gm.patch(spell, {"pp": 3, "revision": 1})
    group.gm.patch(spell, {"pp": 4, "revision": 1}, 409)


@pytest.mark.parametrize("system", ["sorcery", "cosmos"])
def test_a_drafts_page_offers_to_learn_it(group, system):
    mika = group.character(group.player, **{system: {}})
    group.character(group.other, "Rin", **{system: {}})
    draft = group.player.post(f"{group.url}/spells", {"system": system, "name": "Star Kick"})["id"]
    links = re.findall(r'href="([^"]+)"[^>]*>\s*Ask to learn it', group.player.page(f"/spells/{draft}"))
    assert links == [f"{mika}/do/{system}/learn?spell={draft}"]
    assert re.search(rf'value="{draft}"( selected| id="id_spell")', group.player.page(links[0]))
