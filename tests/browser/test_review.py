"""The GM settles a proposal that both sides changed."""

import pytest
from playwright.sync_api import expect

from tests.characters.approvals.factories import approved

pytestmark = pytest.mark.slow


def test_the_gm_picks_between_two_edits(group, visit, look):
    spell, _ = approved(group)
    group.player.patch(spell, {"pp": 7, "description": "A kiss that chills to the bone.", "damage": "1d6"})
    group.gm.patch(spell, {"pp": 3, "description": "A chill on the cheek."})
    gm = visit(group.gm, f"{group.url}/queue")
    gm.get_by_role("link", name="Review").click()
    gm.get_by_label("Take player’s: 7").check()
    look(gm, "review-of-two-edits")
    gm.get_by_role("button", name="Approve", exact=True).click()
    expect(gm.get_by_text("No requests wait for you")).to_be_visible()

    author = visit(group.player, f"{spell}/edit")
    expect(author.get_by_label("Description")).to_have_value("A chill on the cheek.")
    expect(author.locator("[name=pp]")).to_have_value("7")
    expect(author.locator("[name=turns]")).to_be_hidden()
    author.locator("[name=duration]").select_option("turns")
    expect(author.locator("[name=turns]")).to_be_visible()
