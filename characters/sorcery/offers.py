"""A spell as one character meets it: whether they can cast it, or what learning it would cost."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from django.db.models import Q
from django.utils.functional import cached_property
from pydantic import BaseModel, Field

from characters.engine.world import World
from characters.sorcery import sifting
from rulebook.refusal import Refusal, first
from rulebook.sorcery import gimmicks, metamagic, spellbook, vitals
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Sheet
from rulebook.sorcery.spell import TOP_LEVEL
from spells import entries
from spells.entries import Entry
from spells.models import Spell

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
    def may_buy(self) -> bool:
        """Whether it can be bought as an ordinary gimmick instead of being learned."""
        return self.status == "new" and not self.options.sorcery_spells_exclusive and not self.cannot_buy

    @property
    def learnable(self) -> bool:
        return self.status == "new" and not self.cannot_learn

    @cached_property
    def price(self) -> spellbook.Price:
        if self.status == "gimmick":
            return spellbook.Price(self.entry.rules.level)
        return spellbook.price(self.options, self.sheet, self.entry.rules)

    @property
    def boosts(self) -> list[str]:
        return metamagic.owned(self.sheet, self.entry.key)

    @property
    def improvable(self) -> bool:
        return not self._unavailable and bool(metamagic.on_offer(self.sheet, self.entry.rules))

    @property
    def key(self) -> tuple[object, ...]:
        """All that its row in the browser can differ by, to cache that row under."""
        entry = self.entry
        spell = entry.id, entry.revision.key, entry.tags, entry.spell.is_draft
        return spell, self.status, self.cannot_cast, self.cannot_learn, self.may_buy, str(self.price)


class Filters(BaseModel):
    q: str = ""
    level: int | None = Field(
        None, ge=0, le=ADVANCED, description=f"{ADVANCED} stands for every advanced spell."
    )
    reach: Literal["", "self", "others", "area"] = ""
    concentration: bool | None = None
    can: Literal["", "learn", "cast"] = ""


def matching(world: World, sheet: Sheet, filters: Filters) -> sifting.Spells:
    """Returns the catalogue's rows that pass the filters, with archived spells that the character knows."""
    spells = entries.catalogue(world.member, "sorcery", filters.q)
    if not filters.q:
        kept = Q(archived=False) | Q(key__in=sheet.spellbook)
        spells = entries.visible(world.member).filter(kept, system="sorcery")
    numbers = Q()
    if filters.level is not None:
        numbers &= sifting.ADVANCED if filters.level == ADVANCED else Q(level=filters.level, sentai=False)
    if filters.reach:
        numbers &= Q(reach=filters.reach)
    if filters.concentration is not None:
        numbers &= Q(concentration=filters.concentration)
    if numbers:
        spells = spells.filter(sifting.having(numbers))
    if filters.can == "learn":
        spells = spells.filter(could_learn(world, sheet, spells))
    elif filters.can == "cast":
        affordable = Q(pk__in=[]) if sheet.knocked_out else Q(base_pp__lte=sheet.pp)
        at_hand = _at_hand(world.options("sorcery"), sheet, spells, affordable)
        spells = spells.filter(_judged(world, sheet, lambda offer: not offer.cannot_cast, at_hand))
    return sifting.by_level(spells)


def offered(world: World, sheet: Sheet, rows: Iterable[Spell]) -> list[Offer]:
    """Returns the offer of each row from `matching`."""
    options = world.options("sorcery")
    return [Offer(options, sheet, entry) for entry in world.remember(entries.read(rows))]


def repertoire(world: World, sheet: Sheet, most: int | None = None) -> list[Offer]:
    """Returns the character's own spells. Without a spellbook that can be the catalogue, so `most` limits it."""
    options = world.options("sorcery")
    if not options.sorcery_spellbook:
        spells = matching(world, sheet, Filters())
        return offered(world, sheet, spells.filter(knows(world, sheet, spells))[:most])
    book = world.spells(sheet.spellbook).values()
    return sorted((Offer(options, sheet, entry) for entry in book if world.sees_spell(entry.key)), key=_place)


def knows(world: World, sheet: Sheet, spells: sifting.Spells) -> Q:
    options = world.options("sorcery")
    at_hand = Q(pk__in=[]) if options.sorcery_spellbook else _at_hand(options, sheet, spells, Q())
    return _judged(world, sheet, lambda offer: offer.status == "known", at_hand)


def could_learn(world: World, sheet: Sheet, spells: sifting.Spells) -> Q:
    learnable = sifting.allowed(spells, partial(spellbook.objections, world.options("sorcery"), sheet))
    return _judged(world, sheet, lambda offer: offer.learnable, sifting.having(learnable))


def _at_hand(options: Options, sheet: Sheet, spells: sifting.Spells, numbers: Q) -> Q:
    """Returns the condition that a spell with such `numbers` can be cast without being on the sheet."""
    within_reach = sifting.allowed(spells, partial(spellbook.cannot_cast, options, sheet))
    return Q(current__isnull=False) & sifting.having(within_reach, numbers)


def _judged(world: World, sheet: Sheet, admit: Callable[[Offer], bool], others: Q) -> Q:
    """Returns the condition that a spell on the sheet passes `admit`, and that any other meets `others`."""
    options = world.options("sorcery")
    own = world.spells(each.spell for each in sheet.purchases if each.spell and sheet.entry(each.spell))
    admitted = [key for key, entry in own.items() if admit(Offer(options, sheet, entry))]
    return Q(key__in=admitted) | (~Q(key__in=list(own)) & others)


def _place(offer: Offer) -> tuple[bool, int, bytes | memoryview]:
    return offer.entry.rules.advanced, offer.entry.rules.level, offer.entry.spell.sort_key
