"""Traveller's notation, read as people write it: scores as letters, profile strings and skill lists."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, tee

from rulebook import limits, names
from rulebook.cosmos.skill_notation import BRACKETED, maybe_wrapped, skills_in
from rulebook.refusal import Refusal

CHARACTERISTICS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
DIGITS = string.digits + string.ascii_uppercase
MOST_SKILLS = 200

_DASHES = str.maketrans("‐‑‒–—−", "------")
_SIX_SCORES = f"A profile has six scores, like 777A98, for {', '.join(CHARACTERISTICS)}."
_NAMED_SCORE = re.compile(
    r"\b(str(?:ength)?|dex(?:terity)?|end(?:urance)?|int(?:elligence|ellect)?|edu(?:cation)?"
    r"|soc(?:ial(?: standing)?)?)[ :=-]{0,3}([0-9]+|(?<![a-z])[a-z])\b",
    re.IGNORECASE,
)
_PROFILE_LABEL = re.compile(r"\b(?:upp|profile)\b", re.IGNORECASE)
_AGE = re.compile(r"\baged?:? ?[0-9]+(?!.*\b(?:upp|profile|[0-9a-f]{6})\b)", re.IGNORECASE)
# Letters that are capitalised like a word, or four in a row that go past F, the highest score that careers give.
# No word has one letter three times running.
_LIKE_A_WORD = re.compile(r"\A(?!.*([A-Za-z])\1\1).*(?:[A-Z][a-z]{2}|(?i:(?=[a-z]{4})[a-f]{0,3}[g-z]))")
_PROFILE_IN_A_LINE = re.compile(r"(?<![\w-])(?=[a-f]*[0-9])[0-9a-f]{6}(?![\w-])", re.IGNORECASE)


@dataclass(frozen=True)
class Profile:
    strength: int = 7
    dexterity: int = 7
    endurance: int = 7
    intelligence: int = 7
    education: int = 7
    social: int = 7

    @property
    def scores(self) -> dict[str, int]:
        return dict(zip(CHARACTERISTICS, vars(self).values(), strict=True))

    def __str__(self) -> str:
        """`777A98`, or the six numbers with spaces when one is too large for a letter or they would spell a word."""
        scores = self.scores.values()
        letters = "".join(map(letter, scores))
        return (
            letters
            if max(scores) < len(DIGITS) and not _LIKE_A_WORD.search(letters)
            else " ".join(map(str, scores))
        )


@dataclass(frozen=True)
class Skill:
    name: str
    level: int = 0

    @property
    def key(self) -> str:
        return names.identity(self.name)

    def __str__(self) -> str:
        return f"{self.name}-{self.level}"


def letter(score: int) -> str:
    return DIGITS[score] if score < len(DIGITS) else str(score)


def parse_score(text: str) -> int:
    text = text.strip()
    if re.fullmatch("[A-Za-z]", text):
        return DIGITS.index(text.upper())
    if re.fullmatch("[0-9]{1,9}", text) and int(text) <= limits.AMOUNT:
        return int(text)
    raise Refusal(
        "bad-score",
        f"“{text[:20]}” isn’t a score. Write a number from 0 to {limits.AMOUNT:,}, or one letter: A is 10.",
    )


def parse_profile(text: str) -> Profile:
    """Reads `777a98`, `777-A98`, `7 7 7 10 9 8`, `STR 7 DEX 7 …`, and a line such as `Jamison UPP 777A98 Age 34`."""
    text = " ".join(text.translate(_DASHES).split())
    if named := _NAMED_SCORE.findall(text):
        return _named_profile(named)
    bare = _PROFILE_LABEL.split(_AGE.split(text)[0])[-1]
    groups = re.findall(r"[^\s,;:/|.()\[\]-]+", bare)
    scores = groups if len(groups) == len(CHARACTERISTICS) else list("".join(groups))
    among_words = _PROFILE_IN_A_LINE.findall(bare)
    if len(among_words) == 1 and re.search(r"[^\W\d]{2}", bare.replace(among_words[0], "")):
        scores = list(among_words[0])
    if len(scores) != len(CHARACTERISTICS):
        raise Refusal("bad-profile", f"{_SIX_SCORES} This one has {len(scores)}.")
    if scores != groups and _LIKE_A_WORD.search("".join(scores)):
        advice = "If those are its scores, put spaces between them."
        raise Refusal("bad-profile", f"{_SIX_SCORES} “{bare.strip()[:20]}” looks like a word. {advice}")
    return Profile(*map(parse_score, scores))


def split_at_profile(line: str) -> tuple[str, str, str] | None:
    """Returns what stands before a line's profile, the profile, and what follows. None means that it has none."""
    line = line.translate(_DASHES)
    found = list(_NAMED_SCORE.finditer(line))[: len(CHARACTERISTICS)]
    if len(found) < len(CHARACTERISTICS):
        found = list(_PROFILE_IN_A_LINE.finditer(line))[:1]
    if not found:
        return None
    start, end = found[0].start(), found[-1].end()
    return _PROFILE_LABEL.sub("", line[:start]), line[start:end], line[end:]


