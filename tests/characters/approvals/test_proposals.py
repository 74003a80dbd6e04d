"""A spell's one open proposal, while its author and the GM both go on editing."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Request
from tests.characters.approvals.factories import approved, draft, pending
from tests.characters.factories import hero
from tests.html_parsing import filled_in, words_of


def review(group, status=200, **changed):
    """Approves the one waiting request from its page."""
    [asked] = pending(group)
    form = filled_in(group.gm.page(f"/requests/{asked}"))
    return group.gm.submit(f"/requests/{asked}", {**form, "verdict": "approve", **changed}, status)


@pytest.mark.slow
def test_the_gms_edit_of_a_proposal_publishes_nothing_and_is_what_gets_approved(group):
    spell, _ = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    group.gm.patch(spell, {"pp": 6})
    group.other.get(spell, 404)
    group.gm.post(f"/requests/{pending(group)[0]}/reject")
    group.other.get(spell, 404)
    assert group.player.get(spell)["status"] == "draft"
    group.player.post(f"{spell}/submit")
    review(group)
    assert group.other.get(spell)["pp"] == 6


def test_an_edit_behind_an_open_review_must_be_read_before_it_is_approved(group):
    spell, _ = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    [asked] = pending(group)
    read = filled_in(group.gm.page(f"/requests/{asked}"))
    group.player.patch(spell, {"description": "Slays all."})
    assert pending(group) == [asked]
    again = group.gm.submit(f"/requests/{asked}", {**read, "note": "Fine"}, 409)
    assert "Slays all." in again
    group.other.get(spell, 404)
    group.gm.submit(f"/requests/{asked}", filled_in(again))
    assert group.other.get(spell)["description"] == "Slays all."
    assert group.player.get(f"/requests/{asked}")["note"] == "Fine"


@pytest.mark.slow
def test_asking_to_learn_a_draft_and_editing_it_is_one_request(group):
    mika = hero(group, group.player)
    spell, spell_id = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    group.player.post(f"{mika}/sorcery/learn", {"spell": spell_id, "pay": "gp"})
    group.player.patch(spell, {"pp": 4})
    review(group, level=3)
    shown = group.other.get(spell)
    assert (shown["gp"], shown["pp"], pending(group)) == (3, 4, [])


@pytest.mark.slow
@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize(("pick", "pp"), [({}, 9), ({"pick_pp": "proposal"}, 7)])
def test_approval_merges_field_by_field(group, pick, pp, released):
    spell, _ = approved(group)
    group.player.patch(spell, {"pp": 7, "description": "Brr."})
    if released:  # Format 1 didn't keep the values that a change replaces.
        Request.objects.update(terms={})
    group.gm.patch(spell, {"pp": 9, "damage": "1d6"})
    page = words_of(group.gm.page(f"/requests/{pending(group)[0]}"))
    assert "Keep yours: 9" in page
    assert "Take player’s: 7" in page
    review(group, **pick)
    shown = group.other.get(spell)
    assert (shown["pp"], shown["damage"], shown["description"]) == (pp, "1d6", "Brr.")


@pytest.mark.slow
def test_a_list_imported_over_a_waiting_edit_stays(group):
    spell, _ = approved(group)
    group.player.patch(spell, {"description": "Brr."})
    upload = SimpleUploadedFile("list.csv", b"Name,GP,PP\nFrost Kiss,2,5\n")
    answer = group.gm.api.post(f"/api/v1{group.url}/spells/import?system=sorcery", {"file": upload})
    assert answer.json()["updated"] == 1
    group.player.patch(spell, {"damage": "1d4"})
    [asked] = pending(group)
    changes = group.gm.get(f"/requests/{asked}")["changes"]
    assert {each["field"]: each["conflict"] for each in changes} == {"description": False, "damage": False}
    group.gm.post(f"/requests/{asked}/approve")
    shown = group.other.get(spell)
    assert (shown["pp"], shown["damage"], shown["description"]) == (5, "1d4", "Brr.")


def test_ticking_several_approves_no_spell_unread(group):
    mika = hero(group, group.player)
    spell, _ = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 2})
    proposal, _ = ticked = sorted(pending(group))
    group.gm.submit(f"{group.url}/queue", {"requests": ticked, "verdict": "approve"})
    assert (pending(group), group.gm.get(mika)["sorcery"]["gp_total"]) == ([proposal], 32)


def test_a_scaling_spell_is_approved_at_the_level_given(group):
    spell, _ = draft(group, group.player, gp=1, gp_per_step=1, step_effect="Armor Grade")
    group.player.post(f"{spell}/submit")
    review(group, level=3)
    shown = group.other.get(spell)
    assert (shown["gp_per_step"], shown["gp"]) == (3, 3)


@pytest.mark.slow
def test_a_rejection_stays_on_the_sheet_until_it_is_put_away(group):
    mika = hero(group, group.player)
    first, *later = (group.player.post(f"{mika}/requests", {"kind": "gp", "amount": n}) for n in range(1, 6))
    group.gm.post(f"/requests/{first['id']}/reject", {"note": "Earn it first"})
    for asked in later:
        group.gm.post(f"/requests/{asked['id']}/approve")
    assert "Earn it first" in group.player.page(mika)
    group.player.submit(f"/requests/{first['id']}/read")
    assert "Earn it first" not in group.player.page(mika)
    assert "Earn it first" in group.player.page(f"{group.url}/queue")


def test_an_approved_spells_page_offers_it_to_those_who_lack_it(group):
    mika, lure = hero(group, group.player), group.spell("Lure")
    assert f"{mika}/do/sorcery/learn?spell={lure}" in group.player.page(f"/spells/{lure}")
    group.player.post(f"{mika}/sorcery/learn", {"spell": lure, "pay": "gp"})
    for had in (lure, group.spell("Minor Blast"), group.spell("Damage 1")):
        assert "Ask to learn it" not in group.player.page(f"/spells/{had}")
