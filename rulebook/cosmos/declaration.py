"""The first step of a cast: what the medium asks for, what it costs, and whether it is allowed.

A cast can wait for a decision while the game goes on, so a `Declaration` keeps all that it needs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulebook import limits, words
from rulebook.cosmos import body, checks, elements, units
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character, Party
from rulebook.cosmos.spell import METRES, Boon, Spell
from rulebook.modifiers import NONE, Modifiers
from rulebook.refusal import Refusal

LAST_SLOT = 35
# One day, the shortest shift that isn't dangerous.
USUAL_SLOT = 3
NO_BOON = Boon()


@dataclass(frozen=True)
class Target:
    """A character, by `key`, or anyone else. `force` counts only for those who have no Cosmos sheet.

    The GM is asked for an "unknown" FOR when it is needed. A `secret` one stays out of the open working.
    """

    name: str
    key: str = ""
    force: int | Literal["none", "unknown"] = "unknown"
    secret: bool = False
    bears: bool = False
    """Whether they have a sheet of any game, on which the spell can run."""


@dataclass(frozen=True)
class Order:
    """The caster's choices. `range`, `power` and `duration` are added points of FOR.

    `against` is a target number set by the GM. `effect` is the running spell that a counter aims at.
    `elements` come in order of preference. `correct` is the most FOR to spend on a shift's error; the caster
    is asked for it, and for `clean`, when they are None. With `ask_elements`, they are asked for any further
    element that the roll allows.
    """

    range: int = 0
    power: int = 0
    duration: int = 0
    calm: bool = False
    modifier: int = 0
    against: int | None = None
    target: Target | None = None
    shortfall: Literal["ask", "pay", "fail"] = "ask"
    effect: int | None = None
    elements: tuple[str, ...] = ()
    slot: int | None = None
    toward: Literal["past", "future"] = "future"
    correct: int | None = None
    clean: Literal["power", "flux"] | None = None
    ask_elements: bool = False

    @property
    def aimed_slot(self) -> int:
        return USUAL_SLOT if self.slot is None else self.slot


@dataclass(frozen=True)
class Quote:
    """What a cast costs in FOR and what that buys. `rounds` is None for a permanent spell."""

    points: int
    range_m: int | float
    power: int
    rounds: int | None

    def __str__(self) -> str:
        return f"{units.length(self.range_m)}, power {words.figure(self.power)}, {units.span(self.rounds)}"


@dataclass(frozen=True)
class Declaration:
    """A cast as it was declared. `force` is the caster's FOR before paying, which the matrix uses."""

    caster: str
    spell: Spell
    order: Order
    magic: int
    level_modifier: int
    force: int
    wounds_wait: bool = False
    """Whether its wounds to another land only as the round ends."""
    modifiers: Modifiers = NONE
    secret: bool = False
    usual_target: int = checks.TARGET
    """The campaign's casting target when it was declared."""

    @property
    def target_number(self) -> int:
        if self.order.against is not None:
            return self.order.against
        return self.usual_target - 1 if self.order.calm else self.usual_target

    @property
    def bonuses(self) -> tuple[tuple[str, int], ...]:
        own = ("MAGIC", self.magic), ("level", self.level_modifier), ("modifier", self.order.modifier)
        return *own, *self.modifiers.of("cast")

    @property
    def points(self) -> int:
        return price(self.spell, self.order)

    @property
    def about(self) -> tuple[str, str]:
        return self.caster, self.spell.key

    def margin(self, natural: int) -> int:
        return natural + sum(bonus for _, bonus in self.bonuses) - self.target_number


def price(spell: Spell, order: Order) -> int:
    return spell.unity + order.range + order.power + order.duration


def quote(spell: Spell, order: Order, boon: Boon = NO_BOON) -> Quote:
    reach = units.exact(spell.range_base) + order.range * units.exact(spell.range_step)
    rounds = spell.duration_base + order.duration * spell.duration_step
    return Quote(
        price(spell, order),
        units.plain(reach * METRES[spell.range_unit] * boon.range_times),
        min(limits.AMOUNT, (spell.power_base + order.power * spell.power_step) * boon.power_times),
        None if spell.permanent else rounds * boon.duration_times,
    )


def declared(options: Options, who: Character, spell: Spell, order: Order) -> Declaration:
    """Returns the cast with this medium's numbers and the campaign's, whether or not it is allowed."""
    return Declaration(
        who.key,
        spell,
        order,
        who.sheet.magic or 0,
        level_modifier(options, spell.level),
        who.sheet.for_now,
        modifiers=who.modifiers,
        usual_target=options.cosmos_cast_target,
    )


def level_modifier(options: Options, level: int) -> int:
    return {"above-first": 1 - level, "full": -level, "none": 0}[options.cosmos_level_dm]


def caster_objections(who: Character, spell: Spell, points: int) -> Iterator[Refusal]:
    """Yields why the medium can't cast the spell for this much FOR at any target."""
    sheet, record = who.sheet, who.sheet.record(spell.key)
    yield from body.acting_objections(who)
    if not record.known:
        yield Refusal("not-known", f"{who.name} doesn’t know {spell.name}. Learn it first.")
    elif record.standing != "ready":
        rounds = words.count(spell.level, "round")
        yield Refusal("not-ready", f"{spell.name} isn’t ready. Readying it takes {rounds}.")
    if not sheet.magic:
        yield Refusal("needs-magic", "Casting a spell from its form needs MAGIC-1, which the GM awards.")
    if record.locked:
        yield Refusal("locked", f"A fumble has locked {spell.name} for another {units.span(record.locked)}.")
    if lacking := sheet.lacks(spell):
        needs = words.listed(map(str, lacking))
        yield Refusal("needs-skill", f"{spell.name} needs {needs}, unless the GM waives that.")
    if points > sheet.for_now:
        way_out = "Add fewer points, or rest." if sheet.for_now >= spell.unity else "Rest first."
        yield Refusal("not-enough-for", f"That takes {points} FOR; {who.name} has {sheet.for_now}. {way_out}")


def objections(party: Party, caster: str, spell: Spell, order: Order) -> Iterator[Refusal]:
    yield from caster_objections(party[caster], spell, price(spell, order))
    for what, step in spell.steps.items():
        if getattr(order, what) and not step:
            yield Refusal("fixed", f"The {what} of {spell.name} is fixed, so points can’t be added to it.")
    for symbol in order.elements:
        wanted = elements.element(symbol)
        if wanted.period > spell.period:
            last = elements.within_reach(spell)[-1].name
            yield Refusal("element-too-heavy", f"{spell.name} can’t make {wanted.name}, only up to {last}.")
    if order.effect is not None:
        maker, _ = party.effect(order.effect)
        if maker.key == caster:
            advice = "A counter dispels another medium’s spell. End your own for free."
            yield Refusal("own-effect", advice, "A counter dispels only another medium’s spell.")
