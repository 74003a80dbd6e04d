"""Drafts, proposals, and the GM's catalogue."""

import re

import pytest

from tests.characters.heroes import blast, hero


def draft(table, person, name="Frost Kiss", **fields):
    made = person.post(
        f"{table.url}/spells", {"system": "sorcery", "name": name, "gp": 2, "pp": 1, **fields}, 201
    )
    return f"/spells/{made['id']}", made["id"]


def pending(table):
    return [each["id"] for each in table.gm.get(f"{table.url}/requests?status=pending")["items"]]


def approved(table):
    spell, spell_id = draft(table, table.player)
    table.player.post(f"{spell}/submit")
    table.gm.post(f"/requests/{pending(table)[0]}/approve")
    return spell, spell_id


def test_a_draft_is_private_until_submitted_and_public_once_approved(table):
    spell, _ = draft(table, table.player)
    table.gm.get(spell, 404)
    table.player.post(f"{spell}/submit")
    assert table.gm.get(spell)["status"] == "submitted"
    table.other.get(spell, 404)
    table.gm.post(f"/requests/{pending(table)[0]}/approve")
    assert table.other.get(spell)["status"] == "approved"
    table.other.patch(spell, {"pp": 0}, 403)


def test_an_edit_after_submitting_replaces_the_request(table):
    spell, _ = draft(table, table.player)
    table.player.post(f"{spell}/submit")
    [seen] = pending(table)
    table.player.patch(spell, {"pp": 0})
    table.gm.post(f"/requests/{seen}/approve", status=409)
    assert len(pending(table)) == 1


def test_learning_a_draft_approves_only_the_text_that_was_asked_for(table):
    mika = hero(table, table.player)
    spell, spell_id = draft(table, table.player)
    asked = table.player.post(f"{mika}/sorcery/learn", {"spell": spell_id, "pay": "gp"})["event"]["result"][
        "request"
    ]
    table.player.patch(spell, {"pp": 0})
    table.gm.post(f"/requests/{asked}/approve")
    assert table.player.post(f"{mika}/sorcery/cast", {"spell": spell_id})["event"]["result"]["pp_spent"] == 1
    assert len(pending(table)) == 1


def test_the_approved_version_stays_in_play_until_its_edit_is_approved(table):
    spell, _ = approved(table)
    edited = table.player.patch(spell, {"pp": 7})
    assert (edited["pp"], edited["unapproved"]["pp"], table.other.get(spell)["unapproved"]) == (1, 7, None)
    review = table.gm.page(f"/requests/{pending(table)[0]}")
    assert "What changed" in review
    table.gm.post(f"/requests/{pending(table)[0]}/approve")
    assert table.other.get(spell)["pp"] == 7


def test_a_gms_edit_takes_in_nothing_unapproved(table):
    spell, _ = approved(table)
    table.player.patch(spell, {"pp": 0})
    assert table.gm.patch(spell, {"description": "Brr."})["pp"] == 1


def test_the_gm_can_approve_at_another_level_or_return_it_with_a_note(table):
    spell, _ = draft(table, table.player)
    table.player.post(f"{spell}/submit")
    table.gm.post(f"/requests/{pending(table)[0]}/reject", {"note": "Too cold"})
    assert "Too cold" in table.player.page(spell)
    table.player.post(f"{spell}/submit")
    table.gm.post(f"/requests/{pending(table)[0]}/approve", {"level": 4})
    assert table.other.get(spell)["gp"] == 4


def test_several_requests_are_decided_together_or_not_at_all(table):
    mika = hero(table, table.player)
    ids = [table.player.post(f"{mika}/requests", {"kind": "gp", "amount": n})["id"] for n in (1, 2, 4)]
    table.other.post(f"/requests/{ids[2]}/withdraw", status=403)
    table.player.post(f"/requests/{ids[2]}/withdraw")
    table.gm.post(f"{table.url}/requests/decide", {"requests": ids, "verdict": "approve"}, 409)
    assert table.gm.get(mika)["sorcery"]["gp_total"] == 30
    table.gm.submit(f"{table.url}/queue", {"requests": ids[:2], "verdict": "approve"})
    assert table.gm.get(mika)["sorcery"]["gp_total"] == 33


@pytest.mark.parametrize("name", ["minor blast ", "MINOR  BLAST", "Ｍinor Blast"])
def test_a_duplicate_name_gets_a_message(table, name):
    assert (
        table.gm.post(f"{table.url}/spells", {"system": "sorcery", "name": name}, 422)["code"]
        == "duplicate-name"
    )
    assert table.gm.patch(f"/spells/{table.spell('Lure')}", {"name": name}, 422)["code"] == "duplicate-name"


def test_a_name_taken_while_a_proposal_waits_is_refused_at_approval(table):
    spell, _ = draft(table, table.player)
    table.player.post(f"{spell}/submit")
    draft(table, table.gm)
    assert table.gm.post(f"/requests/{pending(table)[0]}/approve", status=422)["code"] == "duplicate-name"


def test_a_known_spell_is_archived_and_an_unused_one_deleted(table):
    mika, known, unused = hero(table, table.player), table.spell("Minor Blast"), table.spell("Lure")
    table.player.delete(f"/spells/{known}", 403)
    for spell in (known, unused):
        table.gm.delete(f"/spells/{spell}", 204)
    table.gm.get(f"/spells/{unused}", 404)
    assert table.player.get(f"/spells/{known}")["archived"]
    table.player.post(f"{mika}/sorcery/cast", {"spell": known, "targets": [{"name": "Crate"}]})
    table.gm.patch(f"/spells/{known}", {"archived": False})
    blast(table, table.player, mika)


def test_house_spells_can_be_left_out_or_removed_together(table):
    bare = table.gm.post("/campaigns", {"name": "Bare", "house_spells": False})["id"]
    table.gm.post(f"{table.url}/spells/remove-house", {"system": "sorcery"})
    for campaign in (bare, table.id):
        assert table.gm.get(f"/campaigns/{campaign}/spells?system=sorcery")["count"] == 7


def test_the_later_of_two_editors_is_told(table):
    spell = f"/spells/{table.spell('Lure')}"
    table.gm.patch(spell, {"pp": 3, "revision": 1})
    table.gm.patch(spell, {"pp": 4, "revision": 1}, 409)


@pytest.mark.parametrize("system", ["sorcery", "cosmos"])
def test_a_drafts_page_offers_to_learn_it(table, system):
    mika = table.character(table.player, **{system: {}})
    table.character(table.other, "Rin", **{system: {}})
    draft = table.player.post(f"{table.url}/spells", {"system": system, "name": "Star Kick"})["id"]
    links = re.findall(r'href="([^"]+)"[^>]*>\s*Ask to learn it', table.player.page(f"/spells/{draft}"))
    assert links == [f"{mika}/do/{system}/learn?spell={draft}"]
    assert re.search(rf'value="{draft}"( selected| id="id_spell")', table.player.page(links[0]))
