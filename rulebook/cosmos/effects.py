"""What each of the eight kinds of spell does once it works."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulebook import limits, words
from rulebook.cosmos import body, elements, shields, timeshift, timing, units
from rulebook.cosmos.declaration import Declaration, quote
from rulebook.cosmos.party import Party
from rulebook.cosmos.reach import reach
from rulebook.cosmos.result import Cast
from rulebook.cosmos.sheet import Effect
from rulebook.cosmos.shields import Passage
from rulebook.cosmos.spell import Boon, Kind
from rulebook.dice import Expression, Rolled
from rulebook.table import Table
from rulebook.tape import Choice, Question

RULE = "cosmos#effects"
SENSED = {
    "presence": "only whether Force is active",
    "vague": "exactly where Force is active, and its strength in vague words",
    "rough": "exactly where Force is active, with rough figures for its strength",
    "exact": "exactly where Force is active, with exact figures for its strength",
}


@dataclass(frozen=True)
class Working:
    """A spell that has worked, and how far it got."""

    table: Table
    party: Party
    cast: Declaration
    boon: Boon
    passage: Passage

    def say(self, text: str) -> None:
        self.table.say(text, RULE, about=self.cast.about)

    def roll(self, name: str, count: int) -> int:
        """Rolls the effect's dice, with whatever a clean or critical result does to them."""
        boon = self.boon
        rolled = self._dice(name, count)
        bonus = boon.bonus + boon.bonus_per_power * self.cast.order.power
        total = min(limits.AMOUNT, max(0, rolled.total) * boon.dice_times + bonus)
        terms = [rolled.sum]
        if boon.dice_times > 1:
            terms.append(f"× {boon.dice_times}")
        if bonus > 0:
            terms.append(words.signed(bonus))
        working = ", ".join(terms)
        self.say(f"{name.capitalize()}: {working}" + ("." if working == str(total) else f" = {total}."))
        return total

    def _dice(self, name: str, count: int) -> Rolled:
        if self.cast.spell.expression:
            expression = Expression.parse(self.cast.spell.expression)
            if self.boon.top_dice:
                return Rolled(expression.highest, f"{expression} at its highest")
            return expression.roll(self.table, name, f"the {name}")
        if self.boon.top_dice:
            return Rolled(6 * count, f"{count}D, all sixes")
        dice = self.table.roll(name, count, purpose=f"the {name}")
        return Rolled(sum(dice), words.added(dice) or "0")


def take_effect(table: Table, party: Party, cast: Declaration, boon: Boon, result: Cast) -> Cast:
    met = Party(party.met.characters)
    standing = met.running()
    passage = reach(table, met, cast, boon, result.power)
    broken = tuple(effect.id for _, effect in standing if not met.find(effect.id))
    for shield in broken:
        party.end(shield)
    result = replace(result, overcame=passage.through if passage else None, broken=broken)
    working = Working(table, party, cast, boon, passage or Passage(result.power))
    result = EFFECTS[cast.spell.effect](working, result)
    return _keep_running(working, result) if _runs(working, result) else result


def _narrate(working: Working, result: Cast) -> Cast:
    if working.passage.through and working.cast.spell.dice:
        return replace(result, rolled=working.roll("effect", working.cast.spell.dice))
    return result


def _sense(working: Working, result: Cast) -> Cast:
    if not working.passage.through and not working.passage.power:
        return result
    result = replace(result, sensed=working.boon.detail if working.passage.through else "presence")
    working.say(f"The GM tells {SENSED[result.sensed or 'presence']}.")
    return result


def _damage(working: Working, result: Cast) -> Cast:
    table, party = working.table, working.party
    passage, target = working.passage, working.cast.order.target
    if not passage.through and passage.stopped_by is None:
        return result
    damage = working.roll("damage", working.cast.spell.dice)
    if passage.stopped_by is not None and not party.find(passage.stopped_by):
        working.say("The shield has gone since, so the damage is lost.")
    elif passage.stopped_by is not None:
        shields.wear(table, party, passage.stopped_by, damage)
        if not party.find(passage.stopped_by):
            result = replace(result, broken=(*result.broken, passage.stopped_by))
    elif target and target.key in party and working.cast.wounds_wait and target.key != working.cast.caster:
        party.put(target.key, timing.put_off(table, party[target.key], damage))
    elif target and target.key in party:
        before = party[target.key]
        party.put(target.key, body.wound(table, before, damage))
        result = replace(result, felled=body.change_of_condition(before.sheet, party[target.key].sheet))
    elif target:
        text = f"{target.name} takes {damage} damage, whatever its armour."
        table.say(text, RULE, about=[target.key] if target.key else [])
    return replace(result, damage=damage)


