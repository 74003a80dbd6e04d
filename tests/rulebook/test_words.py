from fractions import Fraction

import pytest

from rulebook import words


@pytest.mark.parametrize(
    ("chance", "worded"),
    [("0", "0%"), ("7/1000", "<1%"), ("1/100", "1%"), ("8/13", "62%"), ("993/1000", ">99%"), ("1", "100%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, worded):
    assert words.percent(Fraction(chance)) == worded
