"""Writing parts in the editor, as a browser without scripts does."""

import re

import pytest
from django.urls import reverse

from spells.models import Revision
from tests.html_parsing import filled_in, words_of
from tests.spells.parts.examples import BURN, CURE, EACH_KIND, LASTING, LIFT, MEND, SKILLED, SLOW, write

GAMES = pytest.mark.parametrize("system", LASTING)


class Editing:
    """An open editor. `html` is its form as it was last drawn."""

    def __init__(self, person, address):
        self.person, self.address = person, address
        self.html = person.page(address).split('id="editor"')[1]

    @property
    def fields(self):
        return filled_in(self.html)

    def send(self, typed=None, status=200, **more):
        answer = self.person.browser.post(self.address, {**self.fields, **(typed or {}), **more})
        assert answer.status_code == status, words_of(answer.content.decode())
        self.html = answer.content.decode().partition('id="editor"')[2]
        return answer

    def save(self, typed=None, **more):
        return self.person.get(self.send(typed, 302, **more)["Location"])


def new(group, system, person=None):
    return Editing(person or group.gm, f"{group.url}/spells/{system}/new")


def opened(group, spell):
    return Editing(group.gm, f"/spells/{spell['id']}/edit")


@pytest.mark.slow
@GAMES
def test_a_spell_is_written_one_part_at_a_time(group, system):
    editor = new(group, system)
    editor.send(add_part="damage", name="Ember", **LASTING[system])
    editor.send({"damage-1-dice": "2D", "damage-1-repeats": "on"}, add_part="cure")
    editor.send(add_part="modify")
    editor.send({"modify-1-direction": "lowers", "modify-1-stat": "dex"}, remove_part="cure-1")
    assert "invalid" not in editor.html
    assert not Revision.objects.filter(name="Ember").exists()
    spell = editor.save({"modify-1-by": "3"})
    assert spell["parts"] == [{**BURN, "dice": "2d6", "scales": False}, SLOW]


@GAMES
@pytest.mark.parametrize("parts", [EACH_KIND[:8], [*EACH_KIND[8:], SKILLED, SKILLED], []])
def test_opening_and_saving_changes_nothing_and_a_copy_has_the_same_parts(group, system, parts):
    spell = write(group, system, parts)
    assert opened(group, spell).save() == spell
    copy = Editing(group.gm, f"{group.url}/spells/{system}/new?copy={spell['id']}").save()
    assert (copy["parts"], copy.get("turns")) == (parts, spell.get("turns"))


@pytest.mark.parametrize(
    ("kind", "typed", "fields"),
    [
        ("heal", {"dice": " 4 ", "on_caster": "on"}, {"dice": 4, "on": "caster"}),
        ("modify", {"stat": "skill:", "skill": "Vacc Suit", "by": "2"}, {"stat": "skill:Vacc Suit", "by": 2}),
        ("modify", {"stat": "for", "skill": "Left over", "by": "-2"}, {"stat": "for", "by": -2}),
        ("modify", {"direction": "lowers", "by": "-2", "scales": "on"}, {"by": -2, "scales": True}),
        ("communicate", {"amount": "100000", "unit": "km"}, {"amount": 100_000_000}),
        ("communicate", {"amount": "1500"}, {"amount": 1_500}),
        ("mind", {"amount": "4"}, {"amount": 4}),
    ],
)
def test_the_blanks_make_the_part(group, kind, typed, fields):
    editor = new(group, "cosmos", group.player)
    editor.send(add_part=kind, name="Ember")
    [part] = editor.save({f"{kind}-1-{name}": value for name, value in typed.items()})["parts"]
    assert {name: part[name] for name in fields} == fields


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"damage-1-dice": "lots"}, "“lots” isn’t a roll"),
        ({"damage-1-dice": ""}, "Give dice"),
        ({"modify-2-by": "0"}, "can’t be 0"),
        ({"modify-2-stat": "skill:"}, "Name the skill"),
        ({"cure-3-name": ""}, "Give its name"),
        ({"duration": "instant"}, "“Deals 1d4 damage” lasts as long as the spell, which is instant"),
    ],
)
def test_a_fault_is_shown_in_its_row_and_nothing_typed_is_lost(group, typed, fault):
    editor = opened(group, write(group, "sorcery", [BURN, SLOW, CURE]))
    typed = {"modify-2-on_caster": "on", "description": "Hot.", **typed}
    editor.send(typed, 422)
    [faulty] = [
        row for row in re.findall("<fieldset.*?</fieldset>", editor.html, re.S) if "invalid-feed" in row
    ]
    assert fault in words_of(faulty)
    assert {name: editor.fields[name] for name in typed} == {name: [value] for name, value in typed.items()}


