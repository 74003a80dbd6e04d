"""Raising FOR."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook import limits, words
from rulebook.cosmos import checks, downtime
from rulebook.cosmos.downtime import Attempt
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Sheet
from rulebook.odds import Odds, chance
from rulebook.refusal import Refusal
from rulebook.table import Table

RULE = "cosmos#training"
MOST_USES = 3


def count_use(sheet: Sheet) -> Sheet:
    return replace(sheet, uses=min(MOST_USES, sheet.uses + 1))


def ceiling(sheet: Sheet) -> int:
    return min(limits.AMOUNT, sheet.species.count * sheet.species.sides + sheet.species.bonus)


def failures(sheet: Sheet) -> int:
    return sheet.training_failures if sheet.training_for == sheet.for_max else 0


def objections(options: Options, who: Character, *, by_gm: bool = False) -> Iterator[Refusal]:
    if who.sheet.for_max >= ceiling(who.sheet):
        yield Refusal("species-maximum", f"Training can’t take this species’ FOR past {ceiling(who.sheet)}.")
    yield from downtime.objections(who, options.cosmos_training_days, by_gm=by_gm)


def train(
    table: Table, options: Options, who: Character, instructor: int = 0, *, by_gm: bool = False
) -> tuple[Sheet, Attempt]:
    table.enforce(objections(options, who.as_met, by_gm=by_gm))
    roll = _roll(table, options, who.as_met, instructor)
    days = options.cosmos_training_days
    sheet = replace(downtime.spend(who.sheet, days), uses=0, shared_days=days)
    if roll.works:
        for_max, for_now = (min(limits.AMOUNT, force + 1) for force in (sheet.for_max, sheet.for_now))
        table.say(f"Maximum FOR {sheet.for_max} → {for_max}.", RULE, about=[who.key])
        sheet = replace(sheet, for_max=for_max, for_now=for_now, training_for=0, training_failures=0)
    else:
        table.say("The failure adds 1 to the next try at this FOR.", RULE, about=[who.key])
        sheet = replace(sheet, training_for=sheet.for_max, training_failures=failures(sheet) + 1)
    return sheet, Attempt(roll.works, days, roll.total)


def train_odds(options: Options, who: Character, instructor: int = 0) -> Odds:
    return Odds.of(chance(lambda table: _roll(table, options, who, instructor).works))


def _roll(table: Table, options: Options, who: Character, instructor: int) -> checks.Check:
    sheet, dice = who.sheet, who.sheet.species
    teaching = ("Instructor", instructor)
    if instructor <= 0 or not checks.roll_ten(table, who, "instructor", "The teacher’s roll", teaching).works:
        instructor = 0
    bonuses = (("failures", failures(sheet)), ("teacher", instructor), ("uses", sheet.uses))
    bonus, goal = sum(amount for _, amount in bonuses), sheet.for_max + 1
    low = options.cosmos_training == "roll-low"

    def rises(natural: int) -> bool:
        return natural + dice.bonus <= goal + bonus if low else natural + dice.bonus + bonus >= goal

    faces = table.roll("train", dice.count, dice.sides, by=rises, purpose="the training")
    if low:
        helps = "".join(f", {name} {words.signed(amount)}" for name, amount in bonuses if amount)
        working = f"{checks.sum_of(faces, ('', dice.bonus))}, needing {goal + bonus} or less (FOR + 1{helps})"
    else:
        working = f"{checks.sum_of(faces, ('', dice.bonus), *bonuses)}, needing {goal} or more"
    works = rises(sum(faces))
    table.say(f"Training: {working}: {'made' if works else 'failed'}.", RULE, about=[who.key])
    return checks.Check(works, sum(faces) + dice.bonus + (0 if low else bonus))
