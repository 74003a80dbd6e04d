"""What the writer and the reader of plain text agree on.

A row that is too full for the next word runs on into the next row, and any other ends its line. The writer
adds a mark only where that would misread its text: ¶ ends the line, ¬ joins two rows with nothing between,
and ¦ stands for nothing, but keeps its neighbours from being taken for a label, a rule or a gap.
"""

import re
import unicodedata

from spells.cosmos.canonical import BANDS

NUMBERS = "numbers"
NUMBERS_LABEL = "Numbers for Spellwright"
WIDE = {band[0][0].key for band in BANDS if len(band) == 1} | {NUMBERS}
JOINTS = {"¶": "\n", "¬": ""}
GUARD = "¦"
# What sets a label apart from text before it on its row.
APART = ("  ", "\t", "_", "_ ", "|", "| ")

# How far a row must reach to count as full, in one of two columns and across the page.
FULL_COLUMN, FULL_PAGE, NEVER_WRAPPED = 34, 66, 100

# A box's own label needs no colon. The short one that people write in its place does.
_SPELLINGS = {
    "name": ("spell name|name of (?:the )?spell", "name|spell"),
    "level": ("spell level", "level|lvl"),
    "range": ("spell range", "range"),
    "unity": ("spell unity", "unity"),
    "power": ("spell power", "power"),
    "duration": ("spell duration", "duration"),
    "availability": ("spell availability", "availability"),
    "color": ("spell colou?r", "colou?r"),
    "school": ("spell school", "school"),
    "timing": ("spell timing", "timing"),
    "skills": ("associated skills?", "(?:spell )?skills?"),
    "description": ("description of (?:the )?spell|spell description", "description"),
    "clean": ("results? of (?:a )?clean(?: usage| use)?", "clean(?: usage| use| results?)?"),
    "critical": ("results? of (?:a )?critical(?: usage| use)?", "crit(?:ical)?(?: usage| use| results?)?"),
    "fumble": ("results? of (?:a )?fumble(?: usage)?", "fumble(?: results?)?"),
    "quantification": ("spell quantification", "quantification"),
    NUMBERS: (NUMBERS_LABEL, NUMBERS_LABEL),
}
_COLON = r"\*{0,2} ?[:：=]"
_NAMES = "|".join(
    rf"(?P<{key}>(?:{own})(?![^\W_])(?:{_COLON}| [-–—](?= )|\.{{2,}})?|(?:{short}){_COLON})"
    for key, (own, short) in _SPELLINGS.items()
)
LABEL = re.compile(rf"(?:(?:#{{1,6}}|[-*•]) )?\*{{0,2}}(?:{_NAMES})(?:\*\*)?", re.IGNORECASE)
BORDER = re.compile(r"\s*(?:[-=~*─═+|] ?){3,}\s*|\s*```\w*\s*")
LIST_ITEM = re.compile(r"\d+(?: ?[-–] ?\d+)?[:.)] |[-*•] ")

_ODD = re.compile(r"[¦¶¬\u200b\ufeff]|[^\S ]")
_CODED = re.compile(r"\{U\+([0-9A-F]{4})\}|¦")


def width(text: str) -> int:
    """Returns the text's width in a fixed-width font, where an ideograph takes two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def runs_on(row: str, following: str, *, in_column: bool) -> bool:
    """Whether a row, with its label or indent, is continued by the `following` one."""
    row, following = (unicodedata.normalize("NFC", each) for each in (row, following.lstrip()))
    reach = width(row)
    if not following or LIST_ITEM.match(following) or reach > NEVER_WRAPPED:
        return False
    return reach + 1 + width(following.split(" ")[0]) > (FULL_COLUMN if in_column else FULL_PAGE)


def encoded(text: str) -> str:
    """Writes our own marks, and the odd spaces that pasting would lose, as codes such as `{U+00B6}`."""
    return _ODD.sub(lambda odd: f"{{U+{ord(odd[0]):04X}}}", text.replace("{U+", "{\0U+")).replace("\0", GUARD)


def decoded(row: str) -> str:
    return _CODED.sub(lambda code: chr(int(code[1], 16)) if code[1] else "", row)
