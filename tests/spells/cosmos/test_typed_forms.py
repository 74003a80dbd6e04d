"""A pasted form casts as its words say, or the editor asks."""

import re
from html import unescape

import pytest

from spells.cosmos.plain import spell
from tests.characters.cosmos.factories import Medium
from tests.html_parsing import filled_in, words_of
from tests.rolls import CLEAN, CRITICAL, FORM_FUMBLE, HIT
from tests.spells.cosmos import typed_forms as forms

DOOR = {"name": "Door", "force": None}
DAY = 20 * 600


class Editor:
    """The Cosmos editor, with a form pasted into it."""

    def __init__(self, group, text):
        self.group, self.url = group, f"{group.url}/spells/cosmos/new"
        self.html = group.gm.submit(self.url, {"pasted": text})

    @property
    def asked(self):
        return re.findall(r'id="ask-([\w-]+)"', self.html)

    def send(self, **typed):
        fields = filled_in(self.html.partition('id="editor"')[2].partition("</form>")[0])
        response = self.group.gm.browser.post(self.url, fields | typed)
        self.html = response.content.decode()
        return response

    def tap(self, label, **typed):
        buttons = re.findall(r'name="answer"\s+value="([^"]+)"\s*>\s*(.*?)\s*</button>', self.html, re.DOTALL)
        answer = next(value for value, words in buttons if unescape(words) == label)
        assert self.send(answer=answer, **typed).status_code == 200

    def saved(self):
        response = self.send()
        assert response.status_code == 302, (self.asked, words_of(self.html)[:1500])
        self.spell = self.group.gm.get(response.url)
        self.medium = Medium(self.group, self.spell["name"], magic=5, for_max=12, skills={"Medical": 1})
        return self.spell

    def cast(self, rolls, **order):
        event = self.medium.cast(self.spell["name"], rolls, **order)
        assert event["status"] == "done", event
        self.group.gm.post(f"/events/{event['id']}/undo")
        return event["result"]

    def fumble(self, face, **rolls):
        aim = {"target": DOOR} if self.spell["effect"] == "damage" else {}
        return self.cast(FORM_FUMBLE | {"form": [face]} | rolls, **aim)


@pytest.mark.slow
def test_dice_in_passing_a_downward_table_and_a_doubling(group):
    editor = Editor(group, forms.SPARK)
    saved = editor.saved()
    assert (saved["dice"], saved["range_base"], saved["range_step"]) == (1, 2, 2)
    throws = (HIT, CLEAN, CRITICAL)
    assert [editor.cast(each | {"damage": [4]}, target=DOOR)["damage"] for each in throws] == [4, 6, 8]
    assert editor.fumble(6)["form_words"] == "It fizzles"
    assert [editor.fumble(face, lockout=[3])["locked"] for face in (5, 2)] == [3, 3]
    assert editor.fumble(1, damage=[5])["backfire"] == 5


@pytest.mark.slow
def test_a_wall_is_a_shield_and_its_bare_label_is_found(group):
    editor = Editor(group, forms.WALL)
    saved = editor.saved()
    assert (
        " ".join(saved["timing"].split()) == "It rises as the round begins, and stands until its time is up."
    )
    assert editor.cast(HIT | {"strength": [1, 2]})["strength"] == 3
    assert editor.cast(CLEAN)["strength"] == 12
    critical = editor.cast(CRITICAL)
    assert (critical["strength"], critical["range_m"], critical["rounds"]) == (12, 2, 2)
    assert editor.cast(FORM_FUMBLE | {"lockout": [2]})["locked"] == 2 * DAY


@pytest.mark.slow
def test_a_shield_without_dice_asks_for_them(group):
    editor = Editor(group, forms.BARE_WALL)
    assert editor.asked == ["dice"]
    editor.tap("1D")
    editor.saved()
    assert editor.cast(HIT | {"strength": [5]})["strength"] == 5


