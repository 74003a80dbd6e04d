"""What passing time does: locks open, sleepers wake, and rest brings FOR back and heals."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rulebook import words
from rulebook.cosmos import body, units
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Sheet
from rulebook.cosmos.spell import Book
from rulebook.table import Table

HOURS_IN_DAY = units.DAY // units.HOUR


@dataclass(frozen=True)
class Rest:
    regained: int


def hours_for_a_point(endurance: int) -> Fraction:
    if endurance <= 14:
        return Fraction(ceil((16 - endurance) / 2))
    return Fraction(1, 2 ** (endurance - 14))


def hours_until_full(sheet: Sheet) -> Fraction:
    missing = sheet.for_max - sheet.for_now
    return max(Fraction(0), missing * hours_for_a_point(sheet.profile.endurance) - units.exact(sheet.rested))


def hours_in_words(hours: Fraction) -> str:
    whole, minutes = divmod(ceil(hours * 60), 60)
    parts = [words.count(amount, unit) for amount, unit in ((whole, "hour"), (minutes, "minute")) if amount]
    return " ".join(parts) or "no time"


def rest(table: Table, options: Options, who: Character, hours: float) -> tuple[Sheet, Rest]:
    """Rests one character. That also takes away any FOR that a critical left above the maximum."""
    sheet = who.sheet
    if sheet.dead or not hours:
        return sheet, Rest(0)
    each = hours_for_a_point(sheet.profile.endurance)
    points, spare = divmod(units.exact(hours) + units.exact(sheet.rested), each)
    force = min(sheet.for_max, sheet.for_now + points)
    after = replace(sheet, for_now=force, rested=0 if force == sheet.for_max else float(spare))
    outlook = "full" if force == sheet.for_max else f"full in {hours_in_words(hours_until_full(after))} more"
    rests = f"{who.name} rests, regaining a point each {hours_in_words(each)}"
    table.say(f"{rests}: FOR {sheet.for_now} → {force}, {outlook}.", "cosmos#rest", about=[who.key])
    return _convalesce(table, options, who.having(after), hours), Rest(max(0, force - sheet.for_now))


def _convalesce(table: Table, options: Options, who: Character, hours: float) -> Sheet:
    """Heals the wounded for each full day of rest, and keeps the hours that are left over."""
    sheet, rate = who.sheet, options.cosmos_healing_per_day
    if sheet.dead or not body.lost(sheet) or not rate:
        return sheet
    days, spare = divmod(units.exact(hours) + units.exact(sheet.mending), HOURS_IN_DAY)
    sheet = replace(sheet, mending=float(spare))
    return body.mend(table, who.having(sheet), min(days * rate, body.lost(sheet))) if days else sheet


def pass_time(table: Table, who: Character, book: Book, rounds: int) -> Sheet:
    sheet = who.sheet
    for record in sheet.records:
        if 0 < record.locked <= rounds:
            text = f"{who.name}’s {book[record.spell].name} is no longer locked."
            table.say(text, "cosmos#fumbles", about=[who.key, record.spell])
        if record.locked:
            sheet = sheet.with_record(replace(record, locked=max(0, record.locked - rounds)))
    if sheet.shared_days:
        text = f"{who.name}’s FOR training is over, and with it the days for studying spells alongside."
        table.say(text, "cosmos#downtime", about=[who.key])
    sheet = replace(sheet, out_cold=max(0, sheet.out_cold - rounds), shared_days=0)
    if sheet.conscious and not who.sheet.conscious:
        table.say(f"{who.name} comes round.", "cosmos#fumbles", about=[who.key])
    return sheet


def advance(
    table: Table,
    options: Options,
    characters: Iterable[Character],
    book: Book,
    rounds: int,
    resting: Collection[str] = (),
) -> dict[str, Sheet]:
    """Moves the clock for everyone. Those `resting` spend the whole time at rest."""
    sheets = {}
    for who in characters:
        sheets[who.key] = pass_time(table, who, book, rounds)
        if who.key in resting:
            sheets[who.key], _ = rest(table, options, who.having(sheets[who.key]), rounds / units.HOUR)
    return sheets
