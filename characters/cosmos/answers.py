"""What the API answers about Cosmos: the sheet, and advice on a cast."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from campaign.web.answers import Answer, described_as, like
from characters.cosmos import reading, sheets
from characters.cosmos.store import spell_keys
from characters.engine import timelines
from characters.engine.sheet_fields import sends_fields_of
from characters.engine.systems import SheetAnswer
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects.showing import Shown
from characters.workshop.answers import Expectation
from rulebook.cosmos import career, clock, training, units
from rulebook.cosmos import sheet as rules

SpellRecord = like("SpellRecord", rules.Record, spell=int, forget=list[int])


class CosmosEffect(Answer):
    """A running spell that the character made, whoever bears it. `rounds` counts the present one."""

    id: int
    spell: int | None
    name: str
    power: int
    rounds: int | None
    range_m: float
    shield: bool
    strength: int
    inside: list[int]


class Wounds(Answer):
    """The points lost from each."""

    end: int = Field(validation_alias="endurance")
    dex: int = Field(validation_alias="dexterity")
    str: int = Field(validation_alias="strength")


@sends_fields_of(rules.Sheet)
class Editable(SheetAnswer):
    profile: str
    species: str
    for_max: int
    for_now: int
    magic: int | None
    skills: dict[str, int]


class CosmosSheet(Editable):
    known: list[int]
    ready: list[int]
    known_levels: int
    known_limit: int
    ready_levels: int
    ready_limit: int
    wounds: Wounds
    conscious: bool
    dead: bool
    out_cold: int
    hours_until_full: Annotated[Any, described_as(float)]  # So that 8 isn't sent as 8.0.
    shields: list[CosmosEffect]
    effects: list[CosmosEffect]
    spells: list[SpellRecord]  # type: ignore[valid-type]
    notebook: list[rules.Note]
    blasts: list[rules.Blast]
    """Explosions that wait for the GM, who alone gets them."""
    downtime: int
    days_studied: int
    uses: int
    training_failures: int
    timeline: int
    days_ahead: int | float
    """How far they are from the campaign's clock. It is negative for the past, and can outgrow 64 bits."""
    next: list[str]
    """The actions that would take the character's career further."""

    @classmethod
    def show(cls, world: World, character: Character, sheet: rules.Sheet) -> Self:
        made = reading.known_spells(world, character.key)
        book = reading.book(world, sheet)
        place = timelines.place_of(world.campaign, character)
        world.spells(spell_keys(sheet))  # Loads them all at once.
        return cls.of(
            sheet,
            **sheets.editable(sheet),
            known=_spell_ids(world, sheet.known),
            ready=_spell_ids(world, sheet.ready),
            known_levels=rules.levels(sheet.known, book),
            ready_levels=rules.levels(sheet.ready, book),
            hours_until_full=units.plain(clock.hours_until_full(sheet)),
            shields=[_effect(each) for each in made if each.effect.shield],
            effects=[_effect(each) for each in made if not each.effect.shield],
            spells=[_record(world, each) for each in sheet.records if world.sees_spell(each.spell)],
            blasts=sheet.blasts if world.member.is_gm else [],
            training_failures=training.failures(sheet),
            timeline=place.line,
            days_ahead=place.days,
            next=[advice.action for advice in career.next_steps(world.options(reading.SYSTEM), sheet, book)],
        )


def _spell_ids(world: World, keys: Iterable[str]) -> list[int]:
    return [entry.id for key, entry in world.spells(keys).items() if world.sees_spell(key)]


def _effect(shown: Shown) -> CosmosEffect:
    inside = shown.world.characters.among(shown.effect.inside).values()
    known = [character.pk for character in inside if shown.world.knows_of(character)]
    return CosmosEffect.of(shown.effect, spell=shown.spell, inside=known)


def _record(world: World, record: rules.Record) -> Any:
    return SpellRecord.of(record, spell=world.spell_id(record.spell), forget=_spell_ids(world, record.forget))


class CastOption(Expectation):
    cast: dict[str, Any]
    """The body to send to `cosmos/cast`."""


class Advice(Answer):
    options: list[CastOption]
    note: str
    """What the figures leave out."""
