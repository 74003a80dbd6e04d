"""Asks typst which glyphs it lacks. It says so only in error text, so pyproject.toml caps its version."""

import re

import typst

_PROBE = b"""#set text(font: "DM Serif Display")
#for character in sys.inputs.characters.codepoints() { block(character) }"""
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


def missing_glyphs(characters: str, fonts: typst.Fonts) -> str:
    """Returns the characters that no font has. PDF/A forbids those, so an attempt at one lists them all."""
    compiler = typst.Compiler(_PROBE, font_paths=fonts, sys_inputs={"characters": characters})
    try:
        compiler.compile(format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    except typst.TypstError as error:
        quoted = "".join(_NO_GLYPH.findall(error.diagnostic))
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), quoted)
    return ""
