"""Reads a spell's numbers out of the lines of its form, as people word them. What is unclear gives None."""

import re
from typing import Any

from rulebook import limits
from rulebook.cosmos import units
from rulebook.cosmos.scores import MOST_SKILLS, parse_skills
from rulebook.cosmos.spell import METRES, Unit
from rulebook.cosmos.standard import AVAILABILITIES
from rulebook.refusal import Refusal

Fields = dict[str, Any]

_COUNTING = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_ROMAN = "i ii iii iv v vi vii viii ix x".split()  # noqa: SIM905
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


def whole(line: str) -> int | None:
    """`3`, `3rd`, `three`, `III`, `3 FOR`."""
    word = re.sub(r"\b(?:level|force|for|points?|pts?|of)\b|\.$", "", line.lower()).strip()
    if digits := re.fullmatch(r"([0-9],[0-9]{3}|[0-9]{1,9})(?:st|nd|rd|th|[.,]0)?", word):
        return int(digits[1].replace(",", ""))
    return _COUNTING.index(word) if word in _COUNTING else _ROMAN.index(word) + 1 if word in _ROMAN else None


def range_of(line: str) -> Fields | None:
    if line.lower().rstrip(".") in ("self", "touch", "caster"):
        return {"range_base": 0, "range_step": 0}
    scale = _scale(line)
    if not scale or any(len(side) > 1 or side[0][1] not in ("", *_LENGTHS) for side in scale):
        return None
    named = [_LENGTHS[side[0][1]] for side in scale if side[0][1]] or ["m"]
    unit = min(named, key=METRES.__getitem__)
    base, step, *_ = [
        figure * float(METRES[_LENGTHS[word]] / METRES[unit]) if word else figure
        for [(figure, word)] in scale
    ] + [0]
    return {"range_base": base, "range_step": step, "range_unit": unit, "radius": "radius" in line.lower()}


def power_of(line: str) -> Fields | None:
    scale = _scale(re.sub(r"(?i)(?<=[0-9]) (?:points? of )?power\b", "", line))
    if not scale or any(len(side) > 1 or side[0][1] or side[0][0] % 1 for side in scale):
        return None
    base, step, *_ = [int(side[0][0]) for side in scale] + [0]
    return {"power_base": base, "power_step": step}


def duration_of(line: str) -> Fields | None:
    if re.fullmatch(r"(?i)permanent(?:,? \(?fixed\)?)?\.?", line):
        return {"permanent": True}
    if re.fullmatch(r"(?i)instant(?:aneous)?\.?", line):
        return {"duration_base": 1, "duration_step": 0}
    scale = _scale(line)
    if not scale or any(word not in ("", *_TIMES) for side in scale for _, word in side):
        return None
    usual = next((_TIMES[word] for side in scale for _, word in side if word), 1)
    base, step, *_ = [round(sum(n * _TIMES.get(word, usual) for n, word in side)) for side in scale] + [0]
    return {"duration_base": base, "duration_step": step}


def availability_of(box: str) -> Fields | None:
    word = re.match(rf"(?i)(?:very )?({'|'.join(AVAILABILITIES)})\b", box, re.ASCII)
    if not word:
        return None
    alone = re.match(r"[A-Za-z]+(?:\. |\.?$|\s*[-–—:,;]\s+|\.?\n)", box)
    return {"availability": word[1].lower(), "availability_note": box[alone.end() :] if alone else box}


def skills_of(box: str) -> Fields:
    """Lines that list skills, and from the first that reads like a sentence, the note."""
    lines = [] if _NOTHING.fullmatch(box) else box.split("\n")
    skills: dict[str, int] = {}
    for line in lines[:MOST_SKILLS]:
        if (listed := _listed_skills(line)) is None:
            break
        skills |= listed
        del lines[0]
    return {"skills": skills, "skills_note": "\n".join(lines).strip()}


def fumble_table_of(box: str) -> list[Fields]:
    """The rows of a 1D table, if they cover each face once. Only a plain lock is taken for one."""
    rows: list[Fields] = []
    for line in re.split(r"\n|[;.] (?=[1-6](?: ?[-–] ?[1-6])?[:,)] )", box):
        if row := _FUMBLE_ROW.fullmatch(line.strip()):
            lock = re.search(
                r"(?i)(?:lock|can.?t use|cannot use|unable to use).{0,80}\b1D6? (rounds|days)", row[3]
            )
            kind = f"lock-{lock[1].lower()}" if lock else "story"
            text = "" if lock or len(row[3]) > limits.NAME else row[3].rstrip(".")
            rows.append({"low": int(row[1]), "high": int(row[2] or row[1]), "kind": kind, "text": text})
    faces = sorted(face for row in rows for face in range(row["low"], row["high"] + 1))
    return rows if faces == [1, 2, 3, 4, 5, 6] else []


def _listed_skills(line: str) -> dict[str, int] | None:
    line = re.sub(r"(?<=[^\W\d]) (?=[0-9]+ ?(?:[,;]|$))", "-", re.sub(r"^[-*•] ", "", line))
    try:
        skills = parse_skills(line)
    except Refusal:
        return None
    if any(len(skill.name.split()) > 3 or skill.name.endswith(".") for skill in skills):
        return None
    return {skill.name: skill.level for skill in skills}


def _scale(line: str) -> list[list[tuple[float, str]]] | None:
    """What unity gives, and then what a point adds unless it is fixed. Each is figures with their units."""
    words = " ".join(_FILLER.sub(" ", line.lower().replace(" plus ", " + ")).split())
    words = re.sub(rf"\b({'|'.join(_COUNTING)})\b", lambda word: str(_COUNTING.index(word[0])), words)
    words, per_point = _PER_POINT.subn("", words)
    sides = words.split("+")
    if _AMBIGUOUS.search(words) or len(sides) > 2 or (per_point and len(sides) == 1):
        return None
    if any(not side.strip() or _AMOUNT.sub("", side).strip() for side in sides):
        return None
    return [
        [(float(f"{n.replace(',', '')}.{part or 0}"), word) for n, part, word in _AMOUNT.findall(side)]
        for side in sides
    ]
