"""A spell as one character meets it: whether they can cast it, or what learning it would cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, Field

from characters.engine.world import World
from rulebook.refusal import Refusal, first
from rulebook.sorcery import gimmicks, metamagic, spellbook, vitals
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Sheet
from rulebook.sorcery.spell import TOP_LEVEL
from spells.entries import Entry

ADVANCED = TOP_LEVEL + 1


def unlisted(sheet: Sheet, entry: Entry) -> Iterator[Refusal]:
    """Yields a refusal for a draft, or for an archived spell that the character doesn't know."""
    if entry.spell.is_draft:
        yield Refusal("not-approved", f"{entry.name} still needs the GM’s approval.")
    elif entry.spell.archived and entry.key not in sheet.spellbook:
        yield Refusal("archived", f"{entry.name} has been taken out of the catalogue.")


@dataclass(frozen=True)
class Offer:
    options: Options
    sheet: Sheet
    entry: Entry

    @cached_property
    def _unavailable(self) -> Refusal | None:
        refusal = first(spellbook.cannot_cast(self.options, self.sheet, self.entry.rules))
        return refusal or first(unlisted(self.sheet, self.entry))

    @cached_property
    def status(self) -> Literal["known", "asked", "gimmick", "new"]:
        if purchase := self.sheet.entry(self.entry.key):
            return "asked" if purchase.request else "known"
        if not self.entry.rules.is_spell:
            return "gimmick"
        return "new" if self._unavailable else "known"

    @cached_property
    def cannot_cast(self) -> Refusal | None:
        return self._unavailable or first(vitals.cannot_pay(self.sheet, "It", self.entry.rules.base_pp))

    @cached_property
    def cannot_learn(self) -> Refusal | None:
        if self.status == "gimmick":
            return self.cannot_buy
        return first(spellbook.objections(self.options, self.sheet, self.entry.rules))

    @cached_property
    def cannot_buy(self) -> Refusal | None:
        """Why the character can't buy it as an ordinary gimmick, if they can't."""
        spell = self.entry.rules
        objections = gimmicks.objections(self.options, self.sheet, spell.name, spell.level, spell.pp, spell)
        return first(unlisted(self.sheet, self.entry)) or first(objections)

    @property
    def learnable(self) -> bool:
        return self.status == "new" and not self.cannot_learn

    @property
    def price(self) -> spellbook.Price:
        if self.status == "gimmick":
            return spellbook.Price(self.entry.rules.level)
        return spellbook.price(self.options, self.sheet, self.entry.rules)

    @property
    def boosts(self) -> list[str]:
        ranks = ((kind, self.sheet.rank(kind, self.entry.key)) for kind in metamagic.TERMS)
        return [metamagic.title(kind, rank) for kind, rank in ranks if rank]

    @property
    def improvable(self) -> bool:
        return not self._unavailable and bool(metamagic.on_offer(self.sheet, self.entry.rules))


class Filters(BaseModel):
    q: str = ""
    level: int | None = Field(
        None, ge=0, le=ADVANCED, description=f"{ADVANCED} stands for every advanced spell."
    )
    reach: Literal["", "self", "others", "area"] = ""
    concentration: bool | None = None
    can: Literal["", "learn", "cast"] = ""

    def admit(self, offer: Offer) -> bool:
        spell = offer.entry.rules
        return (
            self.level in (None, ADVANCED if spell.advanced else spell.level)
            and self.reach in ("", spell.reach)
            and self.concentration in (None, spell.concentration)
            and (self.can != "learn" or offer.learnable)
            and (self.can != "cast" or not offer.cannot_cast)
        )


def browse(world: World, sheet: Sheet, filters: Filters) -> list[Offer]:
    """Returns the catalogue's offers that pass the filters, with archived spells that the character knows."""
    options = world.options("sorcery")
    found = world.catalogue("sorcery", filters.q)
    if not filters.q:
        known = world.spells(sheet.spellbook).values()
        found += [entry for entry in known if entry.spell.archived and world.sees_spell(entry.key)]
    offers = (Offer(options, sheet, entry) for entry in found)
    return sorted(filter(filters.admit, offers), key=_place)


def repertoire(world: World, sheet: Sheet) -> list[Offer]:
    """Returns the character's own spells."""
    options = world.options("sorcery")
    if not options.sorcery_spellbook:
        return [offer for offer in browse(world, sheet, Filters()) if offer.status == "known"]
    book = world.spells(sheet.spellbook).values()
    return sorted((Offer(options, sheet, entry) for entry in book if world.sees_spell(entry.key)), key=_place)


def _place(offer: Offer) -> tuple[bool, int, bytes | memoryview]:
    return offer.entry.rules.advanced, offer.entry.rules.level, offer.entry.spell.sort_key
