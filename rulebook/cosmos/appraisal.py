"""A spell held against the level guide, and against other spells."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from math import floor

from rulebook import words
from rulebook.appraisal import Remark, Verdict, apart, level_remarks
from rulebook.averages import typical_amount
from rulebook.cosmos import standard, units
from rulebook.cosmos.spell import HIGHEST_LEVEL, METRES, Spell
from rulebook.dice import Expression, Pool, Term

ONE_DIE = Fraction(7, 2)
COLUMNS = len(standard.GUIDE_GRAMS)
# The guide leaves out range and power. These are the most that pass without remark, for each level.
USUAL_METRES, USUAL_POWER = 20, 2
COMMUNICATION_METRES = (10, 10**5, 10**6, 10**7, 10**8)
NO_LINE = {
    "narrative": "Its numbers don’t settle a level. Find the line of the guide that fits its description.",
    "sense": "The guide gives a level for each sense affected, which only the description can say.",
    "shield": "The guide has no line for shields. The standard one has 1D per point of power at level 1.",
    "counter": "The guide has no line for counters. The standard one has power 1 + 1 per FOR at level 1.",
}


def dice_of(spell: Spell) -> Expression:
    if spell.expression:
        return Expression.parse(spell.expression)
    return Expression((Term(Pool(spell.dice) if spell.dice else 0),))


def judge(spell: Spell, *, fumble_in_words: bool = False) -> Verdict:
    level, basis = max(
        _guide_lines(spell), default=(None, NO_LINE.get(spell.effect, "")), key=lambda line: line[0] or 0
    )
    remarks = [*level_remarks(spell.level, level, "the guide suggests"), *_oddities(spell)]
    if not spell.mishaps and not fumble_in_words:
        remarks.append(
            Remark("no-fumble", "It has no fumble result, so it is safer than any standard spell.")
        )
    return Verdict(level, basis, tuple(remarks))


def distance(spell: Spell, other: Spell) -> float:
    """Returns how unlike two spells are. A different effect outweighs any likely difference in numbers."""
    return (
        100 * (spell.effect != other.effect)
        + 1.5 * abs(spell.level - other.level)
        + 2 * apart(typical_amount(dice_of(spell)), typical_amount(dice_of(other)))
        + (apart(spell.grams, other.grams) + apart(spell.kilograms, other.kilograms)) / 2
        + (apart(_metres(spell), _metres(other)) + apart(spell.duration_base, other.duration_base)) / 4
        + apart(spell.power_base, other.power_base)
        + apart(spell.unity, other.unity)
        + (spell.resisted != other.resisted) / 2
    )


def _guide_lines(spell: Spell) -> Iterator[tuple[int | None, str]]:
    """Yields each level that the spell's numbers call for, with the guide's line for it."""
    if spell.effect == "create":
        # Each period below the heaviest that a level can make doubles the grams.
        levels = count(spell.period)
        yield _line("Elements", next(n for n in levels if spell.grams <= _grams(n) * 2 ** (n - spell.period)))
    if spell.effect == "time-shift":
        yield _line("Mass moved in time", next(n for n in count(1) if spell.kilograms <= _kilograms(n)))
    if spell.effect in ("damage", "heal", "create"):
        average = typical_amount(dice_of(spell))
        level, line = _line("Damage or healing", max(1, floor(average / ONE_DIE + Fraction(1, 2))))
        yield level, f"{line} Its dice average {words.decimal(average)}." if spell.expression else line


def _line(name: str, level: int) -> tuple[int, str]:
    column = min(level, COLUMNS)
    onward = " This carries the line on." if level > COLUMNS else ""
    cell = standard.LEVEL_GUIDE[name][column - 1]
    return min(level, HIGHEST_LEVEL), f"{name} at level {column}: {cell}.{onward}"


def _grams(level: int) -> int:
    return standard.GUIDE_GRAMS[0] << (level - 1)


def _kilograms(level: int) -> int:
    return int(standard.GUIDE_KILOGRAMS[min(level, COLUMNS) - 1] * 4 ** max(0, level - COLUMNS))


def _metres(spell: Spell) -> Fraction:
    """Returns the greater of the base range and what a point adds to it."""
    return units.exact(max(spell.range_base, spell.range_step)) * METRES[spell.range_unit]


def _oddities(spell: Spell) -> Iterator[Remark]:
    level = spell.level
    if spell.effect in ("damage", "create") and spell.dice and not spell.resisted:
        yield Remark(
            "unresisted", "FOR doesn’t resist it. The standard spells that harm must win on the matrix."
        )
    if spell.effect in ("damage", "heal", "shield") and not spell.dice:
        yield Remark("no-dice", "It rolls no dice, so a plain success does next to nothing.")
    usual = USUAL_METRES * level
    if spell.effect == "narrative":
        usual = max(usual, COMMUNICATION_METRES[min(level, COLUMNS) - 1])
    if _metres(spell) > usual:
        reach = units.length(units.plain(_metres(spell)))
        yield Remark(
            "long-range",
            f"A range of {reach} is far beyond level {level}: up to {units.length(usual)} is usual.",
        )
    if (power := max(spell.power_base, spell.power_step)) > USUAL_POWER * level:
        text = f"Power {power:,} is far beyond level {level}: up to {USUAL_POWER * level} is usual."
        yield Remark("high-power", text)
    if spell.effect == "shield" and spell.dice > level:
        text = f"{spell.dice}D of strength per point of power is more than a die for each level."
        yield Remark("strong-shield", text)
    if spell.effect == "shield" and spell.permanent:
        yield Remark("permanent-shield", "The shield never runs out, so they can be piled up between fights.")
