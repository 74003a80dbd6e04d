"""The kinds of effect that a spell can have. All that differs between them is declared here."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook import limits, words
from rulebook.appraisal import Remark
from rulebook.cosmos import body, creation, elements, level_guide, timeshift
from rulebook.cosmos.declaration import LAST_SLOT, Declaration, Order, quote
from rulebook.cosmos.effects import EffectKind, Landing
from rulebook.cosmos.result import Cast
from rulebook.cosmos.spell import Spell
from rulebook.parts.guide import column
from rulebook.refusal import Refusal

SENSED = {
    "presence": "only whether Force is active",
    "vague": "exactly where Force is active, and its strength in vague words",
    "rough": "exactly where Force is active, with rough figures for its strength",
    "exact": "exactly where Force is active, with exact figures for its strength",
}


class Narrative(EffectKind):
    label = "Narrative"
    fields = ("dice",)
    dice_name = "roll"
    no_level = "Its numbers don’t settle a level. Add what it does, or find the guide’s line for it."

    def summary(self, spell: Spell) -> str:
        return f"Narrative, {spell.notation}" if spell.dice else "Narrative"

    def tagline(self, spell: Spell) -> str:
        return self.summary(spell) if spell.dice else "Works as described"

    def usual_metres(self, level: int) -> int:
        return max(super().usual_metres(level), level_guide.COMMUNICATION.figures[column(level)])

    def apply(self, landing: Landing, result: Cast) -> Cast:
        if landing.passage.through and landing.cast.spell.dice:
            return replace(result, rolled=landing.roll("effect", landing.cast.spell.dice))
        return result

    def keeps_running(self, landing: Landing, result: Cast) -> bool:
        return landing.passage.through


class Sense(EffectKind):
    label = "Sense"
    pattern = r"\b(?:senses?|detects?|reveals?)\b.{0,40}\b(?:force|magic)\b(?! (?:shield|field|wall))"
    hints = r"\b(?:sens|detect|reveal|perceiv)"
    fields = ("detail",)
    no_target_label = "Whatever is in range"
    no_level = "The guide gives a level for each sense affected, which only a part can say."

    def summary(self, spell: Spell) -> str:
        return "Senses Force"

    def apply(self, landing: Landing, result: Cast) -> Cast:
        if not landing.passage.through and not landing.passage.power:
            return result
        result = replace(result, sensed=landing.boon.detail if landing.passage.through else "presence")
        landing.say(f"The GM tells {SENSED[result.sensed or 'presence']}.")
        return result

    def keeps_running(self, landing: Landing, result: Cast) -> bool:
        return True


class Damage(EffectKind):
    label = "Damage"
    pattern = (
        r"\b(?:do(?:es|ing)?|deal(?:s|t|ing)?|inflict(?:s|ing)?|caus(?:es?|ing)|tak(?:es?|ing)|suffers?|receives?|for)"
        r" (?:just )?(?:dice (?:\w+ ){0,3}|(?!the |any |all |less |half |more |extra |double )(?:\w+ )?)damage\b"
        r"|^dice (?:\w+ ){0,3}damage\b|^damage:? (?:is )?dice"
    )
    hints = r"\b(?:damag|wound|hurt|harm|injur|burn|attack)"
    fields = ("dice",)
    needs_dice = True
    needs_target = True
    harms = True

    def summary(self, spell: Spell) -> str:
        return f"{spell.notation.removesuffix(' damage')} damage"

    def usual_numbers(self, level: int) -> dict[str, int | bool]:
        return {"dice": level, "duration_step": 0}

    def levels(self, spell: Spell) -> Iterator[tuple[int, str]]:
        yield level_guide.by_dice(spell)

    def apply(self, landing: Landing, result: Cast) -> Cast:
        return landing.deal_damage(result)


class Heal(EffectKind):
    label = "Heal"
    synonyms = ("healing",)
    pattern = (
        r"\b(?:heal(?:s|ed|ing)?|cures?|mends?|restores?|regains?|recovers?)\b"
        r"(?: [\w’']+){0,4} (?:damage|wounds?|hits|injur\w+)\b|\bheal(?:s|ed)?(?: \w+){0,3} dice|dice of healing"
    )
    hints = r"\b(?:heal|cur[ei]|mend|restor|regain|recover)"
    fields = ("dice",)
    dice_name = "healing"
    needs_dice = True
    no_target_label = "Yourself"
    heals = True

    def summary(self, spell: Spell) -> str:
        return f"Heals {spell.notation}"

    def usual_numbers(self, level: int) -> dict[str, int | bool]:
        return {"dice": level, "duration_step": 0, "resisted": False}

    def levels(self, spell: Spell) -> Iterator[tuple[int, str]]:
        yield level_guide.by_dice(spell)

    def apply(self, landing: Landing, result: Cast) -> Cast:
        if not landing.passage.through:
            return result
        target, party = landing.cast.order.target, landing.party
        key = target.key if target else landing.cast.caster
        healing = landing.roll("healing", landing.cast.spell.dice)
        if key in party and party[key].sheet.dead:
            text = f"{party[key].name} is dead, and past healing."
            landing.table.say(text, body.RULE, about=[key], plain=text)
            result = replace(result, restored=0)
        elif key in party:
            result = replace(result, restored=min(healing, body.lost(party[key].sheet)))
            party.put(key, body.mend(landing.table, party[key], healing))
        return replace(result, healing=healing)


class Shield(EffectKind):
    label = "Shield"
    pattern = (
        r"(?<!whether )(?<!if )(?<!through )(?<!unless )\b(?:an?|the|this) (?:\w+ ){0,2}"
        r"(?:(?:shield|barrier)\b.{0,80}\bagainst|(?:shield|barrier|wall|ward|dome|bubble|screen|shell|field|sphere)"
        r"\b.{0,80}\b(?:strength|protect(?:s|ing)?|(?:stop|block|absorb|deflect)(?:s|p?ing)?\b.{0,30}"
        r"\b(?:damage|attacks?|blows|missiles|arrows|bullets|spells|magic|matter)))\b"
    )
    hints = r"\b(?:shield|barrier|wall|ward|protect|stop|block|absorb|deflect|field|prevent|reduc)"
    fields = ("dice",)
    dice_name = "strength"
    needs_dice = True
    takes_any_dice = False
    aimed = False
    is_shield = True
    no_level = "The guide has no line for shields. The standard one has 1D per point of power at level 1."

    def summary(self, spell: Spell) -> str:
        return f"Shield, {spell.dice}D of strength per point of power"

    def usual_numbers(self, level: int) -> dict[str, int | bool]:
        return {"dice": 1, "resisted": False, "radius": True}

    def usual_rounds(self, level: int) -> int:
        return 30 * level

    def remarks(self, spell: Spell) -> Iterator[Remark]:
        if spell.dice > spell.level:
            text = f"{spell.dice}D of strength per point of power is more than a die for each level."
            yield Remark("strong-shield", text)
        if spell.permanent:
            text = "The shield never runs out, so they can be piled up between fights."
            yield Remark("permanent-shield", text)

    def checked(self, spell: Spell, order: Order) -> Order:
        dice = spell.dice * quote(spell, order).power
        if dice > limits.DICE:
            advice = f"That shield takes {dice:,} dice; a roll has at most {limits.DICE}. Lower its power."
            raise Refusal("too-many-dice", advice)
        return order

    def apply(self, landing: Landing, result: Cast) -> Cast:
        spell = landing.cast.spell
        dice = spell.dice * quote(spell, landing.cast.order).power
        return replace(result, strength=landing.roll("strength", dice))

    def keeps_running(self, landing: Landing, result: Cast) -> bool:
        return True


class Counter(EffectKind):
    label = "Counter"
    pattern = r"\b(?:dispels?|counters?|negates?|cancels?)\b.{0,60}\b(?:spells?|effects?|force|magic)\b"
    hints = r"\b(?:dispel|counter|negat|cancel)"
    mishaps = ("feed",)
    aimed = False
    choices = ("effect",)
    no_level = "The guide has no line for counters. The standard one has power 1 + 1 per FOR at level 1."

    def summary(self, spell: Spell) -> str:
        return "Dispels a spell"

    def usual_numbers(self, level: int) -> dict[str, int | bool]:
        return {"duration_step": 0, "resisted": False}

    def apply(self, landing: Landing, result: Cast) -> Cast:
        if landing.cast.order.effect is None:
            power = result.power
            landing.say(f"It dispels a spell of power {power} or less. The GM says whether that is enough.")
        elif landing.passage.through and not landing.party.find(landing.cast.order.effect):
            return replace(result, aim_gone=True)
        elif landing.passage.through:
            landing.party.end(landing.cast.order.effect)
            return replace(result, dispelled=True)
        return result


class Create(EffectKind):
    """Makes elements. Aimed at someone, it only does damage."""

    label = "Create"
    synonyms = ("creation",)
    pattern = r"\b(?:creates?|makes?)\b.{0,40}\b(?:elements?|atoms)\b"
    hints = r"\b(?:creat|element|atom)"
    fields = ("dice", "period", "grams", "elements")
    takes_any_dice = False
    mishaps = ("wrong-element",)
    usually_unaimed = True
    no_target_label = "Nobody: just make it"
    choices = ("elements",)
    harms = True

    def summary(self, spell: Spell) -> str:
        return f"Makes elements up to {elements.within_reach(spell)[-1].name}"

    def details(self, spell: Spell) -> str:
        mass = f"{spell.grams:,} g of the heaviest per point of power"
        return f"{self.summary(spell)}; {mass}; {spell.dice}D inside a being"

    def quoted(self, cast: Declaration, power: int) -> Iterator[str]:
        if not cast.order.target:
            made = elements.make(cast.spell, elements.element(cast.order.elements[0]), power)
            yield f"{words.figure(made.grams)} g of {made.element}"

    def usual_numbers(self, level: int) -> dict[str, int | bool]:
        at = column(level)
        return {"dice": level, "period": at + 1, "grams": level_guide.GRAMS[at], "permanent": True}

    def levels(self, spell: Spell) -> Iterator[tuple[int, str]]:
        yield level_guide.by_elements(spell)
        yield level_guide.by_dice(spell)

    def rolls_amount(self, order: Order) -> bool:
        return order.target is not None

    def checked(self, spell: Spell, order: Order) -> Order:
        symbols = [elements.element(text).symbol for text in order.elements] or ["H"]
        return replace(order, elements=tuple(dict.fromkeys(symbols)))

    def apply(self, landing: Landing, result: Cast) -> Cast:
        if landing.cast.order.target:
            return landing.deal_damage(result)
        return creation.create(landing.table, landing.cast, landing.boon.elements, result)


class TimeShift(EffectKind):
    label = "Time shift"
    pattern = (
        r"\b(?:carr(?:y|ies)|moves?|sends?|shifts?|takes?|travels?|transports?)\b.{0,80}"
        r"\b(?:through time|in time to|(?:in)?to the (?:past|future))\b"
    )
    hints = r"\b(?:time|past|future)\b"
    fields = ("kilograms", "steering")
    mishaps = ("random-slot",)
    aimed = False
    choices = ("slot",)

    def summary(self, spell: Spell) -> str:
        return f"Moves {spell.kilograms:,} kg through time per point of power"

    def quoted(self, cast: Declaration, power: int) -> Iterator[str]:
        yield f"{cast.spell.kilograms * power:,} kg"

    def usual_numbers(self, level: int) -> dict[str, int | bool]:
        kilograms = level_guide.MASS_MOVED.figures[column(level)]
        return {"kilograms": kilograms, "duration_step": 0, "resisted": False}

    def levels(self, spell: Spell) -> Iterator[tuple[int, str]]:
        yield level_guide.MASS_MOVED.covering(spell.kilograms)

    def checked(self, spell: Spell, order: Order) -> Order:
        if not 1 <= order.aimed_slot <= LAST_SLOT:
            raise Refusal("bad-slot", f"Pick a slot from 1 to {LAST_SLOT} for the shift.")
        return order

    def apply(self, landing: Landing, result: Cast) -> Cast:
        return timeshift.shift(landing.table, landing.party, landing.cast, landing.boon, result)


# By the name that spells store, which has at most 10 characters. The editor offers them in this order.
KINDS: dict[str, EffectKind] = {
    "narrative": Narrative(),
    "sense": Sense(),
    "damage": Damage(),
    "heal": Heal(),
    "shield": Shield(),
    "counter": Counter(),
    "create": Create(),
    "time-shift": TimeShift(),
}
