"""What the pages that all three games share tell a person."""

import re
from html import unescape

from tests.characters.factories import hero


def test_an_archived_sheet_says_why_it_cannot_act_and_offers_the_way_back(group):
    mika = hero(group, group.player)
    assert "Bring back" not in group.player.page(mika)
    group.player.patch(mika, {"archived": True})
    page = group.player.page(mika)
    assert "Mika is archived" in page
    assert "Bring back" in page
    group.player.submit(f"{mika}/archive", {"restore": "1"})
    assert group.player.get(mika)["archived"] is False


def test_on_the_screen_buttons_that_open_a_panel_look_alike_in_every_game(group):
    hero(group, group.player)
    tiles = group.gm.page(f"{group.url}/screen").split('id="tiles"')[1].split("screen-side")[0]
    assert set(re.findall(r'<a class="(btn [^"]*)"', tiles)) == {"btn btn-sm btn-quiet"}
    assert set(re.findall(r'<button class="(btn [^"]*)"', tiles)) == {"btn btn-sm btn-soft"}


def test_a_rejected_request_for_gp_opens_its_form_again_filled_in(group):
    mika = hero(group, group.player)
    asked = group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 7, "reason": "The troll"})
    group.gm.post(f"/requests/{asked['id']}/reject", {"note": "Too many"})
    address = re.search(rf'href="({mika}/ask\?[^"]*amount[^"]*)"', group.player.page(mika))[1]
    form = group.player.browser.get(unescape(address)).context["form"]
    assert [form[name].value() for name in ("kind", "amount", "reason")] == ["gp", "7", "The troll"]
