"""The four metamagics: what each costs, which spells it fits, and buying it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulebook.refusal import Refusal, first
from rulebook.sorcery import ledger, spellbook
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Metamagic, Purchase, Sheet
from rulebook.sorcery.spell import Spell
from rulebook.table import Table

MOST_TURNS = 10


@dataclass(frozen=True)
class Terms:
    """A metamagic's prices. `gp` buys one rank, and `pp` pays for each of what `per` names."""

    name: str
    gp: int
    ranks: int
    pp: int
    per: str
    effect: str


# fmt: off
TERMS: dict[Metamagic, Terms] = {
    "affect-others":  Terms("Affect Others",  2, 1, 0, "cast",                 "Cast it on someone else"),
    "range-boost":    Terms("Range Boost",    1, 1, 2, "cast",                 "Double its range"),
    "duration-boost": Terms("Duration Boost", 2, 1, 1, "added turn",           "Make it last up to 10 turns"),
    "area-boost":     Terms("Area Boost",     1, 3, 2, "added target or area", "Add a target or +100% area per rank"),
}
# fmt: on


def title(kind: Metamagic, rank: int) -> str:
    return f"{TERMS[kind].name} {rank}" if TERMS[kind].ranks > 1 else TERMS[kind].name


def owned(sheet: Sheet, spell: str) -> list[str]:
    """Returns the title of each metamagic that was bought for the spell with this key."""
    return [title(kind, rank) for kind in TERMS if (rank := sheet.rank(kind, spell))]


def price(sheet: Sheet, spell: Spell, kind: Metamagic, rank: int) -> int:
    return TERMS[kind].gp * (rank - sheet.rank(kind, spell.key))


def reaches_others(sheet: Sheet, spell: Spell) -> bool:
    return spell.reach != "self" or sheet.rank("affect-others", spell.key) > 0


def misfits(spell: Spell, kind: Metamagic) -> Iterator[Refusal]:
    """Why the metamagic could never apply to the spell."""
    reason = ""
    if kind == "affect-others" and spell.reach != "self":
        reason = "it already reaches beyond its caster"
    elif kind == "range-boost" and not spell.range_m:
        reason = "it has no range to double"
    elif kind == "duration-boost":
        if spell.duration == "instant":
            reason = "it is over in an instant"
        elif spell.duration != "turns":
            reason = "it already lasts the scene"
        elif (spell.turns or 1) == 1:
            reason = "it lasts only one turn"
        elif (spell.turns or 1) >= MOST_TURNS:
            reason = f"it already lasts {MOST_TURNS} turns or more"
    if reason:
        yield Refusal("metamagic-misfit", f"{TERMS[kind].name} doesn’t fit {spell.name}: {reason}.")


def on_offer(sheet: Sheet, spell: Spell) -> list[tuple[Metamagic, int]]:
    """Each metamagic and rank that fits the spell and isn't bought yet."""
    return [
        (kind, rank)
        for kind, terms in TERMS.items()
        if first(misfits(spell, kind)) is None
        for rank in range(sheet.rank(kind, spell.key) + 1, terms.ranks + 1)
    ]


def objections(options: Options, sheet: Sheet, spell: Spell, kind: Metamagic, rank: int) -> Iterator[Refusal]:
    yield from spellbook.cannot_cast(options, sheet, spell)
    yield from misfits(spell, kind)
    if kind == "area-boost" and not reaches_others(sheet, spell):
        yield Refusal(
            "needs-affect-others", f"{spell.name} reaches only its caster. Buy Affect Others for it first."
        )
    yield from ledger.cannot_afford(sheet, title(kind, rank), price(sheet, spell, kind, rank))


def buy(
    table: Table, options: Options, sheet: Sheet, spell: Spell, kind: Metamagic, rank: int | None = None
) -> Sheet:
    """Buys the metamagic, or raises it to `rank` for the difference. No rank means the next one."""
    terms, owned = TERMS[kind], sheet.rank(kind, spell.key)
    rank = min(owned + 1, terms.ranks) if rank is None else rank
    if not 1 <= rank <= terms.ranks:
        ranks = f"ranks 1 to {terms.ranks}" if terms.ranks > 1 else "only one rank"
        raise Refusal("no-such-rank", f"{terms.name} has {ranks}.")
    if rank <= owned:
        raise Refusal("already-bought", f"You already have {title(kind, owned)} for {spell.name}.")
    exception = ledger.waive(table, objections(options, sheet, spell, kind, rank))
    gp = price(sheet, spell, kind, rank)
    purchase = Purchase(table.serial(), kind, title(kind, rank), gp, spell.key, rank, exception=exception)
    sheet = ledger.charge(sheet, purchase)
    text = f"{purchase.name} for {spell.name} costs {sheet.purchases[-1].gp} GP."
    table.say(text, "sorcery#metamagic", about=[spell.key])
    return sheet
