"""Ordinary gimmicks, which anyone buys at their GP cost and uses for their PP cost."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook.refusal import Refusal
from rulebook.sorcery import ledger, vitals
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Purchase, Sheet
from rulebook.sorcery.spell import Spell
from rulebook.table import Table


def objections(options: Options, sheet: Sheet, name: str, gp: int, listed: Spell | None) -> Iterator[Refusal]:
    """`listed` is the catalogue's gimmick of that name, if it has one."""
    if listed and listed.is_spell and options.sorcery_spells_exclusive:
        yield Refusal("spells-exclusive", f"{listed.name} is a spell, and only Sorcery gives spells here.")
    if any(gimmick.name.casefold() == name.casefold() for gimmick in sheet.bought("gimmick")):
        yield Refusal("already-bought", f"You already have {name}.")
    yield from ledger.cannot_afford(sheet, name, gp)


def buy(
    table: Table, options: Options, sheet: Sheet, name: str, gp: int, pp: int, listed: Spell | None = None
) -> Sheet:
    exception = ledger.waive(table, objections(options, sheet, name, gp, listed))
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
