"""Becoming a medium, the undisciplined spells of MAGIC-0, and the step up to a discipline."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rulebook import words
from rulebook.cosmos import body, checks, downtime
from rulebook.cosmos.downtime import Attempt
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Note, Sheet
from rulebook.cosmos.training import count_use
from rulebook.names import identity
from rulebook.odds import Odds, chance
from rulebook.refusal import Refusal
from rulebook.table import Table

RULE = "cosmos#awakening"
RITUAL_DAYS = 7
LONGEST_RITUAL = 100
SCHOOL_DAYS = 45
SAVES_IN_A_ROW = 3


@dataclass(frozen=True)
class Ritual:
    works: bool
    days: int
    soc_lost: bool


@dataclass(frozen=True)
class Improvised:
    works: bool
    notebook: int | None = None


def objections(who: Character, days: int, *, by_gm: bool = False) -> Iterator[Refusal]:
    if who.sheet.magic is not None:
        yield Refusal("already-a-medium", f"{who.name} is already a medium.")
    yield from downtime.objections(who, days, by_gm=by_gm)


def ritual(
    table: Table, who: Character, days: int = RITUAL_DAYS, *, by_gm: bool = False
) -> tuple[Sheet, Ritual]:
    if not 1 <= days <= LONGEST_RITUAL:
        raise Refusal("bad-days", f"A ritual lasts 1 to {LONGEST_RITUAL} days.")
    met = who.as_met
    table.enforce(objections(met, days, by_gm=by_gm))
    failed_on = next((day for day in range(1, days + 1) if not _save(table, met, day)), None)
    sheet, profile = downtime.spend(who.sheet, failed_on or days), who.sheet.profile
    if failed_on:
        table.say(f"The ritual breaks off on day {failed_on}.", RULE, about=[who.key])
    else:
        sheet = _awake(table, who, replace(sheet, origin="alone"))
    unnoticed = checks.roll_under(table, who, "soc", "SOC", met.sheet.profile.social, checks.SAVE_DICE).works
    soc_lost = bool(failed_on and not unnoticed and profile.social)
    if soc_lost:
        sheet = replace(sheet, profile=replace(profile, social=profile.social - 1))
        table.say(f"Word gets round: SOC {profile.social} → {profile.social - 1}.", RULE, about=[who.key])
    return sheet, Ritual(not failed_on, failed_on or days, soc_lost)


def awaken(table: Table, who: Character, days: int = 1, *, by_gm: bool = False) -> tuple[Sheet, Attempt]:
    """Tries once a day in a school to make a medium, for up to `days` days."""
    if not 1 <= days <= SCHOOL_DAYS:
        raise Refusal("bad-days", f"A school’s course lasts 1 to {SCHOOL_DAYS} days.")
    met = who.as_met
    table.enforce(objections(met, days, by_gm=by_gm))
    for day in range(1, days + 1):
        if _day_at_school(table, met, met.sheet.school_days + day):
            sheet = replace(downtime.spend(who.sheet, day), origin="school", school_days=0)
            return _awake(table, who, sheet), Attempt(True, day)
    courses, failed = divmod(who.sheet.school_days + days, SCHOOL_DAYS)
    text = "The course runs out, and starts over." if courses else f"That was day {failed} of {SCHOOL_DAYS}."
    table.say(text, RULE, about=[who.key])
    return replace(downtime.spend(who.sheet, days), school_days=failed), Attempt(False, days)


def ritual_odds(who: Character, days: int = RITUAL_DAYS) -> Odds:
    return Odds.of(chance(lambda table: _save(table, who)) ** days)


def awaken_odds(who: Character, days: int = 1) -> Odds:
    return Odds.of(Fraction(1) - (1 - chance(lambda table: _day_at_school(table, who))) ** days)


def _save(table: Table, who: Character, day: int = 1) -> bool:
    force, title = who.sheet.for_max, f"Day {day}, save"
    return checks.roll_under(table, who, "save", "FOR", force, checks.SAVE_DICE, title=title, rule=RULE).works


def _day_at_school(table: Table, who: Character, day: int = 1) -> bool:
    day_of_course = (day - 1) % SCHOOL_DAYS + 1
    return all(_save(table, who, day_of_course) for _ in range(SAVES_IN_A_ROW))


def _awake(table: Table, who: Character, sheet: Sheet) -> Sheet:
    table.say(f"{who.name} is a medium, with MAGIC-{sheet.magic or 0}.", RULE, about=[who.key])
    return replace(sheet, magic=sheet.magic or 0)


def improvise_objections(who: Character) -> Iterator[Refusal]:
    yield from body.acting_objections(who)
    if who.sheet.magic is None:
        yield Refusal("not-a-medium", f"{who.name} isn’t a medium. The ritual or a school gives MAGIC-0.")
    elif who.sheet.magic:
        yield Refusal("disciplined", "From MAGIC-1 on, a medium casts only spells written on the form.")
    if not who.sheet.for_now:
        yield Refusal("not-enough-for", f"A try takes 1 FOR; {who.name} has none. Rest first.")


def improvise(
    table: Table, who: Character, text: str = "", *, edu: bool = False, skill: str = ""
) -> tuple[Sheet, Improvised]:
    """Tries an undisciplined spell. The GM may ask for an `edu` save too, which a `skill` roll replaces."""
    table.enforce(improvise_objections(who.as_met))
    works = _try_something(table, who.as_met, edu, skill)
    sheet = replace(who.sheet, for_now=max(0, who.sheet.for_now - 1))
    table.say(f"The try costs 1: FOR {who.sheet.for_now} → {sheet.for_now}.", RULE, about=[who.key])
    if not works:
        return sheet, Improvised(False)
    text = text.strip() or "An undisciplined spell"
    undisciplined = (note for note in sheet.notebook if not note.level)
    note = next((note for note in undisciplined if identity(note.text) == identity(text)), None)
    if note is None:
        note = Note(table.serial(), text)
        sheet = replace(sheet, notebook=(*sheet.notebook, note))
    return count_use(sheet), Improvised(True, note.id)


def improvise_odds(who: Character, *, edu: bool = False, skill: str = "") -> Odds:
    return Odds.of(chance(lambda table: _try_something(table, who, edu, skill)))


def _try_something(table: Table, who: Character, edu: bool, skill: str) -> bool:
    if skill:
        checks.held_skill(who, skill)
    if not checks.roll_ten(table, who, "cast", "An undisciplined spell", rule=RULE).works:
        return False
    if skill:
        return checks.skill_roll(table, who, skill).works
    return not edu or checks.edu_save(table, who).works


def noted(sheet: Sheet, note_id: int) -> Note:
    for note in sheet.notebook:
        if note.id == note_id:
            return note
    raise Refusal("no-such-note", "That entry is no longer in the notebook.")


def drop_note(sheet: Sheet, note_id: int) -> Sheet:
    dropped = noted(sheet, note_id)
    return replace(sheet, notebook=tuple(note for note in sheet.notebook if note != dropped))


def magic_objections(who: Character, magic: int | None) -> Iterator[Refusal]:
    intelligence = who.sheet.profile.intelligence
    if magic is not None and magic > intelligence:
        yield Refusal("magic-above-int", f"MAGIC can’t be above INT, and {who.name} has INT {intelligence}.")


def next_magic(sheet: Sheet) -> int:
    """Returns the MAGIC that the GM awards next: at least 1, since MAGIC-0 comes of awakening."""
    return (sheet.magic or 0) + 1


def require_rise(who: Character, magic: int) -> None:
    if who.sheet.magic is not None and magic <= who.sheet.magic:
        raise Refusal("already-has", f"{who.name} already has {rank(who.sheet.magic)}.")


def award_magic(table: Table, who: Character, magic: int | None) -> Sheet:
    table.enforce(magic_objections(who, magic))
    sheet = who.sheet
    table.say(f"{who.name} goes from {rank(sheet.magic)} to {rank(magic)}.", "cosmos#limits", about=[who.key])
    if magic and not sheet.magic and sheet.notebook:
        spells = words.count(len(sheet.notebook), "undisciplined spell")
        table.say(f"The magic is now disciplined: write up or drop {spells}.", RULE, about=[who.key])
    return replace(sheet, magic=magic)


def rank(magic: int | None) -> str:
    return "no MAGIC" if magic is None else f"MAGIC-{magic}"


def found_school(table: Table, who: Character, name: str, color: str) -> Sheet:
    if who.sheet.founded:
        raise Refusal("already-founded", f"{who.name} has already founded {who.sheet.founded}.")
    if not who.sheet.magic:
        table.enforce([Refusal("needs-magic", "Founding a school needs MAGIC-1, which the GM awards.")])
    return replace(who.sheet, school=name, color=color, founded=name)
