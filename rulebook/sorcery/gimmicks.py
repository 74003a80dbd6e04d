"""Ordinary gimmicks, which anyone buys at their GP cost and uses for their PP cost."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulebook import names
from rulebook.parts import kinds
from rulebook.refusal import Refusal
from rulebook.running import Running
from rulebook.sorcery import effects, ledger, vitals
from rulebook.sorcery.options import Options
from rulebook.sorcery.party import SYSTEM, Party
from rulebook.sorcery.plan import Plan, Quote
from rulebook.sorcery.sheet import Purchase, Sheet
from rulebook.sorcery.spell import Spell
from rulebook.table import Table


def pp_to_use(listed: Spell) -> int:
    """Returns the PP that one use costs. A permanent gimmick is always on, and costs PP only as a spell."""
    return 0 if listed.duration == "permanent" else listed.pp


def objections(
    options: Options, sheet: Sheet, name: str, gp: int, pp: int, listed: Spell | None
) -> Iterator[Refusal]:
    """Yields what stands in the way of buying it. `listed` is the catalogue's gimmick of that name."""
    if listed and listed.is_spell and options.sorcery_spells_exclusive:
        yield Refusal("spells-exclusive", f"{listed.name} is a spell, and only Sorcery gives spells here.")
    if any(names.identity(gimmick.name) == names.identity(name) for gimmick in sheet.bought("gimmick")):
        yield Refusal("already-bought", f"You already have {name}.", f"The character already has {name}.")
    if listed:
        yield from _mispriced(listed, gp, pp)
    yield from ledger.cannot_afford(sheet, name, gp)


def _mispriced(listed: Spell, gp: int, pp: int) -> Iterator[Refusal]:
    if gp != listed.level * (listed.steps_at(gp) or 1):
        price = f"{listed.level} GP{' for each step' if listed.gp_per_step else ''}"
        yield Refusal("price-differs", f"{listed.name} costs {price} in the catalogue, not {gp}.")
    if listed.duration != "permanent" and pp != listed.pp:
        yield Refusal("price-differs", f"{listed.name} takes {listed.pp} PP in the catalogue, not {pp}.")


def buy(
    table: Table,
    options: Options,
    sheet: Sheet,
    name: str,
    gp: int | None,
    pp: int | None,
    listed: Spell | None = None,
) -> Sheet:
    """Buys a gimmick. A price that is left out is the catalogue's."""
    if listed:
        name = listed.name
        gp = listed.level if gp is None else gp
        pp = pp_to_use(listed) if pp is None else pp
    if gp is None:
        raise Refusal("no-price", f"{name} isn’t in the catalogue, so give its GP cost.")
    pp = pp or 0
    exception = ledger.waive(table, objections(options, sheet, name, gp, pp, listed))
    return ledger.charge(sheet, Purchase(table.serial(), "gimmick", name, gp, pp=pp, exception=exception))


def find(sheet: Sheet, gimmick_id: int) -> Purchase:
    for gimmick in sheet.bought("gimmick"):
        if gimmick.id == gimmick_id:
            return gimmick
    raise Refusal("no-such-gimmick", "That gimmick isn’t on the sheet.")


def use(table: Table, sheet: Sheet, gimmick: Purchase, pp: int | None = None) -> Sheet:
    """Pays the gimmick's PP, or `pp` when this use costs something else. Concentration is undisturbed."""
    pp = gimmick.pp if pp is None else pp
    table.enforce(vitals.cannot_pay(sheet, gimmick.name, pp))
    return replace(sheet, pp=max(0, sheet.pp - pp))


def permanent(owner: str, bought: Purchase, listed: Spell) -> Running | None:
    """Returns a permanent gimmick as a spell that is always on, or None for any other. The GP paid set its steps."""
    if listed.duration != "permanent":
        return None
    steps = listed.steps_at(bought.gp)
    return Running(
        name=bought.name,
        bearer=owner,
        system=SYSTEM,
        spell=listed.key,
        caster=owner,
        parts=kinds.as_cast(listed.parts, steps or 1),
        hp_per_turn=listed.hp_per_turn * (steps or 1),
        gives=listed.strength(steps),
    )


def reach(bought: Purchase, listed: Spell) -> Quote:
    """Returns what a use gives. The GP paid set its number of steps."""
    steps = listed.steps_at(bought.gp)
    turns = (listed.turns or 1) if listed.duration == "turns" else None
    return Quote((), steps, listed.level, listed.strength(steps), turns, listed.range_m, None, False)


def aiming_objections(plan: Plan) -> Iterator[Refusal]:
    if plan.spell.reach == "self" and any(each.character != plan.caster for each in plan.targets):
        yield Refusal("caster-only", f"{plan.spell.name} reaches only its owner.")


def regenerate(table: Table, party: Party, key: str, always_on: Iterable[Running]) -> Party:
    """Heals as a turn opens, by each gimmick that isn't also running on its owner as a spell."""
    as_spells = {each.spell for each in party.borne_by(key) if each.stage == "running" and not each.on}
    for gimmick in always_on:
        if gimmick.spell not in as_spells:
            party = effects.regenerate(table, party, key, gimmick.spell, gimmick.name, gimmick.hp_per_turn)
    return party
