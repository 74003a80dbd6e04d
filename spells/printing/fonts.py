"""Which fonts a text needs. Typst draws an empty box for a missing glyph and says nothing, so we ask first."""

import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import typst

_PROBE = b"""#set text(font: "DM Serif Display")
#for character in sys.inputs.characters.codepoints() { block(character) }"""
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")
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
    """Ours are typst's own and the heading face. Reading the machine's can take seconds, so it is put off."""
    return typst.Fonts(system, True, [str(files("fontpkg_dm_serif_display") / "files")])


def coverage(text: str) -> Coverage:
    beyond_ours = _missing(
        {each for each in set(text) if not each.isascii() and _has_ink(each)}, system=False
    )
    undrawable = _missing(beyond_ours, system=True)
    return Coverage(undrawable != beyond_ours, tuple(sorted(undrawable)))


def _has_ink(character: str) -> bool:
    """Spaces, joiners and variation selectors need no glyph."""
    unseen = unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")
    return not (unseen or "VARIATION SELECTOR" in unicodedata.name(character, ""))


def _missing(characters: Set[str], *, system: bool) -> set[str]:
    known = _drawable[system]
    if new := characters - known.keys():
        absent = _probe("".join(new), system)
        known.update({each: each not in absent for each in new})
    return {each for each in characters if not known[each]}


def _probe(characters: str, system: bool) -> str:
    """PDF/A forbids missing glyphs, so an attempt at one lists them all."""
    compiler = typst.Compiler(_PROBE, font_paths=library(system), sys_inputs={"characters": characters})
    try:
        compiler.compile(format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    except typst.TypstError as error:
        quoted = "".join(_NO_GLYPH.findall(error.diagnostic))
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), quoted)
    return ""