@pytest.mark.parametrize(("system", "first"), [("sorcery", "resolve"), ("cosmos", "str"), ("bridge", "str")])
def test_the_games_own_numbers_are_offered_first_and_the_others_too(group, system, first):
    editor = new(group, system)
    editor.send(add_part="modify")
    own, *_ = groups = re.findall("<optgroup.*?</optgroup>", editor.html, re.S)
    assert editor.fields["modify-1-stat"] == [first]
    assert ('"wis"' in own, '"edu"' in own) == (system == "bridge", system == "cosmos")
    assert len(set(re.findall('value="(.*?)"', "".join(groups)))) == 17


def test_no_ninth_part_is_offered_or_added(group):
    editor = opened(group, write(group, "cosmos", [LIFT] * 8))
    assert "Add something that it does" not in editor.html
    editor.send(add_part="heal")
    assert editor.save()["parts"] == [LIFT] * 8


def test_the_last_part_can_be_removed_but_a_form_without_rows_removes_none(group):
    spell = write(group, "sorcery", [LIFT])
    editor = opened(group, spell)
    without_rows = {name: value for name, value in editor.fields.items() if name != "parts"}
    group.gm.submit(editor.address, {**without_rows, "pp": 4})
    assert group.gm.get(f"/spells/{spell['id']}")["parts"] == [LIFT]
    editor.send(remove_part="telekinesis-1")
    assert editor.save()["parts"] == []


def test_rows_that_the_editor_never_draws_are_passed_over(group):
    editor = new(group, "cosmos")
    editor.send(name="Ember", parts='explode-1 heal heal-x "><b>-1', add_part="nothing")
    assert editor.save()["parts"] == []


def test_only_someone_who_may_edit_the_spell_gets_its_rows(group):
    spell = write(group, "sorcery", [LIFT])
    group.player.submit(f"/spells/{spell['id']}/edit", {"add_part": "heal"}, 403)


def test_a_save_keeps_what_someone_else_did_to_other_parts(group):
    spell = write(group, "sorcery", [BURN, SLOW, LIFT])
    editor = opened(group, spell)
    editor.send(remove_part="telekinesis-3")
    group.gm.patch(f"/spells/{spell['id']}", {"parts": [{**BURN, "dice": 5}, SLOW, LIFT, MEND]})
    assert editor.save({"modify-2-by": "1"})["parts"] == [{**BURN, "dice": 5}, {**SLOW, "by": -1}, MEND]


def test_a_part_that_both_changed_is_shown_before_it_is_saved(group):
    spell = write(group, "sorcery", [SLOW])
    editor = opened(group, spell)
    group.gm.patch(f"/spells/{spell['id']}", {"parts": [{**SLOW, "by": 2}, MEND]})
    editor.send({"modify-1-by": "1"}, 409)
    assert "What else it does: they changed it to “Raises DEX by 2”" in words_of(editor.html)
    assert editor.save()["parts"] == [{**SLOW, "by": -1}, MEND]


@pytest.mark.slow
def test_two_peoples_parts_that_are_too_many_together_are_all_shown(group):
    spell = write(group, "sorcery", [LIFT] * 7)
    editor = opened(group, spell)
    editor.send(add_part="heal")
    group.gm.patch(f"/spells/{spell['id']}", {"parts": [*[LIFT] * 7, CURE]})
    editor.send(status=409)
    assert "at most 8" in words_of(editor.html)
    editor.send(remove_part="telekinesis-1")
    assert [part["kind"] for part in editor.save()["parts"][-2:]] == ["heal", "cure"]


def test_the_appraisal_of_what_is_typed_names_a_parts_fault(group):
    editor = new(group, "cosmos")
    editor.send(add_part="condition")
    answer = group.gm.submit(reverse("appraise-typed", args=[group.id, "cosmos"]), editor.fields)
    assert "Gives a condition: Give its name" in words_of(answer)
