"""What we rely on in typst's error text. Run these before raising its cap in pyproject.toml."""

from spells.printing import fonts
from spells.printing.glyph_probe import missing_glyphs


def test_every_missing_glyph_is_named_whether_typst_quotes_it_or_escapes_it():
    ideograph, hieroglyph, private_use = "漢", "\U00013000", "\U0010fffd"
    missing = missing_glyphs(f"é{ideograph}Ж{hieroglyph}{private_use}", fonts.library(system=False))
    assert sorted(missing) == [ideograph, hieroglyph, private_use]


def test_nothing_is_named_when_the_fonts_have_every_glyph():
    assert missing_glyphs("éЖ♠", fonts.library(system=False)) == ""
