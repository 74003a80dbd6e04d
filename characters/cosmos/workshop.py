"""Cosmos in the workshop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import Field

from campaign.web.schemas import Amount
from characters.cosmos import reading
from characters.engine.world import World
from characters.models import Character as Row
from characters.workshop.answers import Expectation
from characters.workshop.games import TrialBody, Workshop
from rulebook import words
from rulebook.appraisal import Verdict
from rulebook.cosmos import advice, appraisal, awakening, practice, wording
from rulebook.cosmos.advice import Invention, Way
from rulebook.cosmos.declaration import Order, quote
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.party import Character
from rulebook.cosmos.result import Cast
from rulebook.cosmos.spell import Spell
from rulebook.parts import outlook
from rulebook.parts.outlook import Outlook
from rulebook.table import Table
from spells.cosmos.text import CosmosText

NO_CAST = Way(Order(), 0, Fraction(0), Fraction(0), Fraction(0), Fraction(0))


class CosmosTrial(TrialBody):
    force: Amount = Field(7, title="Dummy’s FOR")
    shield: Amount = Field(0, title="Its shield’s power")
    range: Amount = Field(0, title="Added range")
    power: Amount = Field(0, title="Added power")
    duration: Amount = Field(0, title="Added duration")


@dataclass(frozen=True)
class Figures:
    """What one medium can expect. The first of `ways` is at unity, and `notes` say what would stop them in play."""

    spell: Spell
    ways: list[Way]
    invention: Invention
    notes: list[str]

    @property
    def parts(self) -> list[Outlook]:
        at_unity = quote(self.spell, Order())
        return outlook.of(self.spell.parts, reading.SYSTEM, at_unity.power, at_unity.rounds)

    @property
    def grows(self) -> str:
        return advice.what_grows(self.spell)

    @property
    def amount_name(self) -> str:
        return amount_name(self.spell) if any(way.amount for way in self.ways) else ""

    @property
    def most_cost(self) -> Fraction:
        return max(way.cost for way in self.ways)

    @property
    def most_amount(self) -> Fraction:
        return max(way.amount or Fraction(0) for way in self.ways)


def amount_name(spell: Spell) -> str:
    return "healing" if KINDS[spell.effect].heals else "damage"


def expectation(spell: Spell, way: Way) -> Expectation:
    amounts = {"average_damage": 0, "average_healing": 0, f"average_{amount_name(spell)}": way.amount}
    return Expectation.of(way, force=way.points, average_cost=way.cost, **amounts)


def _medium(world: World, spell: Spell, caster: Row | None) -> Character:
    return reading.medium(world, caster.key) if caster else practice.stand_in(spell)


def _notes(who: Character, spell: Spell) -> Iterator[str]:
    sheet = who.sheet
    if max(sheet.for_max, sheet.for_now) < spell.unity:
        yield f"{who.name} can’t pay its unity of {spell.unity} FOR."
    elif sheet.for_now < spell.unity:
        yield f"These figures are for {who.name} once rested."
    elif sheet.for_now != sheet.for_max:
        yield f"These figures are for {who.name}’s present FOR of {sheet.for_now}."
    if spell.level > (sheet.magic or 0) and not sheet.record(spell.key).known:
        weaker = ", so inventing it would give a weaker spell" if sheet.magic else ""
        yield f"It needs MAGIC-{spell.level}. {who.name} has {awakening.rank(sheet.magic)}{weaker}."
    if lacking := sheet.lacks(spell):
        yield f"{who.name} lacks {words.listed(map(str, lacking))}."


class CosmosWorkshop(Workshop):
    trial_body = CosmosTrial
    distance = staticmethod(appraisal.distance)

    def judge(self, text: CosmosText, spell: Spell, likest_first: Sequence[Spell]) -> Verdict:
        return appraisal.judge(spell, fumble_in_words=bool(text.fumble))

    def compared(self, text: CosmosText) -> dict[str, str]:
        labels = ("Level", "Effect", "Resisted", "Unity", "Range", "Power", "Duration")
        return wording.in_brief(text.as_spell(), *labels)

    def stand_in(self, spell: Spell) -> str:
        return f"MAGIC-{spell.level} with FOR {practice.stand_in(spell).sheet.for_max}"

    def figures(self, world: World, spell: Spell, caster: Row | None) -> Figures:
        who = _medium(world, spell, caster)
        options = world.options(reading.SYSTEM)
        ways = advice.by_force_spent(options, practice.able(who, spell), spell)
        return Figures(spell, ways, advice.invention(options, who, spell), list(_notes(who, spell)))

    def show(self, figures: Figures) -> dict[str, Any]:
        at_unity = expectation(figures.spell, figures.ways[0] if figures.ways else NO_CAST)
        return {
            **at_unity.model_dump(exclude={"force"}),
            "by_force": [expectation(figures.spell, way) for way in figures.ways],
            "learn": figures.invention,
            "notes": figures.notes,
            "parts": figures.parts,
        }

    def unused(self, spell: Spell) -> Sequence[str]:
        unused = [what for what, step in spell.steps.items() if not step]
        kind = KINDS[spell.effect]
        if not kind.aimed:
            unused += ["force"] if "effect" in kind.choices else ["force", "shield"]
        return unused

    def practise(
        self, table: Table, world: World, spell: Spell, caster: Row | None, body: CosmosTrial
    ) -> Cast:
        order = Order(range=body.range, power=body.power, duration=body.duration)
        who, options = _medium(world, spell, caster), world.options(reading.SYSTEM)
        return practice.cast(table, options, who, spell, order, body.force, body.shield)

    def landed(self, spell: Spell, body: CosmosTrial, result: Cast) -> list[Outlook]:
        if not result.works or result.overcame is False:
            return []
        power = result.power - (body.shield if result.broken else 0)
        return outlook.of(spell.parts, reading.SYSTEM, power, result.rounds)


WORKSHOP = CosmosWorkshop()