@pytest.mark.slow
def test_jumbled_columns_are_parted_by_a_tap_and_then_read(group):
    editor = Editor(group, forms.JUMBLED)
    assert editor.asked == ["clean-critical", "fumble-critical"]
    editor.tap("Part the lines", name="Hailstorm", **{"clean-critical-0": "6"})
    editor.tap("Part the lines")
    assert editor.asked == ["clean"]
    editor.tap("No number: the GM tells it")
    saved = editor.saved()
    assert (saved["name"], " ".join(saved["critical"].split())) == (
        "Hailstorm",
        "The damage rolled is tripled.",
    )
    assert editor.cast(CRITICAL | {"damage": [1, 2]}, target=DOOR)["damage"] == 9
    assert editor.fumble(3, lockout=[1])["locked"] == DAY


@pytest.mark.slow
def test_labels_that_wrap_are_found(group):
    editor = Editor(group, forms.WRAPPED)
    saved = editor.saved()
    assert (saved["skills"], saved["timing"], saved["clean"]) == ({"Medical": 1}, "One round", "+3 healing.")
    assert saved["description"].startswith("After 1D minutes")
    assert [editor.cast(each | {"healing": [2, 3]})["healing"] for each in (HIT, CLEAN)] == [6, 9]
    assert editor.cast(CRITICAL)["healing"] == 13
    assert editor.fumble(2, damage=[4])["backfire"] == 4


@pytest.mark.slow
def test_dice_in_words_and_faces_in_a_list(group):
    editor = Editor(group, forms.LANCE)
    editor.saved()
    assert editor.cast(CRITICAL | {"damage": [1, 2, 3]}, target=DOOR)["damage"] == 18
    assert [editor.fumble(face, lockout=[1])["locked"] for face in (5, 3, 1)] == [1, 1, DAY]
    assert editor.fumble(4, damage=[1, 2])["backfire"] == 3


@pytest.mark.slow
def test_the_casters_own_price_is_not_the_spells_damage(group):
    editor = Editor(group, forms.LEECH)
    editor.saved()
    assert editor.cast(HIT | {"damage": [3, 4]}, target=DOOR)["damage"] == 7


@pytest.mark.slow
def test_a_counter_with_a_table_on_one_line(group):
    editor = Editor(group, forms.SNUFF)
    rows = editor.saved()["fumble_table"]
    assert [(row["low"], row["kind"], row["amount"]) for row in rows] == [
        (6, "feed", 2),
        (1, "lock-rounds", 0),
    ]
    assert editor.cast(CRITICAL)["power"] == 3


@pytest.mark.slow
def test_two_effects_are_asked_about(group):
    editor = Editor(group, forms.THORNS)
    assert (editor.asked, spell.read(forms.THORNS).fields["effect"]) == (["effect"], "narrative")
    editor.tap("Shield, 1D")
    editor.saved()
    assert editor.cast(HIT | {"strength": [2]})["strength"] == 2


@pytest.mark.slow
def test_a_story_stays_a_story(group):
    editor = Editor(group, forms.GLOW)
    assert editor.asked == ["effect"]
    editor.tap("Narrative")
    saved = editor.saved()
    assert (saved["effect"], saved["dice"], saved["critical"]) == ("narrative", 0, "It is lovely.")


def test_dice_that_grow_are_asked_about_and_typing_answers(group):
    editor = Editor(group, forms.SURGE)
    assert editor.asked == ["dice"]
    assert group.gm.get(editor.send(dice="4").url)["dice"] == 4


@pytest.mark.slow
def test_results_with_a_condition_change_nothing_until_they_are_answered(group):
    editor = Editor(group, forms.BANE)
    assert editor.asked == ["critical", "row0"]
    editor.tap("Damage × 2")
    editor.tap("Something for the GM to tell")
    editor.saved()
    assert editor.cast(CRITICAL | {"damage": [3]}, target=DOOR)["damage"] == 6
    assert editor.fumble(5)["form_words"] == "The caster takes half the damage"


def test_a_table_with_a_gap_is_asked_about():
    pasted = spell.read(forms.GAPPED)
    assert (pasted.fields["fumble_table"], [each.key for each in pasted.questions]) == ([], ["fumble"])


@pytest.mark.slow
def test_what_is_to_check_outlasts_a_refused_save(group):
    editor = Editor(group, forms.BANE)
    assert editor.send(name="Damage 1").status_code == 422
    assert (editor.asked, "Nothing is saved yet" in editor.html) == (["critical", "row0"], True)
    editor.tap("Leave them all as they are")
    assert editor.send().status_code in (409, 422)
    assert (editor.asked, "Not in the text: Spell Level" in editor.html) == ([], True)


