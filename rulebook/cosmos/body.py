"""Wounds and healing, whether a spell or a bullet is the cause."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook import words
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Sheet, Wounds
from rulebook.refusal import Refusal
from rulebook.table import Table

RULE = "cosmos#wounds"
DAMAGE_ORDER = (("END", "endurance"), ("DEX", "dexterity"), ("STR", "strength"))


def wound(table: Table, who: Character, amount: int) -> Sheet:
    wounds, left = who.sheet.wounds, amount
    for name, field in DAMAGE_ORDER:
        taken = min(left, who.sheet.current[name])
        wounds = replace(wounds, **{field: getattr(wounds, field) + taken})
        left -= taken
    return _report(table, who, replace(who.sheet, wounds=wounds), f"{who.name} takes {amount} damage")


def mend(table: Table, who: Character, amount: int) -> Sheet:
    wounds, left = who.sheet.wounds, amount
    for _, field in reversed(DAMAGE_ORDER):
        healed = min(left, getattr(wounds, field))
        wounds = replace(wounds, **{field: getattr(wounds, field) - healed})
        left -= healed
    after = replace(who.sheet, wounds=wounds, mending=0 if wounds == Wounds() else who.sheet.mending)
    return _report(table, who, after, f"{who.name} gets {amount} of healing")


def lost(sheet: Sheet) -> int:
    return sum(vars(sheet.wounds).values())


def healing_to_wake(sheet: Sheet) -> int:
    """Returns the points of healing after which STR, DEX and END are all above 0."""
    needed = healed = 0
    for name, field in reversed(DAMAGE_ORDER):
        if not sheet.current[name]:
            needed = healed + 1
        healed += getattr(sheet.wounds, field)
    return needed


def whole(sheet: Sheet) -> Sheet:
    """Returns the sheet unhurt and awake, with its FOR full, its round free and no spell locked."""
    for record in sheet.records:
        sheet = sheet.with_record(replace(record, locked=0))
    unhurt = replace(sheet, wounds=Wounds(), mending=0, out_cold=0, erased=False)
    return replace(unhurt, for_now=sheet.for_max, rested=0, busy_until=0)


def heal(table: Table, who: Character, amount: int) -> Sheet:
    """Heals by ordinary means, which do nothing for the dead."""
    if who.sheet.dead:
        table.enforce(
            [Refusal("dead", f"{who.name} is dead, and past healing unless the GM says otherwise.")]
        )
    return mend(table, who, amount)


def acting_objections(who: Character) -> Iterator[Refusal]:
    sheet = who.sheet
    if sheet.dead:
        yield Refusal("dead", f"{who.name} {'has ceased to exist' if sheet.erased else 'is dead'}.")
    elif not sheet.conscious:
        way_out = "until the clock moves on" if sheet.out_cold else "until healed"
        yield Refusal("unconscious", f"{who.name} is unconscious {way_out}.")


def condition(sheet: Sheet) -> str:
    if sheet.dead:
        return "dead"
    return "conscious" if sheet.conscious else "unconscious"


def change_of_condition(before: Sheet, after: Sheet) -> str:
    """Returns the new condition, or "" if it is as it was."""
    return "" if condition(after) == condition(before) else condition(after)


def _report(table: Table, who: Character, after: Sheet, what: str) -> Sheet:
    was, now = who.sheet.current, after.current
    changes = [f"{name} {was[name]} → {now[name]}" for name, _ in DAMAGE_ORDER if was[name] != now[name]]
    news = f" {who.name} is {condition(after)}." if change_of_condition(who.sheet, after) else ""
    detail = words.listed(changes) or "nothing changes"
    table.say(f"{what}: {detail}.{news}", RULE, about=[who.key], plain=f"{what}.{news}")
    return after
