"""The editors save what they show."""

import pytest

from tests.html_parsing import filled_in


def edited(group, fields, **changed):
    """Returns a new spell after it has been opened in its editor, changed and saved."""
    spell = f"/spells/{group.gm.post(f'{group.url}/spells', {'name': 'Ember', **fields})['id']}"
    form = filled_in(group.gm.page(f"{spell}/edit").split('id="editor"')[1])
    group.gm.submit(f"{spell}/edit", {**form, **changed})
    return group.gm.get(spell)


def test_an_instant_spell_keeps_no_turns(group):
    assert edited(group, {"system": "sorcery", "turns": 3}, duration="instant")["turns"] is None


def test_a_hidden_field_keeps_no_value_and_raises_no_fault(group):
    fields = {
        "system": "cosmos",
        "effect": "create",
        "dice": 4,
        "period": 3,
        "clean_changes": {"elements": 2},
    }
    spell = edited(group, fields, effect="sense", grams="-5")
    assert (spell["dice"], spell["period"], spell["grams"], spell["clean_changes"]["elements"]) == (
        0,
        1,
        100,
        1,
    )


@pytest.mark.parametrize(("given", "dice"), [({}, 3), ({"dice": 2}, 2)])
def test_dice_by_level_follow_the_level(group, given, dice):
    assert edited(group, {"system": "cosmos", "effect": "damage", **given}, level=3)["dice"] == dice
