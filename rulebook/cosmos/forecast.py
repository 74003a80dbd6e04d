"""The exact odds of a cast, found by running its own steps one at a time and combining them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from rulebook.cosmos.casting import boon_for
from rulebook.cosmos.declaration import NO_BOON, Declaration, quote
from rulebook.cosmos.fumbles import drained
from rulebook.cosmos.outcome import OUTCOMES, roll_to_cast
from rulebook.cosmos.party import Character, Party
from rulebook.cosmos.reach import reach, resistible
from rulebook.cosmos.spell import Boon
from rulebook.cosmos.tables import CRITICALS, FUMBLES, R, roll_on
from rulebook.odds import Odds, chance, explore
from rulebook.table import Table


def _row_chances(rows: Sequence[R]) -> dict[R, Fraction]:
    return explore(lambda table: roll_on(table, "table", rows)[1])


CRITICAL_CHANCES = _row_chances(CRITICALS)
FUMBLE_CHANCES = _row_chances(FUMBLES)
# A row that rolls again already brings the form's result, or the drain, so the first roll settles those.
FORM_CHANCE = sum(share for row, share in CRITICAL_CHANCES.items() if row.form)
CRITICAL_ROLLS = 1 / sum((share for row, share in CRITICAL_CHANCES.items() if not row.again), Fraction(0))


@dataclass(frozen=True)
class Prospects:
    """What a caster can expect of a cast.

    `outright` is the chance that it works for its price, and `by_paying` the further chance that it works once
    a shortfall is paid. `cost` is the average fall in FOR. `outcomes` are those of the casting roll.
    """

    outright: Fraction
    by_paying: Fraction
    cost: Fraction
    outcomes: Mapping[str, Fraction]

    @property
    def works(self) -> Fraction:
        return self.outright + self.by_paying


def prospects(
    who: Character, cast: Declaration, passes: Callable[[Boon], Fraction] = lambda boon: Fraction(1)
) -> Prospects:
    """Returns the exact prospects of a cast, counting each shortfall that the caster can afford as paid.

    `passes` gives the chance that a working spell gets past its target's defences. By default there are none.
    """
    outcomes: dict[str, Fraction] = dict.fromkeys(OUTCOMES, Fraction(0))
    works = dict(outcomes)
    force = Fraction(0)
    verdicts = explore(lambda table: roll_to_cast(table, cast, who), answers={"shortfall:": True})
    for verdict, weight in verdicts.items():
        outcomes[verdict.outcome] += weight
        left, form = Fraction(verdict.force), Fraction(verdict.outcome == "clean")
        if verdict.outcome == "critical":
            gain = sum(share * row.gain(cast.points) for row, share in CRITICAL_CHANCES.items())
            left += CRITICAL_ROLLS * gain
            form = Fraction(FORM_CHANCE)
        elif verdict.outcome == "fumble":
            left = Fraction(sum(share * drained(row, verdict.force) for row, share in FUMBLE_CHANCES.items()))
        force += weight * left
        if verdict.works:
            boon = boon_for(cast.spell, verdict.outcome, bool(form))
            works[verdict.outcome] += weight * (form * passes(boon) + (1 - form) * passes(NO_BOON))
    by_paying = works.pop("forced")
    return Prospects(sum(works.values(), Fraction(0)), by_paying, who.sheet.for_now - force, outcomes)


def cast_odds(characters: Iterable[Character], cast: Declaration, secret: Collection[str] = ()) -> Odds:
    """Returns the odds of a cast, counting a shortfall as paid and ignoring `secret` characters' sheets.

    The figures are the `outright`, `by_paying` and `cost` of its `Prospects`; `cast`, the chance that the spell
    works before anything stops it; and `passes`, the chance that a working spell gets through.
    """
    known = [each for each in characters if each.key == cast.caster or each.key not in secret]
    cast, note = _without_unknowns(Party(known), cast)

    @cache
    def passes(boon: Boon) -> Fraction:
        def through(table: Table) -> bool:
            passage = reach(table, Party(known), cast, boon, quote(cast.spell, cast.order, boon).power)
            return passage is None or passage.through

        return chance(through)

    found = prospects(Party(known)[cast.caster], cast, passes)
    cast_works = 1 - found.outcomes["failed"] - found.outcomes["fumble"]
    figures = {
        "cast": cast_works,
        "passes": found.works / cast_works,
        "cost": found.cost,
        "outright": found.outright,
        "by_paying": found.by_paying,
    }
    if found.works < cast_works:
        note = f"The outcomes are those of the casting roll, before any shield or resistance. {note}".strip()
    labels = {str(key): label for key, label in OUTCOMES.items()}
    return Odds(found.works, found.outcomes, labels, figures, note)


def _without_unknowns(party: Party, cast: Declaration) -> tuple[Declaration, str]:
    order, target = cast.order, cast.order.target
    if order.effect is not None and not party.find(order.effect):
        unaimed = replace(order, effect=None)
        return replace(cast, order=unaimed), "This leaves out the power of what you aim at."
    if target and target.key not in party and target.force == "unknown":
        note = f"This leaves out {target.name}’s defences, which only the GM knows."
        unopposed = replace(order, target=replace(target, force="none"))
        return replace(cast, order=unopposed), note if resistible(cast) or target.key else ""
    return cast, ""
