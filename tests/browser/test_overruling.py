"""The GM forces a refused cast from its panel, and a player finds it in the log.

This is the one browser test of the quick run.
"""

import re

from playwright.sync_api import expect

from tests.browser.helpers import control, press, tap
from tests.characters.factories import hero


def test_the_gm_overrules_a_cast_and_a_player_filters_the_log_for_it(group, visit, look):
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    group.player.patch(mika, {"sorcery": {"pp": 0}})
    group.other.post(f"{rin}/bridge/cast", {"verb": "sense", "noun": "mind"})
    gm = visit(group.gm, mika)
    panel = gm.locator("#panel")
    tap(gm, "Cast Minor Blast")
    panel.get_by_label("Nobody in particular").check()
    expect(control(panel, "Cast", exact=True)).to_be_disabled()
    panel.get_by_label("Overrule, because").fill("A last spark")
    expect(control(panel, "Cast", exact=True)).to_be_enabled()
    press(panel, "Cast")
    expect(panel).to_contain_text("The GM overruled the rules: A last spark")
    look(gm, "overruled")

    player = visit(group.player, f"{group.url}/log")
    player.get_by_label("Character", exact=True).select_option(label="Mika")
    player.get_by_label("Kind", exact=True).select_option("spells")
    press(player, "Filter")
    expect(player.locator("#log li")).to_have_text([re.compile("Overruled"), re.compile("to ready spells")])
    look(player, "log-filtered")
