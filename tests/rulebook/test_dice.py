"""Reading and rolling dice expressions."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d4, d6

from rulebook.dice import Dice, Expression
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.tape import Waiting

FUDGE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2D6 + 1D4", "2d6+1d4"),
        ("9+2d6", "9+2d6"),
        ("2d6–1", "2d6-1"),
        ("2 d 6 + 0", "2d6"),
        ("3D plus 2", "3d6+2"),
        ("２ｄ６＋１", "2d6+1"),
        ("4d6k3", "4d6kh3"),
        ("4d6 drop lowest", "4d6kh3"),
        ("4d6dh1", "4d6kl3"),
        ("2d20KL", "2d20kl1"),
        ("3d6x10", "3d6×10"),
        ("3Dx10", "3d6×10"),
        ("100 * d%", "1d100×100"),
        ("(2d6 + 1) x 10", "(2d6+1)×10"),
        ("4df+1", "4dF+1"),
        ("3D fire", "3d6 fire"),
        ("2d6+1 Fire damage.", "2d6+1 Fire damage"),
        ("2d6[fire]+d4 (cold)", "2d6 fire + 1d4 cold"),
        ("1d8 kinetic + 2 dark", "1d8 kinetic + 2 dark"),
        ("D66", "d66"),
        ("1d66", "1d66"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, written):
    assert str(Expression.parse(typed)) == written


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("7", "isn’t a roll"),
        ("2d6!", "“!”"),
        ("2d6r1", "“r1”"),
        ("2d6/2", "“/2”"),
        ("2d6 3", "“3”"),
        ("2d6 1d4", "“1d4”"),
        ("2d6+STR", "“STR”"),
        ("2d6×1d4", "“d4”"),
        ("1d6 per level", "“per”"),
        ("d20 with advantage", "“advantage”"),
        ("((d6))", "isn’t a roll"),
        ("4d6kh5", "1 to 4"),
        ("d66kh1", "in order"),
        ("60d6+41d4", "100 dice"),
        ("9" * 100 + "d6", "100 dice"),
        ("d1001", "1,000 sides"),
        ("d6×1001", "multiplier"),
        ("d6" + "+1" * 20, "20 terms"),
        ("d6+" * 100_000, "120 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_its_cause(typed, fault):
    with pytest.raises(Refusal, match=fault):
        Expression.parse(typed)


def test_a_contest_keeps_one_term():
    assert Dice.parse("9+2d6") == Dice(2, 6, 9)
    assert Dice.parse("1d66") == Dice(1, 66)
    for text in ("2d6+1d4", "d66", "4dF", "4d6kh3", "2d6×2", "1-2d6"):
        with pytest.raises(Refusal, match="one kind of dice"):
            Dice.parse(text)


def every_total(expression):
    """The chance of each total, from rolling it once with every set of faces."""
    table = Table(Random(0))
    expression.roll(table, "roll")
    dice = [range(1, roll.sides + 1) for roll in table.tape for _ in roll.values]
    totals = Counter(expression.roll(Table(given={"roll": faces}), "roll").total for faces in product(*dice))
    return {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


@pytest.mark.parametrize(
    ("typed", "times", "die"),
    [
        ("2d6+1d4", 1, 2 @ d6 + d4),
        ("9-2d6", 1, 9 - 2 @ d6),
        ("4d6kh3", 1, d6.highest(4, 3)),
        ("3d4kl2-d4", 1, d4.lowest(3, 2) - d4),
        ("3d4dh1", 1, d4.lowest(3, 2)),
        ("2d6×10+1", 1, (2 @ d6) * 10 + 1),
        ("20-3×(d4-d6+1)", 1, 20 - (d4 - d6 + 1) * 3),
        ("4dF+1", 1, 4 @ FUDGE + 1),
        ("d66", 1, d6 * 10 + d6),
        ("1d66", 1, icepool.d(66)),
        ("2d4kh1+1", 2, 2 @ (d4.highest(2, 1) + 1)),
        ("(d4+1)×2-d6", 2, 2 @ ((d4 + 1) * 2 - d6)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_totals_agree_with_icepool(typed, times, die):
    expected = {total: Fraction(ways, die.denominator()) for total, ways in die.items()}
    expression = Expression.parse(typed).repeated(times)
    assert every_total(expression) == expected
    assert (expression.lowest, expression.highest) == (min(expected), max(expected))


@pytest.mark.parametrize(
    ("typed", "faces", "working"),
    [
        ("d20", [17], "17"),
        ("2d6-1", [3, 4], "3 + 4, −1 = 6"),
        ("2d6 fire + d4 cold", [3, 4, 2], "(3 + 4) fire + 2 cold = 9"),
        ("4d6kh3", [6, 1, 5, 3], "6 + 5 + 3, dropping 1 = 14"),
        ("9-2d6×10", [1, 2], "9 − (1 + 2) × 10 = −21"),
        ("4dF", [1, 2, 3, 1], "−1 + 0 + 1 − 1 = −1"),
        ("d66", [5, 2], "52"),
    ],
)
def test_the_working_shows_every_die(typed, faces, working):
    assert Expression.parse(typed).roll(Table(given={"roll": faces}), "roll").working == working


def test_real_dice_are_called_for_one_term_at_a_time():
    with pytest.raises(Waiting, match="Roll 4d3 for 4dF: enter 1 for −"):
        Expression.parse("2d6+4dF").roll(Table(given={"roll": [6, 6]}, calling=True), "roll")


def test_repeated_dice_stop_at_the_limit():
    assert str(Expression.parse("3d6+2").repeated(40)) == "100d6+80"
    assert Expression.parse("4d6kh3+d4").repeated(9_999).dice == 100


PIECES = [
    *"dDfFkxhl()[]+-–×% .",
    "2d6",
    "d66",
    "4dF",
    "kh",
    "dl",
    "0",
    "3",
    "99",
    " fire",
    " plus ",
    "ſ",
    "K",
    "²",
]


def test_any_text_is_refused_or_rolls_and_reads_back():
    chance, read = Random(1), 0
    for _ in range(20_000):
        typed = "".join(chance.choices(PIECES, k=chance.randint(1, 7)))
        try:
            expression = Expression.parse(typed)
        except Refusal:
            continue
        read += 1
        assert Expression.parse(str(expression)) == expression, typed
        assert 0 <= expression.roll_amount(Table(chance), "damage")[0] <= 9_999
    assert read > 500


@given(st.text())
def test_a_label_never_changes_the_dice(label):
    with suppress(Refusal):
        assert Expression.parse(f"2d6 [{label}]").terms[0].part == Expression.parse("2d6").terms[0].part


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2d20 take lower", "2d20kl1"),
        ("3d6 keep the higher 2 + 1", "3d6kh2+1"),
        ("2d6 [moonsilver] + 1d4 Fire damage", "2d6 [moonsilver] + 1d4 Fire damage"),
    ],
)
def test_typed_words_are_read_as_a_rule_or_a_plain_label(typed, written):
    assert str(Expression.typed(typed)) == written


@pytest.mark.parametrize(
    "typed",
    [
        "3d6 boon",
        "1d6 ie",
        "3d6 [bane]",
        "2d20 (lucky)",
        "(1d6 open ended)×2",
        "2d6 fire hope",
        "d66 take lower",
    ],
)
def test_a_word_that_could_change_a_roll_is_refused_but_a_stored_one_still_reads(typed):
    with pytest.raises(Refusal, match="can’t be rolled"):
        Expression.typed(typed)
    assert Expression.parse(typed).dice
