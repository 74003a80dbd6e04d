"""Reading one cell as people type it. What can't be read for certain raises a ValueError that says why."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from campaign.text import clean, folded, one_line

NOTHING = {"n/a", "n.a.", "-", "–", "—"}
NO_VALUE = {"na", "none", "null", "nil", "--"}
"""These too are blanks, but not in a column of text, where they could be meant."""
FAILURES = {"#n/a", "#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!", "#error!", "#spill!"}
YES = {"yes", "y", "x", "true", "t", "1", "on", "✓", "✔", "☑", "☒", "✅"}
NO = {"no", "n", "false", "f", "0", "off", "☐"}
# What a spreadsheet in another language saves for TRUE and FALSE.
YES |= {"wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "истина", "ja", "oui", "sí"}
NO |= {"falsch", "faux", "falso", "onwaar", "ложь", "nein", "non"}

FORMULA_SIGNS = tuple("=+-@＝＋－＠")
Units = Mapping[str, Decimal | int]

_NUMBER = re.compile(
    r"(?P<before>[^\d\s.,+-]*)[\s.:]??\s*(?P<sign>[+-]?)"
    r"(?P<digits>[0-9]{1,3}(?:[ '’][0-9]{3})+(?:[.,][0-9]+)?|[0-9.,]*[0-9])"
    r"(?P<power>e[+-]?[0-9]{1,3})?(?:st|nd|rd|th)?[ -]?(?P<after>[^\d.]*)\.?"
)
COMMENT = re.compile(r"#(?!\s*\d)|//")
# A spreadsheet would save these as 7, a date or 50.00%. A plain whole number comes back as it was.
_LIKE_A_VALUE = re.compile(
    r"(?!(?:0|[1-9][0-9]{0,8})\Z)[$€£(]?\.?[0-9][0-9.,:/-]*(?:e[+-]?[0-9]+|[%)]| ?[ap]m)?|true|false",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\((?:y/n|yes/no|optional|required)\)", re.IGNORECASE)
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_SIGNS = str.maketrans("−－＋．，", "--+.,")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")


def shown(cell: object) -> str:
    """A cell, short enough for a message."""
    text = one_line(str(cell)[:200])
    return text if len(text) <= 40 else f"{text[:39]}…"


def key(words: str) -> str:
    """Returns a key that is the same for `GP cost`, `gp_cost` and `GPCost:`."""
    return "".join(filter(str.isalnum, folded(words[:200])))


def without_asides(heading: str) -> str:
    return _ASIDE.sub("", heading)


def is_like_a_value(text: str) -> bool:
    return _LIKE_A_VALUE.fullmatch(text) is not None


def is_special(text: str) -> bool:
    """Whether a text, apostrophes aside, would be taken for a formula, a value, a blank, an error or a comment."""
    bare = text.lstrip("'")
    word = bare.lower()
    is_marked = bare.startswith(FORMULA_SIGNS) or COMMENT.match(bare) is not None
    return is_marked or word in NOTHING or word in FAILURES or is_like_a_value(bare)


def escape(text: str) -> str:
    """Puts an apostrophe before a text that a spreadsheet, or `content`, would take for something else."""
    return f"'{text}" if is_special(text) else text


def content(cell: str) -> str:
    """What a cell says: nothing for a blank, and its text without the apostrophe that `escape` adds."""
    text = clean(_TERMINAL_COLOURS.sub("", cell)).strip()
    if text.lower() in FAILURES:
        raise ValueError(f"The spreadsheet shows the error {text} here.")
    if text.lower() in NOTHING:
        return ""
    return text[1:] if text.startswith("'") and is_special(text) else text


def flag(text: str) -> bool:
    word = text.lower().strip("'.\ufe0f")
    if word not in YES and word not in NO:
        raise ValueError(f"“{shown(text)}” isn’t yes or no.")
    return word in YES


def number(text: str, units: Units, *, whole: bool, decimal_point: bool) -> Decimal:
    """Reads `3`, `3 GP`, `Level 3`, `3rd`, `2,5` and `1 200`. `units` has each word allowed, and its worth."""
    # Only spaces and digits are normalised: in full, NFKC would turn 2² into 22.
    plain = "".join(str(unicodedata.decimal(sign, sign)) for sign in one_line(text[:80]).lower())
    match = _NUMBER.fullmatch(plain.lstrip("'").translate(_SIGNS)) if len(text) <= 80 else None
    named = [word.strip(":") for word in (match["before"], match["after"].strip()) if word] if match else []
    worths = [worth_of(word, units) for word in named]
    if not match or not all(worths):
        hint = f" Write it like 3 or 3 {next(iter(units))}." if units else ""
        raise ValueError(f"“{shown(text)}” isn’t a number that this column takes.{hint}")
    digits = _digits(match["digits"], whole=whole, decimal_point=decimal_point)
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", digits):
        raise ValueError(f"“{shown(text)}” isn’t a number.")
    return Decimal(match["sign"] + digits + (match["power"] or "")) * (worths[-1] if worths else 1)


def figure(written: str, *, decimal_point: bool) -> Fraction:
    """Reads the digits of a measure, by the same conventions as `number`."""
    return Fraction(number(written, {}, whole=False, decimal_point=decimal_point))


def worth_of(word: str, units: Units) -> Decimal | int:
    """Returns what a unit is worth, or 0 for a word that is none of these units."""
    return next((worth for unit, worth in units.items() if unit.lower() == word), 0)


def _digits(written: str, *, whole: bool, decimal_point: bool) -> str:
    """Rewrites a number with a point for decimals, and nothing between the thousands."""
    grouped = _GROUPED.fullmatch(written)
    if not grouped:
        return re.sub("[ '’]", "", written).replace(",", ".")
    mark = grouped[1]
    thousands = written.replace(mark, "").replace(",", ".")
    if len(written) - len(thousands) > 1 or "." in thousands:
        return thousands
    if mark == "." and decimal_point:
        return written
    if whole and not written.endswith("000"):
        return thousands
    small = f"{Decimal(written.replace(',', '.')).normalize():f}"
    # With three decimals, it would be just as unclear the next time.
    plain = small if written.endswith("0") else f"{small}0"
    raise ValueError(f"“{written}” could mean {thousands} or {small}. Write {thousands}, or {plain}.")