def _named_profile(named: list[tuple[str, str]]) -> Profile:
    given = [name[:3].upper() for name, _ in named]
    for name in CHARACTERISTICS:
        if given.count(name) != 1:
            fault = f"gives {name} more than once" if name in given else f"has no {name}"
            raise Refusal("bad-profile", f"{_SIX_SCORES} This one {fault}.")
    return Profile(*(parse_score(named[given.index(name)][1]) for name in CHARACTERISTICS))


def parse_skills(text: str) -> tuple[Skill, ...]:
    """Reads `Physics-1, Admin 2, Gun Combat (slug, energy) +1`, and the like. A skill with no level is at 0."""
    if wrapped := maybe_wrapped(text.translate(_DASHES)):
        advice = "Put it on one line if it is one, or a comma between them if they are two."
        raise Refusal("bad-skill", f"“{wrapped[:60]}” could be one skill or two. {advice}")
    return read_skills(text)[0]


def read_skills(text: str) -> tuple[tuple[Skill, ...], bool]:
    """Returns the skills in a list, and whether any is a guess that its writer should see before it is saved."""
    # Read lazily, so that the first fault in the list is the one that is reported.
    written, again = tee(islice(skills_in(text.translate(_DASHES)), MOST_SKILLS + 1))
    skills = checked_skills(Skill(each.name, each.level) for each in written)
    return skills, any(each.guess for each in again) or bool(maybe_wrapped(text))


def checked_skills(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    """Tidies the skills' names, and refuses a list that wouldn't read back the same once written out."""
    checked: dict[str, Skill] = {}
    for given in skills:
        skill = Skill(" ".join(given.name.translate(_DASHES).split()), given.level)
        if not 0 < len(skill.name) <= limits.NAME or re.search("[,;]", re.sub(BRACKETED, "", skill.name)):
            rule = f"1 to {limits.NAME} characters, and no comma or semicolon outside brackets"
            raise Refusal("bad-skill", f"A skill’s name has {rule}.")
        if not 0 <= skill.level <= limits.AMOUNT:
            raise Refusal("bad-skill", f"The level of {skill.name} must be 0 to {limits.AMOUNT:,}.")
        # Lookalikes are let through, because older sheets and spells may hold both.
        if skill.name.casefold() in checked:
            raise Refusal("bad-skill", f"{skill.name} is listed twice.")
        checked[skill.name.casefold()] = skill
    if len(checked) > MOST_SKILLS:
        raise Refusal("bad-skill", f"A list holds at most {MOST_SKILLS} skills.")
    return tuple(checked.values())


def skill_list(skills: Iterable[Skill]) -> str:
    """Writes skills out so that they read back the same. A name that would be misread goes in quotes."""
    return ", ".join(str(each) if _reads_back(each) else f"“{each.name}”-{each.level}" for each in skills)


def _reads_back(skill: Skill) -> bool:
    try:
        return read_skills(str(skill)) == ((skill,), False) and not _opens_unclosed(skill.name)
    except Refusal:
        return False


def _opens_unclosed(name: str) -> bool:
    return bool(re.search(r"[(\[“]", re.sub(f"{BRACKETED}|(?<=.)“", "", name)))
