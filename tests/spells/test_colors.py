"""The tints of spells and schools."""

import re
from pathlib import Path

import pytest

from characters.templatetags.play import tint
from spells import entries
from spells.colors import TINTS
from spells.printing import documents

STATIC = Path(__file__).parents[2] / "static"


@pytest.mark.parametrize(
    "color", ["Blue", "Green", "Red", "Silver", "Amber", "Black", "White", "Yellow", "Violet"]
)
def test_each_of_the_first_schools_has_a_tint_of_its_own(color):
    assert tint(color) == f"tint tint-{color.lower()}"


@pytest.mark.parametrize(
    ("typed", "classes"),
    [
        ("Deep CRIMSON, with silver sparks", "tint tint-red"),
        ("sea-green", "tint tint-green"),
        ("Tired", ""),
        ("Octarine", ""),
        ("Any", ""),
        ("", ""),
        ('"><b class="gold">', "tint tint-yellow"),
    ],
)
def test_whatever_is_typed_gives_a_known_tint_or_none(typed, classes):
    assert tint(typed) == classes


def channels(color):
    return [byte / 255 for byte in bytes.fromhex(color[1:])]


def luminance(rgb):
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in rgb]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", TINTS)
def test_a_tint_is_the_same_on_paper_and_has_aa_contrast_in_both_schemes(name):
    rule = re.search(rf"\.tint-{name} {{(.*?)}}", (STATIC / "systems/cosmos.css").read_text(), re.DOTALL)[1]
    shades = dict(re.findall(r"--(\w+): (#\w+)", rule))
    assert (shades["flash"], shades["light"]) == TINTS[name][:2]
    theme = (STATIC / "css/theme.css").read_text()
    for place, scheme in enumerate(["light", "dark"]):
        text = channels(shades[scheme])
        page, surface, sunk = (
            channels(re.findall(rf"--{each}: (#\w+)", theme)[place]) for each in ("page", "surface", "sunk")
        )
        wash = [0.1 * ink + 0.9 * paper for ink, paper in zip(text, surface, strict=True)]
        for ground in (page, surface, sunk, wash):
            darker, lighter = sorted(map(luminance, (text, ground)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_a_spell_has_its_tint_in_the_catalogue_on_its_page_and_on_paper(group):
    spell = group.spell("Damage 1")
    assert "swatch tint tint-red" in group.player.page(f"{group.url}/spells?system=cosmos&q=Damage+1")
    assert "tint tint-red" in group.player.page(f"/spells/{spell}")
    gm = group.gm.user.seats.get()
    red, any_color = entries.find(gm, spell), entries.find(gm, group.spell("Force Shield 1"))
    contents, *forms = documents.book("Book", [red, any_color]).parts
    cards = documents.cards("Cards", [red, any_color]).parts[0].spells
    expected = [TINTS["red"].flash, ""]
    assert [each.flash for each in forms] == [each.flash for each in cards] == contents.flashes == expected
    assert [each.accent for each in forms] == [TINTS["red"].ink, contents.accent]
