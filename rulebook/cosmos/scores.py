"""Traveller's notation, read as people write it: scores as letters, profile strings and skill lists."""

import re
import string
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from rulebook import limits, names
from rulebook.refusal import Refusal

CHARACTERISTICS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
DIGITS = string.digits + string.ascii_uppercase
MOST_SKILLS = 200

_DASHES = str.maketrans("‐‑‒–—−", "------")
_SKILL = re.compile(r"(.*)- ?([0-9]+)")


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
        return dict(zip(CHARACTERISTICS, astuple(self), strict=True))

    def __str__(self) -> str:
        """`777A98`, or the six numbers with spaces when one is too large for a letter."""
        scores = self.scores.values()
        return "".join(map(letter, scores)) if max(scores) < len(DIGITS) else " ".join(map(str, scores))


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
    """Reads `777a98`, `777-A98` and `7 7 7 10 9 8`."""
    groups = re.findall(r"[^\s,-]+", text.translate(_DASHES))
    scores = groups if len(groups) == len(CHARACTERISTICS) else list("".join(groups))
    if len(scores) != len(CHARACTERISTICS):
        expected = f"A profile has six scores, like 777A98, for {', '.join(CHARACTERISTICS)}."
        raise Refusal("bad-profile", f"{expected} This one has {len(scores)}.")
    return Profile(*map(parse_score, scores))


def parse_skills(text: str) -> tuple[Skill, ...]:
    """Reads `Physics-1, Jack-o-T-2, Vacc Suit -0`. The level follows the last hyphen, or is 0."""
    skills = []
    for entry in re.split(r"[,;\n]", text.translate(_DASHES)):
        if entry := " ".join(entry.split()):
            match = _SKILL.fullmatch(entry)
            skills.append(Skill(match[1], int(match[2].lstrip("0")[:9] or 0)) if match else Skill(entry))
    return checked_skills(skills)


def checked_skills(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    """Tidies the skills' names, and refuses a list that wouldn't read back the same once written out."""
    checked: dict[str, Skill] = {}
    for given in skills:
        skill = Skill(" ".join(given.name.translate(_DASHES).split()), given.level)
        if not 0 < len(skill.name) <= limits.NAME or re.search("[,;]", skill.name):
            raise Refusal(
                "bad-skill", f"A skill’s name has 1 to {limits.NAME} characters, and no comma or semicolon."
            )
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
    return ", ".join(map(str, skills))
