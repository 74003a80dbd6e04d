"""A cast, from declaring it to its last consequence."""

from collections.abc import Iterable
from dataclasses import replace

from rulebook import limits, words
from rulebook.cosmos import body, fumbles
from rulebook.cosmos.checks import sum_of
from rulebook.cosmos.declaration import NO_BOON, Declaration, Order, declared, objections, quote
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.options import Options
from rulebook.cosmos.outcome import RULE, roll_to_cast
from rulebook.cosmos.party import Character, Met, Party
from rulebook.cosmos.result import Cast
from rulebook.cosmos.spell import Spell
from rulebook.cosmos.tables import CRITICALS, roll_on
from rulebook.cosmos.training import count_use
from rulebook.cosmos.wording import boon_line
from rulebook.refusal import Refusal
from rulebook.table import Table


def declare(
    table: Table, options: Options, characters: Iterable[Character], caster: str, spell: Spell, order: Order
) -> Declaration:
    """Refuses a cast that isn't allowed, and drops the choices that the spell's kind has no use for."""
    if min(order.range, order.power, order.duration, order.correct or 0) < 0:
        raise Refusal("bad-points", "Added points can’t be negative.")
    kind, party = KINDS[spell.effect], Party(characters)
    order = replace(
        order,
        target=order.target if kind.aimed else None,
        effect=order.effect if "effect" in kind.choices else None,
        elements=order.elements if "elements" in kind.choices else (),
    )
    order = kind.checked(spell, order)
    table.enforce(objections(party, caster, spell, order))
    return declared(options, party[caster], spell, order)


def resolve(
    table: Table, characters: Iterable[Character], cast: Declaration, met: Met | None = None
) -> tuple[Party, Cast]:
    """Decides a cast against what it `met`, and returns `characters` as it leaves them.

    It is run again from the start whenever a question is answered.
    """
    party, spell = Party(characters, met), cast.spell
    who, kind = party[cast.caster], KINDS[spell.effect]
    color = spell.flash(who.sheet.color)
    flash = f" It flashes {color.lower()}." if color else " There is a flash."
    text = f"{spell.name} for {cast.points} FOR: {quote(spell, cast.order)}.{flash}"
    table.say(text, RULE, about=cast.about)

    verdict = roll_to_cast(table, cast, who, party.met.paid)
    sheet = replace(who.sheet, for_now=verdict.force)
    party.put(who.key, count_use(sheet) if verdict.works else sheet)
    form = _critical(table, party, cast) if verdict.outcome == "critical" else verdict.outcome == "clean"
    boon = NO_BOON
    if form:
        boon = spell.clean if verdict.outcome == "clean" else spell.critical
        change = boon_line(spell, boon) or "It changes no number."
        table.say(f"The form’s {verdict.outcome} result applies. {change}", RULE, about=cast.about)

    got = quote(spell, cast.order, boon)
    result = Cast(
        verdict.outcome, verdict.works, verdict.margin, got.points, got.range_m, got.power, got.rounds, form
    )
    if verdict.works:
        result = kind.take_effect(table, party, cast, boon, result)
    elif verdict.outcome == "fumble":
        result = fumbles.fumble(table, party, cast, result)
        result = replace(result, felled=body.change_of_condition(who.sheet, party[who.key].sheet))
    return party, replace(result, color=color)


def _critical(table: Table, party: Party, cast: Declaration) -> bool:
    """Rolls on the critical table, adds its gains, and says whether the form's critical result applies."""
    form, again = False, True
    while again:
        dice, row = roll_on(table, "critical", CRITICALS)
        sheet = party[cast.caster].sheet
        force = min(limits.AMOUNT, sheet.for_now + row.gain(cast.points))
        party.put(cast.caster, replace(sheet, for_now=force))
        gain = f"{sum_of(dice)} gains {cast.points} × {words.figure(float(row.times))}"
        more = ", and roll again" if row.again else ""
        text = f"Critical table: {gain}: FOR {sheet.for_now} → {force}{more}."
        table.say(text, "cosmos#criticals", about=cast.about)
        form, again = form or row.form, row.again
    return form