@pytest.mark.slow
def test_an_unclear_scale_offers_its_numbers(group):
    editor = Editor(group, "Name: Far\nRange: 5 paces, then 2 paces a point\nDescription: It does 1D damage.")
    editor.tap("5 m + 2 m per FOR")
    saved = editor.saved()
    assert (saved["range_base"], saved["range_step"]) == (5, 2)


def test_a_skill_that_may_have_wrapped_is_asked_about(group):
    editor = Editor(group, "Name: Lift\nSkills: Grav\nVehicle-1\nDescription: It does 1D damage.")
    editor.tap("One skill")
    assert group.gm.get(editor.send().url)["skills"] == {"Grav Vehicle": 1}


@pytest.mark.parametrize("checklist", ["{", '{"text": "no form"}', '{"text": 5}'])
def test_a_checklist_that_cannot_be_read_is_dropped(group, checklist):
    assert Editor(group, forms.GLOW).send(checklist=checklist).status_code == 302


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("1 more damage for each added point of power.", {"bonus_per_power": 1}),
        ("It lasts twice as long, and reaches three times as far.", {"duration_times": 2, "range_times": 3}),
        ("Range, power and duration are doubled.", {"range_times": 2, "power_times": 2, "duration_times": 2}),
        ("Double damage, and no matrix roll.", {"dice_times": 2, "unresisted": True}),
        ("The target is also dazzled.", {}),
        ("Does not double the damage.", None),
        ("Either the range or the damage is doubled.", None),
        ("+1D damage.", None),
        ("The cost is halved.", None),
        ("Doubles the damage to the caster.", None),
    ],
)
def test_a_result_is_read_whole_or_asked_about(words, changes):
    pasted = spell.read(f"Name: X\nDescription: It does 1D damage.\nCritical: {words}")
    plain = spell.DEFAULTS["critical_changes"]
    assert pasted.fields["critical_changes"] == plain | (changes or {})
    assert [each.key for each in pasted.questions] == (["critical"] if changes is None else [])


@pytest.mark.slow
def test_rows_that_start_with_their_faces_are_not_offered_for_parting(group):
    editor = Editor(group, forms.SNOW)
    assert editor.asked == ["clean-critical", "row1"]
    assert "Check that none holds the end of Results of Critical Usage" in editor.html
    editor.tap("Leave them all as they are")
    assert editor.asked == ["clean"]
    editor.tap("Leave it")
    rows = editor.saved()["fumble_table"]
    assert [(row["low"], row["kind"]) for row in rows] == [(6, "story"), (3, "story"), (1, "backfire")]


@pytest.mark.slow
def test_lines_that_are_left_are_read_where_they_stand(group):
    editor = Editor(group, forms.JUMBLED)
    editor.tap("Leave them all as they are")
    assert editor.asked == ["clean", "critical"]
    editor.tap("Leave them all as they are")
    assert [row["kind"] for row in editor.saved()["fumble_table"]] == ["story", "lock-days"]


def test_lines_too_long_to_show_are_read_once_they_are_left(group):
    editor = Editor(group, forms.SNOW.replace("chills the air", "chills " * 400))
    editor.tap("Leave it")
    assert editor.asked == ["clean", "row1"]


@pytest.mark.parametrize(
    ("description", "row", "kind", "asked"),
    [
        ("It does 1D damage.", "The spell hits the medium instead", "backfire", []),
        ("It does 1D damage.", "It turns on the caster", "story", ["row1"]),
        ("Heals 1D damage.", "The spell hits the medium instead", "story", ["row1"]),
    ],
)
def test_a_spell_that_hits_its_caster_backfires_or_is_asked_about(description, row, kind, asked):
    pasted = spell.read(f"Name: X\nDescription: {description}\nFumble:\n6-4- Sparks\n3-1- {row}")
    assert (pasted.fields["fumble_table"][1]["kind"], [each.key for each in pasted.questions]) == (
        kind,
        asked,
    )
