"""The panels that edit a sheet."""

from tests.characters.factories import SORCERY
from tests.html_parsing import filled_in


def test_a_stale_tab_is_told_keeps_its_edit_and_undoes_nothing(group):
    mika = group.character(group.player, sorcery=SORCERY)
    form = filled_in(group.player.page(f"{mika}/edit/sorcery"))
    group.gm.patch(mika, {"sorcery": {"hp": 5, "gp_total": 35}})
    again = group.player.submit(f"{mika}/edit/sorcery", {**form, "resolve": 8}, 409)
    assert "changed while you had it open" in again
    assert group.gm.get(mika)["sorcery"]["resolve"] == 3
    group.player.submit(f"{mika}/edit/sorcery", filled_in(again))
    sheet = group.gm.get(mika)["sorcery"]
    assert (sheet["resolve"], sheet["hp"], sheet["gp_total"]) == (8, 5, 35)


def test_a_players_save_leaves_the_gms_notes(group):
    mika = group.character(group.player, sorcery=SORCERY)
    group.gm.patch(mika, {"gm_notes": "The heir"})
    form = filled_in(group.player.page(f"{mika}/edit"))
    group.player.submit(f"{mika}/edit", {**form, "notes": "Mine", "gear": "Rope", "gm_notes": "Gone"})
    saved = group.gm.get(mika)
    assert (saved["notes"], saved["gear"], saved["gm_notes"]) == ("Mine", "Rope", "The heir")


def test_numbers_are_added_changed_and_removed(group):
    mika = group.character(group.player, numbers={"Gold": 12, "Arrows": 20})
    form = filled_in(group.player.page(f"{mika}/numbers"))
    group.player.submit(
        f"{mika}/numbers", {**form, "value0": 3, "name1": "", "name2": "Favours", "value2": 1}
    )
    assert group.gm.get(mika)["numbers"] == {"Gold": 3, "Favours": 1}


def test_a_refused_form_keeps_what_was_typed(group):
    mika = group.character(group.player)
    form = filled_in(group.player.page(f"{mika}/edit"))
    assert "Half a saga" in group.player.submit(
        f"{mika}/edit", {**form, "name": "x" * 121, "notes": "Half a saga"}, 422
    )
