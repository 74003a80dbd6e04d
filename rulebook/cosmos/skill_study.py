"""Studying a skill, or MAGIC. We lack the game's roll for it, so it takes its days and leaves the raise to the GM."""

from collections.abc import Iterator

from rulebook.cosmos import awakening, downtime
from rulebook.cosmos.downtime import Attempt
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Sheet
from rulebook.names import identity
from rulebook.refusal import Refusal
from rulebook.table import Table

DAYS = 45


def is_magic(skill: str) -> bool:
    return identity(skill) == identity("MAGIC")


def objections(who: Character, *, of_magic: bool, by_gm: bool = False) -> Iterator[Refusal]:
    if of_magic and who.sheet.magic is None:
        yield Refusal("not-a-medium", f"{who.name} isn’t a medium. The ritual or a school comes first.")
    elif of_magic:
        yield from awakening.magic_objections(who, awakening.next_magic(who.sheet))
    yield from downtime.objections(who, DAYS, by_gm=by_gm)


def study(table: Table, who: Character, *, of_magic: bool, by_gm: bool = False) -> tuple[Sheet, Attempt]:
    table.enforce(objections(who, of_magic=of_magic, by_gm=by_gm))
    return downtime.spend(who.sheet, DAYS), Attempt(True, DAYS)
