from fractions import Fraction

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from rulebook import measures
from rulebook.cosmos.units import TIMES
from rulebook.measures import LENGTHS

# The international yard is 0.9144 m. A Cosmos round is 6 seconds, and its day 20 hours.
METRES = {
    "m": "1",
    "Metres": "1",
    "km": "1000",
    "cm": "0.01",
    "ft.": "0.3048",
    "FEET": "0.3048",
    "yds": "0.9144",
}
ROUNDS = {"rounds": 1, "turn": 1, "Minutes": 10, "hr": 600, "days": 12_000}
WORDINGS = [
    "{0} + {1}",
    "{0}+{1}/pt",
    "{0} plus {1} per FOR",
    "{0} + {1} for each point",
    "{0} initial, {1} for each additional pt",
    "{0} initially, +{1} for each add'l pt. of FOR",
    "{0}, {1} for each further point of FOR.",
    "{0} at unity; then {1} per extra point of Force spent",
    "{0} for the first point and {1} for every point thereafter",
    "{0} (+{1} per point)",
    "{0}, each extra point adds {1}",
]


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("60 ft", "18.288"),
        ("30-foot radius", "9.144"),
        ("30’", "9.144"),
        ("up to 10 yards", "9.144"),
        ("half a mile", "804.672"),
        ("1 1/2 km", "1500"),
        ("2½ m", "2.5"),
        ("5 ft 6 inches", "1.6764"),
        ("1,500 m", "1500"),
        ("2,5m", "2.5"),
        (".5 km", "500"),
        ("twenty meters", "20"),
        ("7", "7"),
    ],
)
def test_a_distance_is_read_in_metres(text, metres):
    assert measures.distance(text) == Fraction(metres)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "Touch",
            "m",
            "-3 m",
            "3-5 m",
            "3 m, 5 m",
            "1.500 m",
            "1.2.3 m",
            "2² m",
            "3 rounds",
            "1D m",
            "30/120",
        ),
        *("3 m per point", "3 m + 3 m per level", "3 m + 3 m per 2 points", "3 m +", "+3 m", "1 + 2 + 3 m"),
        *("3 m per point + 2 m", "twenty five m", "3 m or 5 m", "3 m m", "10 x 10 m", "3 m + 1 m per round"),
    ],
)
def test_what_is_unclear_gives_nothing(text):
    assert measures.scale(text, LENGTHS) is None


@pytest.mark.parametrize(
    ("text", "rounds"),
    [("One full round", 1), ("an hour", 600), ("1 minute and 2 rounds", 12), ("30 sec", 5), ("3 m", None)],
)
def test_a_duration_is_read_in_rounds(text, rounds):
    assert measures.duration(text, TIMES) == rounds


def test_a_game_without_a_clock_reads_no_minutes():
    assert (measures.duration("2 rounds"), measures.duration("1 minute")) == (2, None)


def amounts(worths):
    def written(hundredths, gap, unit):
        figure = f"{hundredths // 100}.{hundredths % 100:02}".removesuffix(".00")
        return f"{figure}{gap}{unit}", Fraction(hundredths, 100) * Fraction(worths[unit])

    return st.builds(
        written, st.integers(0, 10**6), st.sampled_from(["", " ", "\xa0"]), st.sampled_from([*worths])
    )


@seed(1)
@given(amounts(METRES), amounts(ROUNDS))
def test_any_amount_comes_back(length, time):
    assert (measures.distance(length[0]), measures.duration(time[0], TIMES)) == (length[1], time[1])


@pytest.mark.parametrize(("worths", "units"), [(METRES, LENGTHS), (ROUNDS, TIMES)], ids=["lengths", "times"])
@seed(2)
@settings(max_examples=25)
@given(data=st.data())
def test_any_scale_comes_back_in_any_wording(worths, units, data):
    base, step = data.draw(amounts(worths)), data.draw(amounts(worths))
    for wording in WORDINGS:
        assert measures.scale(wording.format(base[0], step[0]), units).totals(units) == (base[1], step[1])


@seed(3)
@given(
    st.lists(st.sampled_from([*"0139.,/+-' ½\0", "m", "ft", " per ", "a "]) | st.text(max_size=2)).map(
        "".join
    )
)
def test_any_text_gives_a_distance_or_nothing(text):
    metres = measures.distance(text)
    assert metres is None or metres >= 0
