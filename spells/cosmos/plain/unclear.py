"""The question for a box whose line gives no number, with answers made of the numbers that it mentions."""

import re
from collections.abc import Iterator

from rulebook import measures
from rulebook.cosmos import units
from rulebook.cosmos.standard import AVAILABILITIES
from spells.cosmos.canonical import LABELS
from spells.cosmos.plain import prose
from spells.cosmos.scales import SCALES
from spells.printing.pasted import Option, Question

_USUAL = {
    "range": ("3 m + 3 m per FOR", "Touch"),
    "power": ("1 + 1 per FOR", "1, fixed"),
    "duration": ("1 round + 1 round per FOR", "1 round, fixed", "Permanent"),
}
_UNITS: dict[str, tuple[measures.Units, str]] = {
    "range": (measures.LENGTHS, " m"),
    "power": ({}, ""),
    "duration": (units.TIMES, " rounds"),
}


def question(key: str, line: str) -> Question:
    said = f": {prose.quoted(line)} isn’t clear enough to take a value from" if line else " is empty"
    options = list(_options(key, prose.plain(line)))
    about = list(dict.fromkeys(name for option in options for name in option.values))
    return Question(key, f"{LABELS[key]}{said}. Choose one, or set it below.", options, about)


def one_skill_or_two(wrapped: str, box: str) -> Question:
    """Asks about a line break that may be inside a skill's name."""
    joined, apart = " ".join(box.split()), ", ".join(line.strip(" ,") for line in box.split("\n"))
    options = [
        Option("One skill", {"skills": joined, "skills_note": ""}),
        Option("Two skills", {"skills": apart, "skills_note": ""}),
    ]
    return Question(
        "skills", f"{LABELS['skills']}: is {prose.quoted(wrapped)} one skill or two?", options, ("skills",)
    )


def _options(key: str, line: str) -> Iterator[Option]:
    numbers = re.findall(r"(?<![\w.,])([1-9][0-9]{0,3})(?![\d.,]\d|d\b) ?([a-z]*)", line)[:2]
    if key == "availability":
        yield from (Option(name.capitalize(), {key: name}) for name in AVAILABILITIES)
    elif key in SCALES:
        known, usual = _UNITS[key]
        amounts = [number + (f" {unit}" if unit in known else usual) for number, unit in numbers]
        likely = [f"{amounts[0]} + {amounts[-1]} per FOR", f"{amounts[0]}, fixed"] if amounts else []
        for wording in dict.fromkeys([*likely, *_USUAL[key]]):
            if values := SCALES[key](wording):
                yield Option(wording, values)
    else:
        for number in dict.fromkeys([*(number for number, _ in numbers), "1", "2", "3"]):
            yield Option(number, {key: number})
