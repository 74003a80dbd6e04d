"""A player plans on a phone, and the GM strikes a step out."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import panel, press, tap

pytestmark = pytest.mark.slow


def test_a_plan_goes_from_ticked_spells_to_the_sheet(group, visit, look):
    mika = group.character(group.player, sorcery={"gp_total": 15}, cosmos={})
    page = visit(group.player, mika)
    press(page, "Plan ahead")
    look(page, "plan-empty")
    press(page, "Add Sorcery spells")
    for spell in ("Minor Blast", "Lure"):
        page.get_by_role("checkbox", name=spell).check()
    expect(page.locator("#plan-total")).to_contain_text("14 GP and 2 free picks")
    look(page, "plan-spells")
    press(page, "Add to the plan")

    press(page, "Add metamagic")
    page.get_by_label("What fits your spells").select_option(label="Area Boost 2 for Lure · 2 GP")
    look(page, "plan-metamagic")
    press(panel(page), "Add to the plan")
    expect(page.locator("#plan-send")).to_contain_text("The plan is 1 GP away.")
    press(page, "Add Cosmos spells")
    page.get_by_role("checkbox", name="Damage 1").check()
    expect(page.locator("#plan-total")).to_contain_text("days")
    look(page, "plan-cosmos-spells")
    press(page, "Add to the plan")
    expect(page.locator("#plan-cosmos")).to_contain_text("It needs MAGIC-1")
    look(page, "plan-short")

    tap(page, "‹ Mika")
    expect(page.locator("#plan-line")).to_contain_text("1 GP away")
    group.gm.post(f"{group.url}/award-gp", {"amount": 1})
    expect(page.locator("#plan-line")).to_contain_text("within reach")
    look(page, "plan-line")
    page.locator("#plan-line").click()
    press(page, "Send to the GM")
    expect(page.locator("#requests")).to_contain_text("A plan of 5 steps")

    gm = visit(group.gm, f"{group.url}/queue", phone=False)
    press(gm, "Review")
    gm.get_by_label("2. Lure").check()
    press(panel(gm), "Approve")
    expect(panel(gm).get_by_role("alert")).to_contain_text("Step 4, Area Boost 2 for Lure")
    gm.get_by_label("4. Area Boost").check()
    look(gm, "plan-review")
    press(panel(gm), "Approve")
    expect(page.locator("#gp-free")).to_contain_text("2 of 16")
    press(page, "Plan ahead")
    expect(page.locator("del")).to_have_count(2)
    look(page, "plan-struck")
