"""What it takes to learn several spells: MAGIC, skills, room and time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rulebook.cosmos import learning
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.scores import Skill
from rulebook.cosmos.sheet import levels
from rulebook.cosmos.spell import Book, Spell

# Only a natural 2 fails, so no bonus makes a study likelier than this.
BEST_CHANCE = Fraction(35, 36)


@dataclass(frozen=True)
class Needs:
    """What a medium needs in order to learn some spells.

    `room` is the total of the levels that they would then know, and `magic` the least MAGIC that allows that.
    `skills` are those that they lack. `days` is the average time, supposing that they have that MAGIC.
    """

    magic: int
    skills: tuple[Skill, ...]
    room: int
    days: Fraction


def needs(
    options: Options, who: Character, book: Book, courses: Sequence[tuple[Spell, learning.Terms]]
) -> Needs:
    sheet = who.sheet
    new = {spell.key: (spell, terms) for spell, terms in courses if spell.key not in sheet.known}.values()
    forgotten = {key for _, terms in new for key in terms.forget}
    kept = tuple(key for key in sheet.known if key not in forgotten)
    room = levels(kept, book) + sum(spell.level for spell, _ in new)
    magic = max([ceil(room / max(1, sheet.profile.intelligence)), *(spell.level for spell, _ in new)])
    lacking = sorted((skill for spell, _ in new for skill in sheet.lacks(spell)), key=lambda each: each.level)
    highest = {skill.key: skill for skill in lacking}
    able = who.having(replace(sheet, magic=max(magic, sheet.magic or 0)))
    days = sum((expected_days(options, able, spell, terms) for spell, terms in new), Fraction(0))
    return Needs(magic, tuple(highest[key] for key in sorted(highest)), room, days)


def expected_days(options: Options, who: Character, spell: Spell, terms: learning.Terms) -> Fraction:
    """Returns the average days of study until it succeeds. Each failure makes the next try likelier."""
    if terms.method == "known" or terms.note is not None:
        return Fraction(0)
    instructor = terms.instructor if terms.method == "school" else 0
    record = replace(who.sheet.record(spell.key), instructor=instructor)
    tries, still_failing = Fraction(0), Fraction(1)
    while True:
        chance = learning.study_odds(who.having(who.sheet.with_record(record)), spell).works
        if chance == BEST_CHANCE:
            return (tries + still_failing / chance) * options.study_days(terms.method)
        tries += still_failing
        still_failing *= 1 - chance
        record = replace(record, failures=record.failures + 1)
