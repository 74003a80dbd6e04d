"""Comparing names: whether two are the same, whether a search finds one, and which comes first."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

DASHES = "‐‑‒–—―−⁃﹘﹣－"

_APOSTROPHE = re.compile("[‘’‚‛′‵ʹʻʼ`‹›]| \u0301")  # The last is what NFKC makes of ´.
_DOUBLE_QUOTE = re.compile("[“”„‟«»ʺ]|''")
_DASH = re.compile(f" ?[-{DASHES}]+ ?")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]")
# Other scripts are left in their own letters, since many of their words share one Latin spelling.
_LATIN = re.compile("[\u0080-\u02ff\u1e00-\u1eff\u2010-\u205e]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile("[0-9]+")


def spelling(name: str) -> str:
    """Returns the name without its case, extra spaces or Unicode form. Lookalikes still differ in this."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def identity(name: str) -> str:
    """Returns a key that two names share if they differ only in case, spacing, quotes or dashes."""
    text = " ".join(_INVISIBLE.sub("", spelling(name)).split())
    text = _DOUBLE_QUOTE.sub('"', _APOSTROPHE.sub("'", text))
    return _DASH.sub("-", text)


def searchable(text: str) -> str:
    """Returns the text as searches see it: without accents, ligatures or quotes, and with dashes as spaces."""
    text = identity(text)
    if not text.isascii():
        text = _LATIN.sub(lambda run: anyascii(run[0]).lower(), text)
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))
    return " ".join(text.replace("'", "").replace('"', "").replace("-", " ").split())


@lru_cache(maxsize=4_096)
def sort_key(name: str) -> bytes:
    """Returns a key that puts `Bolt 2` before `Bolt 10`, and `Éclair` among the Es.

    It is bytes because every database orders those alike, whatever its locale.
    """

    def by_value(number: re.Match[str]) -> str:
        digits = number[0].lstrip("0")
        return f"{len(digits):03}{digits}"

    return f"{_NUMBER.sub(by_value, searchable(name))}\n{spelling(name)}".encode(errors="replace")


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """Returns the choice that a mistyped name most likely means, or None if none is close."""
    by_key = {searchable(choice): choice for choice in choices}
    close = difflib.get_close_matches(searchable(name), by_key, n=1, cutoff=0.7)
    return by_key[close[0]] if close else None
