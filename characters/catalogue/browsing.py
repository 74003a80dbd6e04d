"""The catalogue's filters and orders. Only spells and sheets that the member may read take part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress
from operator import add, or_
from typing import Any, Literal

from django.db.models import Case, F, Q, Value, When
from django.utils.functional import cached_property
from ninja import Field, Schema

from campaign.errors import BadInput, NotFound
from campaign.text import search_words
from campaign.web.schemas import Id, Line
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from rulebook import limits
from spells import entries, sifting
from spells.entries import Entry
from spells.kinds import kind_of
from spells.sifting import Spells

Who = Id | Literal["party"]
Order = Literal["level", "name", "newest", "does", "school", "known", "learnable"]
Test = Callable[[World, Any, Spells], Q]


class SpellFilters(Schema):
    system: str = ""
    q: str = ""
    archived: bool = False
    level: int | None = Field(None, ge=0, le=limits.AMOUNT)
    does: Line = Field("", description="A kind of part, or a Cosmos effect.")
    school: Line = ""
    known_by: Who | None = Field(None, description="A character, or `party` for any player’s.")
    learnable_by: Who | None = Field(None, description="A character, or `party` for any player’s.")
    sort: Order | None = Field(
        None, description="`known` and `learnable` put first what most of the party do."
    )

    @property
    def is_sifted(self) -> bool:
        """Whether it narrows the spells by more than words."""
        return bool(self.does or self.school) or {self.level, self.known_by, self.learnable_by} != {None}


@dataclass(frozen=True)
class Shelf:
    """One game's spells, as a member browses them."""

    world: World
    system: str

    @cached_property
    def party(self) -> list[Character]:
        """The players' characters whose spells the member may read."""
        if not all_systems()[self.system].learns_spells:
            return []
        return [each for each in self.world.player_characters(self.system) if self.world.sees_numbers(each)]

    def matching(self, filters: SpellFilters) -> Spells:
        system, game = self.system, all_systems()[self.system]
        spells = entries.catalogue(self.world.member, system, filters.q, archived=filters.archived)
        details = Q()
        if filters.level is not None:
            details &= Q(rank=filters.level)
        if filters.school:
            details &= sifting.in_school(self.world.campaign.pk, system, spells, filters.school)
        if filters.does:
            effects = sifting.effects(system)
            if filters.does not in effects:
                raise BadInput(f"does: Give one of {', '.join(effects)}.")
            details &= effects[filters.does][1]
        found = spells.filter(sifting.having(system, details)) if details else spells
        for who, test in ((filters.known_by, game.knows), (filters.learnable_by, game.could_learn)):
            if who is not None:
                found = found.filter(reduce(or_, self._each(self._named(who), test, spells), Q(pk__in=[])))
        order = self._order(filters.sort or "level", spells)
        if search_words(filters.q) and not filters.sort:
            order.insert(0, sifting.names_first(filters.q))
        return found.order_by(*order, "sort_key", "pk")

    def with_knowers(self, ids: Sequence[int]) -> list[tuple[Entry, list[Character]]]:
        """Returns these spells in their order, each with those in the party who know it."""
        spells = entries.visible(self.world.member).filter(pk__in=ids, system=self.system)
        knows = self._each(self.party, all_systems()[self.system].knows, spells)
        marks = {f"known_by_{place}": each for place, each in enumerate(knows)}
        found = {entry.id: entry for entry in entries.read(spells.annotate(**marks))}
        return [
            (entry, list(compress(self.party, (getattr(entry.spell, mark) for mark in marks))))
            for entry in map(found.get, ids)
            if entry
        ]

    def _named(self, who: Who) -> list[Character]:
        if who == "party":
            return self.party
        character = self.world.character(who)
        self.world.require_numbers(character)
        if self.system not in character.systems:
            raise NotFound("sheet")
        return [character]

    def _each(self, characters: Sequence[Character], test: Test, spells: Spells) -> list[Q]:
        game = all_systems()[self.system]
        sheets = self.world.states(game.store, (each.key for each in characters)).values()
        self.world.spells(key for sheet in sheets for key in game.spell_keys(sheet))
        return [test(self.world, sheet, spells) for sheet in sheets]

    def _order(self, order: Order, spells: Spells) -> list[Any]:
        game, level = all_systems()[self.system], sifting.sort_column(self.system, "level")
        if order == "name":
            return []
        if order == "newest":
            return [F("pk").desc()]
        if order in ("known", "learnable") and self.party:
            conditions = self._each(self.party, game.knows if order == "known" else game.could_learn, spells)
            return [reduce(add, map(_one_if, conditions)).desc(), level]
        if order == "school" and kind_of(self.system).has_schools:
            school = sifting.school_column(self.world.campaign.pk, self.system, spells)
            return [school.asc(nulls_last=True), level]
        if order == "does":
            return [sifting.sort_column(self.system, order).asc(nulls_last=True), level]
        return [level]


def _one_if(condition: Q) -> Any:
    return Case(When(condition, then=Value(1)), default=Value(0))
