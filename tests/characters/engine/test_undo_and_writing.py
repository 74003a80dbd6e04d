"""Names, notes, gear and visibility are kept apart from the undoing of play."""

import re

import pytest

from tests.characters.factories import blast, damage, hero
from tests.rolls import HIT

WRITING = {
    "name": "Mika the Red",
    "notes": "The key is under the mat.",
    "gear": "Rope",
    "gm_notes": "Heir to the throne",
    "visibility": "hidden",
}


def edit(group, person, address, **fields):
    person.patch(address, fields)
    return group.events(group.gm)[-1]


def hurt(group, address, amount=5):
    return group.gm.post(f"{address}/bridge/damage", {"amount": amount})["event"]


def previewed(html):
    return {"previewed": re.search(r'name="previewed"\s+value="(\w+)"', html)[1]}


@pytest.mark.parametrize("way", ["undo", "undo-back"])
@pytest.mark.parametrize(("field", "text"), WRITING.items())
def test_writing_neither_blocks_an_undo_nor_falls_to_it(group, field, text, way):
    mika = hero(group, group.player)
    wound = hurt(group, mika)
    written = edit(group, group.gm, mika, **{field: text})
    group.gm.post(f"/events/{wound['id']}/{way}")
    now = group.gm.get(mika)
    assert (now[field], now["bridge"]["draw_count"]) == (text, 52)
    assert group.gm.get(f"/events/{written['id']}")["status"] == "done"


def test_undoing_back_past_an_edit_of_both_takes_only_its_numbers(group):
    mika = hero(group, group.player)
    wound = hurt(group, mika)
    edit(group, group.gm, mika, **WRITING, numbers={"Gold": 3}, sorcery={"hp": 4})
    group.gm.post(f"/events/{wound['id']}/undo", status=409)
    preview = group.gm.get(f"/events/{wound['id']}/undo-back")
    assert sorted(line["text"] for line in preview["changes"]) == [
        "Discards 5 → 0",
        "Draw pile 47 → 52",
        "Gold: 3 → none",
        "HP 4 → 20",
    ]
    group.gm.post(f"/events/{wound['id']}/undo-back")
    now = group.gm.get(mika)
    assert {field: now[field] for field in WRITING} == WRITING
    assert (now["numbers"], now["sorcery"]["hp"], now["bridge"]["draw_count"]) == ({}, 20, 52)


def test_an_edit_of_both_is_undone_except_for_what_was_written_over(group):
    mika = hero(group, group.player)
    both = edit(group, group.player, mika, notes="First", gear="Rope", numbers={"Gold": 3})
    edit(group, group.player, mika, notes="Second")
    now = group.player.post(f"/events/{both['id']}/undo")["character"]
    assert (now["notes"], now["gear"], now["numbers"]) == ("Second", "", {})


def test_writing_is_undone_by_itself_whatever_was_played_since(group):
    mika = hero(group, group.player)
    written = edit(group, group.player, mika, notes="A slip")
    blast(group, group.player, mika)
    now = group.player.post(f"/events/{written['id']}/undo")["character"]
    assert (now["notes"], now["sorcery"]["pp"]) == ("", 9)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["undo", "undo-back"])
def test_writing_that_was_edited_since_stays(group, way):
    mika = hero(group, group.player)
    first = edit(group, group.player, mika, notes="First")
    second = edit(group, group.player, mika, notes="Second")
    assert "edited since" in group.gm.post(f"/events/{first['id']}/{way}", status=409)["message"]
    assert group.gm.get(mika)["notes"] == "Second"
    for each in (second, first):
        group.gm.post(f"/events/{each['id']}/{way}")
    assert group.gm.get(mika)["notes"] == ""


@pytest.mark.parametrize("gm_notes", ["Heir to the throne", ""])
@pytest.mark.parametrize("fields", [{"notes": "A slip"}, {"numbers": {"Gold": 3}}])
def test_the_gms_private_edit_is_not_revealed_by_a_refusal(group, fields, gm_notes):
    mika = hero(group, group.player)
    own = edit(group, group.player, mika, **fields)
    edit(group, group.gm, mika, gm_notes=gm_notes)
    group.player.post(f"/events/{own['id']}/undo")
    assert group.gm.get(mika)["gm_notes"] == gm_notes


def test_the_preview_lists_requests_and_the_clock(group):
    mika = hero(group, group.player)
    wound = hurt(group, mika)
    group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 5})
    group.gm.post(f"{group.url}/advance", {"hours": 8, "rounds": 3, "rest": [group.gm.get(mika)["id"]]})
    html = group.gm.page(f"/events/{wound['id']}/undo-back")
    assert "pending → not asked" in html
    assert "The clock goes back 8 hours 3 rounds" in html


@pytest.mark.slow
def test_a_stale_preview_is_shown_afresh_and_counts_what_it_cancels(group):
    mika = hero(group, group.player)
    back = f"/events/{hurt(group, mika)['id']}/undo-back"
    damage(group, group.gm, mika, rolls=HIT)
    stale = group.gm.page(back)
    assert "Undo all 2" in stale
    damage(group, group.gm, mika, by_hand=True)
    fresh = group.gm.submit(back, previewed(stale), 409)
    assert "Undo all 3" in fresh
    assert group.gm.get(mika)["bridge"]["draw_count"] == 47
    assert "Undid 3 in all" in group.gm.submit(back, previewed(fresh))
    assert group.gm.get(mika)["bridge"]["draw_count"] == 52
