"""The panels that edit a sheet."""

from tests.characters.heroes import SORCERY
from tests.reading import filled_in


def test_a_stale_tab_is_told_keeps_its_edit_and_undoes_nothing(table):
    mika = table.character(table.player, sorcery=SORCERY)
    form = filled_in(table.player.page(f"{mika}/edit/sorcery"))
    table.gm.patch(mika, {"sorcery": {"hp": 5, "gp_total": 35}})
    again = table.player.submit(f"{mika}/edit/sorcery", {**form, "resolve": 8}, 409)
    assert "changed while you had it open" in again
    assert table.gm.get(mika)["sorcery"]["resolve"] == 3
    table.player.submit(f"{mika}/edit/sorcery", filled_in(again))
    sheet = table.gm.get(mika)["sorcery"]
    assert (sheet["resolve"], sheet["hp"], sheet["gp_total"]) == (8, 5, 35)


def test_a_players_save_leaves_the_gms_notes(table):
    mika = table.character(table.player, sorcery=SORCERY)
    table.gm.patch(mika, {"gm_notes": "The heir"})
    form = filled_in(table.player.page(f"{mika}/edit"))
    table.player.submit(f"{mika}/edit", {**form, "notes": "Mine", "gear": "Rope", "gm_notes": "Gone"})
    saved = table.gm.get(mika)
    assert (saved["notes"], saved["gear"], saved["gm_notes"]) == ("Mine", "Rope", "The heir")


def test_numbers_are_added_changed_and_removed(table):
    mika = table.character(table.player, numbers={"Gold": 12, "Arrows": 20})
    form = filled_in(table.player.page(f"{mika}/numbers"))
    table.player.submit(
        f"{mika}/numbers", {**form, "value0": 3, "name1": "", "name2": "Favours", "value2": 1}
    )
    assert table.gm.get(mika)["numbers"] == {"Gold": 3, "Favours": 1}


def test_a_refused_form_keeps_what_was_typed(table):
    mika = table.character(table.player)
    form = filled_in(table.player.page(f"{mika}/edit"))
    assert "Half a saga" in table.player.submit(
        f"{mika}/edit", {**form, "name": "x" * 121, "notes": "Half a saga"}, 422
    )
