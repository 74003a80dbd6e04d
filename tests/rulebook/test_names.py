"""Which names are the same, what a search sees, and the order of a list."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import names


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Dragon's Roar", " dragon’s\u00a0 ROAR"),
        ("Dragon's Roar", "Dragon´s Roar"),
        ("Dragon's Roar", "Dragonʼs Ro\u200bar"),
        ('The "Big" One', "The “Big” One"),
        ("Jack-o-T", "Jack–o — T"),
        ("Éclair", "E\u0301clair"),
    ],
)
def test_case_spacing_quotes_and_dashes_make_no_new_name(one, other):
    assert names.identity(one) == names.identity(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Rose", "Rosé"), ("Æther", "Aether"), ("Well", "We'll"), ("火", "或"), ("🔥", "🚀")]
)
def test_other_letters_do(one, other):
    assert names.identity(one) != names.identity(other)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Winter’s Éclair", "winters eclair"),
        ("Æther–Œil ﬁre", "aether oeil fire"),
        ("Straße Łódź Søren", "strasse lodz soren"),
        ("Ёж Ωμέγα 火 🚀", "еж ωμεγα 火 🚀"),
    ],
)
def test_a_search_sees_plain_letters(text, seen):
    assert names.searchable(text) == seen


def test_names_sort_as_a_person_sorts_them():
    in_order = ["Æther", "Bolt", "bolt 2", "Bolt 10", "Bolter", "Eagle", "Éclair", "“Ember”", "Zephyr"]
    backwards = in_order[::-1]
    assert sorted(backwards, key=names.sort_key) == in_order


@given(st.lists(st.integers(0, 10**30)))
def test_numbers_sort_by_value(numbers):
    assert sorted(numbers, key=lambda number: names.sort_key(f"Bolt {number} b")) == sorted(numbers)


@given(st.text())
def test_a_key_is_one_line_and_ignores_outer_spaces(text):
    assert "\n" not in names.identity(text)
    assert names.identity(f"\t{text} ") == names.identity(text)


def test_the_nearest_name_is_offered_only_if_it_is_close():
    assert names.nearest("anime lep", ["Lure", "Anime Leap"]) == "Anime Leap"
    assert names.nearest("Fireball", ["Lure", "Anime Leap"]) is None
