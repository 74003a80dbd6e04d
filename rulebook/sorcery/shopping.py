"""Planning purchases: the cheapest way to get some spells, lent GP to try a plan with, and reserving its price."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

from rulebook.sorcery import levels, spellbook
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Award, Purchase, Sheet
from rulebook.sorcery.spell import TOP_LEVEL, Spell
from rulebook.table import Table

LOAN = 0
"""The id of lent GP. No real award has it."""
PLENTY = 10**9


@dataclass(frozen=True)
class Way:
    """The level to buy first, if any, and then each spell to ask for with its price. `gp` is the total."""

    gp: int
    level: int | None
    spells: tuple[tuple[Spell, spellbook.Price], ...]


def cheapest(options: Options, sheet: Sheet, wanted: Iterable[Spell]) -> Way:
    """Returns the way to cast all these spells for the least GP, whether or not the character has that many.

    A level costs more than its two picks save, so only those that the spells need are bought. Every pick saves
    the same 1 GP, and giving each spell the lowest that fits uses as many as can be used.
    """
    spells = {spell.key: spell for spell in wanted if not _settled(options, sheet, spell)}
    ordered = sorted(spells.values(), key=lambda spell: (spell.advanced, spell.level))
    table, start = Table(), lend(sheet, PLENTY)
    needed = max((spell.level_needed for spell in ordered), default=0)
    level = needed if needed > sheet.level else None
    after = levels.buy(table, start, level) if level else start
    asked = []
    for spell in ordered:
        if not _settled(options, after, spell):
            after = spellbook.ask(table, options, after, spell, None, None)
            asked.append((spell, spellbook.paid(after.purchases[-1])))
    return Way(start.gp_free - after.gp_free, level, tuple(asked))


def _settled(options: Options, sheet: Sheet, spell: Spell) -> bool:
    """Returns whether the character can cast the spell, or has already asked for it."""
    entry = sheet.entry(spell.key)
    return bool(entry and entry.request) or not any(spellbook.cannot_cast(options, sheet, spell))


def lend(sheet: Sheet, gp: int) -> Sheet:
    """Returns a sheet with more GP, to try purchases on and never to store."""
    return replace(sheet, awards=(*sheet.awards, Award(LOAN, gp, "Lent")))


def repaid(sheet: Sheet) -> Sheet:
    """Returns the sheet without what was lent, which may leave its free GP below zero."""
    return replace(sheet, awards=tuple(each for each in sheet.awards if each.id != LOAN))


def reserve(table: Table, sheet: Sheet, purchases: Iterable[Purchase], request: str) -> Sheet:
    """Sets aside the GP and picks for these purchases, which give nothing until they are really made."""
    reserved = [
        replace(each, id=table.serial(), request=request)
        if each.kind == "spell"
        else Purchase(table.serial(), "planned", each.name, each.gp, request=request)
        for each in purchases
    ]
    return replace(sheet, purchases=(*sheet.purchases, *reserved))


def granted(sheet: Sheet, requests: Container[str]) -> Sheet:
    """Returns the sheet as if these requests for spells were approved, to try purchases on and never to store."""
    purchases = (
        replace(each, request=None) if each.request in requests else each for each in sheet.purchases
    )
    return replace(sheet, purchases=tuple(purchases))


def holding(table: Table, sheet: Sheet, gp: int, request: str) -> Sheet:
    """Sets aside GP that a request has reserved and no longer needs."""
    return reserve(table, sheet, [Purchase(0, "planned", "Reserved", gp)], request) if gp > 0 else sheet


def move_levels(sheet: Sheet, up_to: int, request: str, source: str = "") -> Sheet:
    """Makes what is reserved for these levels one plan's. With a `source`, it takes only that request's."""
    titles = {levels.title(rank) for rank in range(1, min(up_to, TOP_LEVEL) + 1)}

    def moves(each: Purchase) -> bool:
        return each.kind == "planned" and each.name in titles and source in ("", each.request)

    purchases = (replace(each, request=request) if moves(each) else each for each in sheet.purchases)
    return replace(sheet, purchases=tuple(purchases))


def release(sheet: Sheet, request: str) -> Sheet:
    """Gives back all that a plan reserved."""
    return replace(sheet, purchases=tuple(each for each in sheet.purchases if each.request != request))
