"""Every page and panel passes axe-core in light and dark, and fits 360 px with the longest name there can be."""

import pytest

from campaign.models import Campaign
from tests.routes.discovery import page_routes
from tests.routes.factories import address_of, furnish

pytestmark = pytest.mark.slow

LONGEST = "W" * 120
PARTS = 3


def addresses(group, blanks):
    for route in page_routes():
        if route.method == "GET":
            several = {"system", "tab"} & set(route.blanks)
            for system in ("sorcery", "cosmos", "bridge") if several else ("cosmos",):
                yield address_of(group, route, blanks | {"system": system, "tab": system})
    mika = f"/characters/{blanks['character_id']}"
    yield from (f"{mika}/tab/notes", f"/events/{blanks['waiting_id']}", "/nowhere")
    yield from (
        f"{group.url}/{page}?system={system}"
        for page in ("rules", "spells")
        for system in ("sorcery", "bridge")
    )


@pytest.mark.parametrize("part", range(PARTS))
def test_every_page_is_accessible_and_fits_a_phone(group, visit, look, part):
    blanks, _ = furnish(group, LONGEST)
    Campaign.objects.update(name=LONGEST)
    group.player.user.name = LONGEST
    group.player.user.save()
    found = list(addresses(group, blanks))
    group.gm.made_host()
    page, faults, seen = visit(group.gm), [], 0
    for place, address in list(enumerate(found))[part::PARTS]:
        answer = group.gm.browser.get(address)
        if answer.status_code == 405 or not (
            answer.status_code == 302 or answer.getvalue().startswith(b"<!doctype")
        ):
            continue
        page.goto(address)
        seen += 1
        try:
            look(page, f"page-{place:03}")
        except AssertionError as fault:
            faults.append(f"{address}: {fault}")
    assert not faults, "\n".join(faults)
    assert seen > 30
