"""Which fonts a text needs. Typst draws an empty box for a missing glyph and says nothing, so we ask first."""

import unicodedata
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import typst

from spells.printing.glyph_probe import missing_glyphs

NAMED = 20

# By whether the machine's fonts were included, and then by character.
_drawable: dict[bool, dict[str, bool]] = {False: {}, True: {}}


@dataclass(frozen=True)
class Coverage:
    needs_system_fonts: bool
    undrawable: tuple[str, ...]

    @property
    def warning(self) -> str:
        if not self.undrawable:
            return ""
        named = ", ".join(f"{each} ({code_point(each)})" for each in self.undrawable[:NAMED])
        more = f" and {len(self.undrawable) - NAMED} more" if len(self.undrawable) > NAMED else ""
        return (
            f"No font on the server can draw {named}{more}. Each prints as an empty box, "
            "until the host installs a font that has it and restarts Spellwright."
        )


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


@cache
def library(system: bool) -> typst.Fonts:
    """Loads typst's own fonts and the heading face, and with `system` the machine's, which take seconds."""
    return typst.Fonts(system, True, [str(files("fontpkg_dm_serif_display") / "files")])


def coverage(text: str) -> Coverage:
    inked = {each for each in set(text) if not each.isascii() and _has_ink(each)}
    beyond_ours = _missing(inked, system=False)
    undrawable = _missing(beyond_ours, system=True)
    return Coverage(undrawable != beyond_ours, tuple(sorted(undrawable)))


def _has_ink(character: str) -> bool:
    """Whether a character needs a glyph. Spaces, joiners and variation selectors don't."""
    unseen = unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")
    return not (unseen or "VARIATION SELECTOR" in unicodedata.name(character, ""))


def _missing(characters: Set[str], *, system: bool) -> set[str]:
    known = _drawable[system]
    if new := characters - known.keys():
        absent = missing_glyphs("".join(new), library(system))
        known.update({each: each not in absent for each in new})
    return {each for each in characters if not known[each]}
