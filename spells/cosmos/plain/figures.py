"""Reads a spell's numbers out of the lines of its form, as people word them. What is unclear gives None."""

import re
from typing import Any, NamedTuple

from rulebook import limits
from rulebook.cosmos import units
from rulebook.cosmos.scores import MOST_SKILLS, parse_skills
from rulebook.cosmos.spell import METRES, Unit
from rulebook.cosmos.standard import AVAILABILITIES
from rulebook.refusal import Refusal

Fields = dict[str, Any]

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_COUNTING = {word: number for number, word in enumerate(_NUMBER_WORDS)}
_ROMAN = {word: number for number, word in enumerate(_NUMERALS, 1)}
_LENGTHS: dict[str, Unit] = {
    spelling: unit
    for unit, prefix in zip(METRES, ("milli", "centi", "", "kilo"), strict=True)
    for spelling in (unit, *(prefix + ending for ending in ("meter", "metre", "meters", "metres")))
}
_TIMES = {
    spelling + plural: rounds
    for rounds, spellings in (
        (1, ("round", "rnd", "turn")),
        (units.MINUTE, ("minute", "min")),
        (units.HOUR, ("hour", "hr")),
        (units.DAY, ("day",)),
    )
    for spelling in spellings
    for plural in ("", "s")
}
# A comma before exactly three digits groups thousands, and any other is a decimal point.
_AMOUNT = re.compile(
    r"([1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?![0-9])|[0-9]{1,16})(?:[.,]([0-9]{1,16}))? ?([a-z]*)"
)
# Is 1.500 one and a half, or fifteen hundred?
_AMBIGUOUS = re.compile(r"\b[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])")
_POINT = "added|additional|extra|further|points?|pts?|of|force|for|spent"
_PER_POINT = re.compile(rf"(?:/|\b(?:per|for each|for every|each)\b)(?: ?(?:{_POINT})\b){{1,6}}$")
_FILLER = re.compile(
    r"\b(?:fixed|only|combat|(?:of |in )?radius|(?:at|for|from|with) unity)\b|[()]|[,;.](?![0-9])"
)
_NOTHING = re.compile(r"(?:none|n/?a|nil|[-–—]+)\.?", re.IGNORECASE)
_FUMBLE_ROW = re.compile(r"([1-6])(?: ?(?:[-–—,]|to) ?([1-6]))?(?: ?[:.)=,]| [-–—])? +(.+)")
_LOCK = re.compile(r"(?i)(?:lock|can.?t use|cannot use|unable to use).{0,80}\b1D6? (?P<unit>rounds|days)")


class Amount(NamedTuple):
    figure: float
    unit: str


class Scale(NamedTuple):
    """What unity gives, and what each further point adds. `1 minute 2 rounds` is two amounts."""

    base: list[Amount]
    step: list[Amount]

    @property
    def units(self) -> list[str]:
        return [each.unit for each in self.base + self.step if each.unit]

    @property
    def is_simple(self) -> bool:
        return len(self.base) == len(self.step) == 1


def whole(line: str) -> int | None:
    """`3`, `3rd`, `three`, `III`, `3 FOR`."""
    word = re.sub(r"\b(?:level|force|for|points?|pts?|of)\b|\.$", "", line.lower()).strip()
    if digits := re.fullmatch(r"([0-9],[0-9]{3}|[0-9]{1,9})(?:st|nd|rd|th|[.,]0)?", word):
        return int(digits[1].replace(",", ""))
    return _COUNTING.get(word, _ROMAN.get(word))


def range_of(line: str) -> Fields | None:
    if line.lower().rstrip(".") in ("self", "touch", "caster"):
        return {"range_base": 0, "range_step": 0}
    scale = _scale(line)
    if not scale or not scale.is_simple or any(unit not in _LENGTHS for unit in scale.units):
        return None
    unit: Unit = min((_LENGTHS[word] for word in scale.units), key=METRES.__getitem__, default="m")
    base, step = (
        figure * float(METRES[_LENGTHS.get(word, unit)] / METRES[unit]) for [(figure, word)] in scale
    )
    return {"range_base": base, "range_step": step, "range_unit": unit, "radius": "radius" in line.lower()}


