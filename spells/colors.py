"""The tints that pages and paper have for the colour of a spell or a school, which is stored as free text."""

import re
from typing import NamedTuple


class Tint(NamedTuple):
    """`flash` is the colour itself, and `ink` a shade of it that can be read on paper."""

    flash: str
    ink: str
    synonyms: str = ""


# static/systems/cosmos.css has a class for each.
TINTS = {
    "red": Tint(
        "#d5303c", "#b0212d", "reddish crimson scarlet ruby blood vermilion maroon carmine cherry garnet"
    ),
    "amber": Tint("#f09a1a", "#914b00", "orange copper saffron peach apricot fire flame ember tangerine"),
    "yellow": Tint("#f5d92e", "#6e5c00", "yellowish gold golden lemon ochre citrine topaz"),
    "green": Tint("#2e9e55", "#1b6835", "greenish emerald jade lime olive moss mint viridian"),
    "teal": Tint("#1fb5ad", "#086560", "turquoise cyan aqua aquamarine"),
    "blue": Tint("#2f6fe0", "#2253b8", "bluish azure sapphire navy cobalt cerulean ultramarine"),
    "violet": Tint("#8a4be0", "#6b35b8", "purple purplish indigo lilac lavender mauve amethyst plum"),
    "pink": Tint("#ee62a8", "#a32067", "pinkish rose rosy magenta fuchsia coral"),
    "brown": Tint("#94602f", "#764a22", "brownish bronze tan umber sepia rust russet beige"),
    "silver": Tint("#b9c0cc", "#505a6a", "silvery grey gray steel ash ashen smoke slate"),
    "white": Tint("#ffffff", "#5f5a50", "whitish ivory pearl snow cream bone"),
    "black": Tint("#111111", "#1d1829", "ebony jet obsidian onyx charcoal"),
}
_NAMES = {word: name for name, tint in TINTS.items() for word in (name, *tint.synonyms.split())}


def tint_name(color: str) -> str:
    """Returns the tint of the first colour in some words, such as "red" for "Deep crimson", or "" if none is."""
    words = re.findall("[a-z]+", color.lower())
    return next((_NAMES[word] for word in words if word in _NAMES), "")