def _heal(working: Working, result: Cast) -> Cast:
    if not working.passage.through:
        return result
    target, party = working.cast.order.target, working.party
    key = target.key if target else working.cast.caster
    healing = working.roll("healing", working.cast.spell.dice)
    if key in party and party[key].sheet.dead:
        text = f"{party[key].name} is dead, and past healing."
        working.table.say(text, body.RULE, about=[key], plain=text)
        result = replace(result, restored=0)
    elif key in party:
        result = replace(result, restored=min(healing, sum(vars(party[key].sheet.wounds).values())))
        party.put(key, body.mend(working.table, party[key], healing))
    return replace(result, healing=healing)


def _shield(working: Working, result: Cast) -> Cast:
    spell = working.cast.spell
    dice = spell.dice * quote(spell, working.cast.order).power
    return replace(result, strength=working.roll("strength", dice))


def _counter(working: Working, result: Cast) -> Cast:
    if working.cast.order.effect is None:
        power = result.power
        working.say(f"It dispels a spell of power {power} or less. The GM says whether that is enough.")
    elif working.passage.through:
        working.party.end(working.cast.order.effect)
        return replace(result, dispelled=True)
    return result


def _create(working: Working, result: Cast) -> Cast:
    if working.cast.order.target:
        return _damage(working, result)
    wanted = [elements.element(symbol) for symbol in working.cast.order.elements[: working.boon.elements]]
    while working.cast.order.ask_elements and len(wanted) < working.boon.elements:
        if not (more := _more_elements(working, wanted)):
            break
        wanted += more
    return conjure(working.table, working.cast, wanted, result)


def _more_elements(working: Working, wanted: list[elements.Element]) -> list[elements.Element]:
    """Asks the caster what else a clean or critical creation is to make."""
    others = [each for each in elements.within_reach(working.cast.spell) if each not in wanted]
    if not others:
        return []
    choices = [Choice(each.symbol, each.name.capitalize()) for each in others]
    if 1 < len(others) <= working.boon.elements - len(wanted):
        choices.append(Choice("all", "All of them"))
    choices.append(Choice(None, "Nothing more"))
    prompt = (
        f"Besides {words.listed(each.name for each in wanted)}, it can make another element for free. Which?"
    )
    question = Question("element", "player", prompt, "element", tuple(choices), tag=str(len(wanted)))
    answer = working.table.ask(question)
    return [each for each in others if answer in (each.symbol, "all")]


def conjure(table: Table, cast: Declaration, wanted: list[elements.Element], result: Cast) -> Cast:
    made = tuple(elements.make(cast.spell, each, result.power) for each in wanted)
    amounts = (f"{words.figure(lot.grams)} g of {each.name}" for lot, each in zip(made, wanted, strict=True))
    table.say(f"It makes {words.listed(amounts)}.", "cosmos#creation", about=cast.about)
    return replace(result, made=made, grams=sum(lot.grams for lot in made))


def _shift(working: Working, result: Cast) -> Cast:
    return timeshift.shift(working.table, working.party, working.cast, working.boon, result)


EFFECTS: dict[Kind, Callable[[Working, Cast], Cast]] = {
    "narrative": _narrate,
    "sense": _sense,
    "damage": _damage,
    "heal": _heal,
    "shield": _shield,
    "counter": _counter,
    "create": _create,
    "time-shift": _shift,
}


def _runs(working: Working, result: Cast) -> bool:
    """Whether the spell stays on the sheet. One that works at once does only if it lasts some rounds."""
    if result.rounds == 0 or not working.passage.power:
        return False
    if working.cast.spell.effect in ("shield", "sense"):
        return True
    lasting = working.cast.spell.effect == "narrative" or (result.rounds or 0) > 1
    return lasting and working.passage.through


def _keep_running(working: Working, result: Cast) -> Cast:
    cast, sheet = working.cast, working.party[working.cast.caster].sheet
    shield = cast.spell.effect == "shield"
    effect = Effect(
        id=working.table.serial(),
        spell=cast.spell.key,
        name=cast.spell.name,
        power=working.passage.power,
        rounds=result.rounds,
        range_m=result.range_m,
        shield=shield,
        strength=result.strength or 0,
        inside=(cast.caster,) if shield else (),
    )
    working.party.put(cast.caster, replace(sheet, effects=(*sheet.effects, effect)))
    lasts = "until it is ended" if result.rounds is None else f"for {units.span(result.rounds)}"
    working.say(f"It {'stands' if shield else 'runs'} {lasts}, at power {effect.power}.")
    return replace(result, effect=effect.id)
