"""What a medium can expect of a spell for each amount of FOR put into it, and of inventing it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import ceil

from rulebook.averages import average_amount
from rulebook.cosmos import forecast, learning, reach, syllabus
from rulebook.cosmos.declaration import NO_BOON, Declaration, Order, Target, declared, quote
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character, Party
from rulebook.cosmos.spell import Boon, Spell
from rulebook.dice import Expression, Term

# Up to this many added points, every split is tried. Above it, only the amounts that just beat a shield or spell.
EVERY_SPLIT = 40
CHART_ROWS = 5
THING = Target("a thing", force="none")


@dataclass(frozen=True)
class Way:
    """One way to cast a spell, and what comes of it on average, a failure counting as no damage.

    `amount` is the damage or healing that reaches the target, and None if its dice can't be averaged.
    """

    order: Order
    points: int
    outright: Fraction
    works: Fraction
    cost: Fraction
    amount: Fraction | None


@dataclass(frozen=True)
class Invention:
    """The chance of inventing a spell at the next try, and the average days until it is invented."""

    chance: Fraction
    average_days: Fraction


def best_ways(
    characters: Iterable[Character], cast: Declaration, secret: Collection[str] = ()
) -> tuple[list[Way], str]:
    """Returns a way for each amount of added power, and a note of what the odds leave out.

    The likeliest to work comes first, and then the cheapest. `secret` characters' sheets are ignored.
    """
    known, cast, note = forecast.as_known(characters, cast, secret)
    party = Party(known)
    orders = [replace(cast.order, power=added, shortfall="pay") for added in _powers(party, cast)]
    ways = _weigh(party, cast, orders)
    return sorted(ways, key=lambda way: (-way.works, way.cost, way.points)), note


def by_force_spent(options: Options, who: Character, spell: Spell) -> list[Way]:
    """Returns a few casts at a thing without FOR, from unity alone up to all the FOR that the medium has.

    Added points go into power, unless that is fixed. It is empty if the medium can't pay the unity.
    """
    sheet, order = who.sheet, Order(target=THING if KINDS[spell.effect].aimed else None, shortfall="pay")
    if sheet.for_now < spell.unity:
        return []
    cast = declared(options, who, spell, order)
    grows = what_grows(spell)
    spare = sheet.for_now - spell.unity if grows else 0
    points = sorted({spare * row // (CHART_ROWS - 1) for row in range(CHART_ROWS)})
    orders = [replace(order, **{grows or "power": added}) for added in points]  # type: ignore[arg-type]
    return _weigh(Party([who]), cast, orders)


def what_grows(spell: Spell) -> str:
    """Returns what `by_force_spent` adds its points to, or "" if everything is fixed."""
    return next((what for what in ("power", "range", "duration") if spell.steps[what]), "")


def invention(options: Options, who: Character, spell: Spell) -> Invention:
    sheet = who.sheet.with_record(replace(who.sheet.record(spell.key), instructor=0))
    chance = learning.study_odds(who.having(sheet), spell).works
    return Invention(chance, syllabus.expected_days(options, who, spell, learning.Terms("invention")))


def _powers(party: Party, cast: Declaration) -> list[int]:
    """Returns the added points of power that are worth weighing."""
    spell = cast.spell
    spare = party[cast.caster].sheet.for_now - (cast.points - cast.order.power)
    if not spell.power_step or spare <= 0:
        return [0]
    aimed_at = party.find(cast.order.effect)
    needed = sum(shield.power for shield in reach.in_the_way(party, cast))
    needed += aimed_at[1].power if aimed_at else 1
    # A clean or critical result can multiply the power, and so need fewer points.
    just_enough = {
        ceil((Fraction(needed, boon.power_times) - spell.power_base) / spell.power_step)
        for boon in (NO_BOON, spell.clean, spell.critical)
    }
    return sorted(added for added in {*range(EVERY_SPLIT + 1), *just_enough} if 0 <= added <= spare)


def _weigh(party: Party, declared: Declaration, orders: list[Order]) -> list[Way]:
    @cache
    def passes(power: int, unresisted: bool) -> Fraction:
        return forecast.chance_to_pass(party, declared, Boon(unresisted=unresisted), power)

    def way(cast: Declaration) -> Way:
        @cache
        def through(boon: Boon) -> Fraction:
            return passes(quote(cast.spell, cast.order, boon).power, boon.unresisted)

        found = forecast.prospects(party[cast.caster], cast, through)
        amount: Fraction | None = Fraction(0)
        for boon, share in found.boons.items():
            each = _average(cast, boon)
            amount = None if amount is None or each is None else amount + share * through(boon) * each
        return Way(cast.order, cast.points, found.outright, found.works, found.cost, amount)

    return [way(replace(declared, order=order)) for order in orders]


def _average(cast: Declaration, boon: Boon) -> Fraction | None:
    """Returns the average damage or healing of a cast that has got through."""
    if not KINDS[cast.spell.effect].rolls_amount(cast.order):
        return Fraction(0)
    dice = cast.spell.roll
    if boon.top_dice:
        dice = Expression((Term(dice.highest),))
    return average_amount(dice, boon.dice_times, boon.bonus + boon.bonus_per_power * cast.order.power)
