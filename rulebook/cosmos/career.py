"""A sheet as a whole: whether it keeps the game's limits, and what its medium can do next."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulebook import words
from rulebook.cosmos import awakening, training
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Sheet, Wounds, levels
from rulebook.cosmos.spell import Book
from rulebook.refusal import Refusal


@dataclass(frozen=True)
class Advice:
    """A next step, and the action that takes it."""

    action: str
    text: str


def starting_objections(options: Options, sheet: Sheet) -> Iterator[Refusal]:
    """Yields the limits that a player's new character is past. The GM's characters have none."""
    if (sheet.magic or 0) > options.cosmos_starting_magic:
        advice = f"A new character has at most MAGIC-{options.cosmos_starting_magic}. The GM awards more."
        yield Refusal("starting-magic", advice)


def broken_limits(who: Character, book: Book) -> Iterator[Refusal]:
    """Yields the limits that a sheet breaks. A sheet from paper can break them, and so can an overruling."""
    sheet = who.sheet
    yield from awakening.magic_objections(who, sheet.magic)
    for spell in (book[key] for key in sheet.known):
        if spell.level > (sheet.magic or 0):
            has = awakening.rank(sheet.magic)
            yield Refusal("level-above-magic", f"{spell.name} is level {spell.level}; {who.name} has {has}.")
    known, ready = levels(sheet.known, book), levels(sheet.ready, book)
    if known > sheet.known_limit:
        advice = f"Known spells add up to {known} levels; INT × MAGIC is {sheet.known_limit}."
        yield Refusal("no-room", advice)
    if ready > sheet.ready_limit:
        yield Refusal("too-many-ready", f"Ready spells add up to {ready} levels; INT is {sheet.ready_limit}.")


def settled(before: Sheet, after: Sheet) -> Sheet:
    """Returns the edited sheet with its wounds capped by its profile, and its FOR by a lowered maximum."""
    profile, wounds = after.profile, after.wounds
    lowered = after.for_max < before.for_max and after.for_now == before.for_now
    force = min(after.for_now, after.for_max) if lowered else after.for_now
    return replace(
        after,
        for_now=force,
        mending=after.mending if wounds != Wounds() else 0,
        rested=after.rested if force < after.for_max else 0,
        wounds=Wounds(
            min(wounds.endurance, profile.endurance),
            min(wounds.dexterity, profile.dexterity),
            min(wounds.strength, profile.strength),
        ),
    )


def next_steps(options: Options, sheet: Sheet, book: Book) -> Iterator[Advice]:
    """Yields what the medium can do next, the most pressing first."""
    if sheet.dead:
        return
    if sheet.magic is None:
        yield Advice("awaken", "Become a medium: alone by the ritual, or with an instructor in a school.")
    elif sheet.magic == 0:
        yield Advice("improvise", "Try an undisciplined spell. Those that work go in your notebook.")
        yield Advice("magic", "Ask the GM for MAGIC-1 when the story has earned it.")
    else:
        yield from _disciplined_steps(sheet, book)
    if sheet.for_max < training.ceiling(sheet):
        yield Advice(
            "train", f"Train for {options.in_words['training']} to raise FOR to {sheet.for_max + 1}."
        )


def _disciplined_steps(sheet: Sheet, book: Book) -> Iterator[Advice]:
    if sheet.known and not sheet.ready:
        yield Advice("ready", "Make a spell ready, so that you can cast it.")
    if sheet.notebook:
        notes = words.count(len(sheet.notebook), "spell")
        yield Advice("notebook", f"Write up or drop {notes} in your notebook.")
    if sheet.origin == "alone" and not sheet.school:
        yield Advice("school", "You taught yourself, so found a school of your own.")
    if sheet.studying:
        names = [book[record.spell].name for record in sheet.studying]
        yield Advice("study", f"Study {words.listed(names, 'or')}.")
    if (room := sheet.known_limit - levels(sheet.known, book)) > 0:
        more = words.count(room, "more level")
        yield Advice("learn", f"Learn or invent a spell: you have room for {more}.")
    else:
        yield Advice("learn", "Your memory is full: a new spell has to replace old ones.")


def force_objections(sheet: Sheet) -> Iterator[Refusal]:
    """Objects to FOR that is typed above its maximum, where only a critical can lift it."""
    if sheet.for_now > sheet.for_max:
        yield Refusal("above-maximum", f"FOR can’t be {sheet.for_now}, above its maximum of {sheet.for_max}.")