def power_of(line: str) -> Fields | None:
    scale = _scale(re.sub(r"(?i)(?<=[0-9]) (?:points? of )?power\b", "", line))
    if not scale or not scale.is_simple or scale.units:
        return None
    base, step = (figure for [(figure, _)] in scale)
    return None if base % 1 or step % 1 else {"power_base": int(base), "power_step": int(step)}


def duration_of(line: str) -> Fields | None:
    if re.fullmatch(r"(?i)permanent(?:,? \(?fixed\)?)?\.?", line):
        return {"permanent": True}
    if re.fullmatch(r"(?i)instant(?:aneous)?\.?", line):
        return {"duration_base": 1, "duration_step": 0}
    scale = _scale(line)
    if not scale or any(unit not in _TIMES for unit in scale.units):
        return None
    usual = _TIMES[scale.units[0]] if scale.units else 1
    base, step = (round(sum(figure * _TIMES.get(word, usual) for figure, word in side)) for side in scale)
    return {"duration_base": base, "duration_step": step}


def availability_of(box: str) -> Fields | None:
    word = re.match(rf"(?i)(?:very )?({'|'.join(AVAILABILITIES)})\b", box, re.ASCII)
    if not word:
        return None
    alone = re.match(r"[A-Za-z]+(?:\. |\.?$|\s*[-–—:,;]\s+|\.?\n)", box)
    return {"availability": word[1].lower(), "availability_note": box[alone.end() :] if alone else box}


def skills_of(box: str) -> Fields:
    """Reads the lines that list skills. The first that reads like a sentence starts the note."""
    lines = [] if _NOTHING.fullmatch(box) else box.split("\n")
    skills: dict[str, int] = {}
    for line in lines[:MOST_SKILLS]:
        if (listed := _listed_skills(line)) is None:
            break
        skills |= listed
        del lines[0]
    return {"skills": skills, "skills_note": "\n".join(lines).strip()}


def fumble_table_of(box: str) -> list[Fields]:
    """Reads the rows of a 1D table, if they cover each face once. Any result but a lock is a story."""
    rows: list[Fields] = []
    for line in re.split(r"\n|[;.] (?=[1-6](?: ?[-–] ?[1-6])?[:,)] )", box):
        if row := _FUMBLE_ROW.fullmatch(line.strip()):
            low, high, result = row.groups()
            lock = _LOCK.search(result)
            kind = f"lock-{lock['unit'].lower()}" if lock else "story"
            text = "" if lock or len(result) > limits.NAME else result.rstrip(".")
            rows.append({"low": int(low), "high": int(high or low), "kind": kind, "text": text})
    faces = sorted(face for row in rows for face in range(row["low"], row["high"] + 1))
    return rows if faces == [1, 2, 3, 4, 5, 6] else []


def _listed_skills(line: str) -> dict[str, int] | None:
    try:
        skills = parse_skills(line)
    except Refusal:
        return None
    if any(len(skill.name.split()) > 3 or skill.name.endswith(".") for skill in skills):
        return None
    return {skill.name: skill.level for skill in skills}


def _scale(line: str) -> Scale | None:
    words = " ".join(_FILLER.sub(" ", line.lower().replace(" plus ", " + ")).split())
    words = re.sub(rf"\b({'|'.join(_COUNTING)})\b", lambda word: str(_COUNTING[word[0]]), words)
    words, per_point = _PER_POINT.subn("", words)
    sides = words.split("+")
    if _AMBIGUOUS.search(words) or len(sides) > 2 or (per_point and len(sides) == 1):
        return None
    if any(not side.strip() or _AMOUNT.sub("", side).strip() for side in sides):
        return None
    return Scale(_amounts(sides[0]), _amounts(sides[1] if len(sides) == 2 else "0"))


def _amounts(side: str) -> list[Amount]:
    return [
        Amount(float(f"{digits.replace(',', '')}.{decimals or 0}"), unit)
        for digits, decimals, unit in _AMOUNT.findall(side)
    ]
