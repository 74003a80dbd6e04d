"""Keeps Arabic, Hebrew and other right-to-left text in order inside a page or a printout that runs left to right.

Unicode's isolates do it. They are added as text is shown, and are never stored.
"""

import re

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
LETTER = re.compile(f"[{_RTL}]")
MARK, OPEN, CLOSE = "\u200f", "\u2067", "\u2069"

# The last part keeps an HTML entity, such as an escaped apostrophe, from counting as a word.
_WORD = re.compile(rf"&#?\w+;|((?:[^\W\d_]|[{_RTL}])+)")
_RTL_WORD = rf"[{_RTL}]++(?:(?:[-'’\u200c\u200d]|&#x27;|&#39;)[{_RTL}]++)*+"
# The app's own words are in lower case in mid-sentence, so a capitalised word or a number is part of the name.
_NAME = re.compile(rf"{_RTL_WORD}(?:(?: [A-Z0-9][A-Za-z0-9-]*+){{0,2}} {_RTL_WORD})*+")


def is_right_to_left(text: str) -> bool:
    """Whether most of a text's words are written right to left. Its first word settles a tie."""
    sides = [bool(LETTER.match(word)) for word in _WORD.findall(text) if word]
    lead = 2 * sum(sides) - len(sides)
    return lead > 0 or (lead == 0 and sides[:1] == [True])


def of_paragraphs(text: str) -> str:
    """Returns someone's own text, with each line marked for its direction."""
    return "\n".join(
        MARK + _whole(line) if is_right_to_left(line) else _names(line) for line in text.split("\n")
    )


def of_labels(text: str) -> str:
    """Returns text that may be a name or one of the app's sentences, with the names in it isolated."""
    return "\n".join(_whole(line) if _is_all_theirs(line) else _names(line) for line in text.split("\n"))


def _is_all_theirs(line: str) -> bool:
    """Whether a line is right to left from end to end, and not an English sentence that is full of such names."""
    words = [word for word in _WORD.findall(line) if word]
    if not is_right_to_left(line) or not LETTER.match(words[0]):
        return False
    in_lower_case = sum(word.islower() for word in words)
    return 5 * in_lower_case < len(words) or (
        bool(LETTER.match(words[-1])) and not line.rstrip().endswith(".")
    )


def _whole(line: str) -> str:
    return line.replace(line.strip(), OPEN + line.strip() + CLOSE, 1)


def _names(line: str) -> str:
    return _NAME.sub(rf"{OPEN}\g<0>{CLOSE}", line)
