"""Sorcery in the workshop."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import Field

from campaign.web.schemas import Amount
from characters.engine.world import World
from characters.models import Character
from characters.sorcery.store import SHEETS
from characters.workshop.answers import Contested
from characters.workshop.games import TrialBody, Workshop
from rulebook.appraisal import Verdict
from rulebook.averages import average_amount
from rulebook.dice import Dice, Expression
from rulebook.parts import outlook
from rulebook.parts.outlook import Outlook
from rulebook.sorcery import appraisal, contest, labels, practice
from rulebook.sorcery.casting import Cast
from rulebook.sorcery.sheet import Purchase, Sheet
from rulebook.sorcery.spell import Spell
from rulebook.table import Table
from spells.sorcery.kind import KIND
from spells.sorcery.text import SorceryText

SYSTEM = "sorcery"
COMPARED = (
    labels.GP_COST,
    labels.PP_COST,
    labels.REACH,
    labels.RANGE,
    labels.DURATION,
    labels.CONCENTRATION,
    "Scales",
    "Damage",
    "Healing",
    "Heals each turn",
    "Uses",
)
RESOLVES = (0, 2, 4, 6)


class SorceryTrial(TrialBody):
    resolve: Amount | None = Field(0, title="Dummy’s Resolve", description="Empty for a willing target.")


@dataclass(frozen=True)
class Figures:
    """What one caster can expect. The averages are for a target whom it affects, and `beats` is by Resolve."""

    pp: int
    casts: int | None
    damage: Fraction | None
    healing: Fraction | None
    beats: dict[int, Fraction]
    notes: list[str]
    parts: list[Outlook]


def _sheet(world: World, spell: Spell, caster: Character | None) -> Sheet:
    if caster:
        return world.state(SHEETS, caster.key)
    return Sheet(purchases=(Purchase(0, "level", "", 0, rank=spell.level_needed),))


def _average(dice: str, steps: int | None) -> Fraction | None:
    return average_amount(Expression.parse(dice).repeated(steps or 1)) if dice else Fraction(0)


class SorceryWorkshop(Workshop):
    trial_body = SorceryTrial
    distance = staticmethod(appraisal.distance)

    def judge(self, text: SorceryText, spell: Spell, likest_first: Sequence[Spell]) -> Verdict:
        return appraisal.judge(spell, likest_first)

    def compared(self, text: SorceryText) -> dict[str, str]:
        facts = dict(KIND.facts(text))
        return {label: facts[label] for label in COMPARED}

    def stand_in(self, spell: Spell) -> str:
        return f"Level {spell.level_needed} with {Sheet().pp_max} PP"

    def figures(self, world: World, spell: Spell, caster: Character | None) -> Figures:
        sheet, dice = _sheet(world, spell, caster), Dice.parse(world.options(SYSTEM).sorcery_contest_dice)
        steps, resolves = spell.steps_at(sheet.level), () if spell.reach == "self" else RESOLVES
        notes = []
        if caster and spell.is_spell and sheet.level < spell.level_needed:
            notes.append(
                f"It needs {labels.SORCERY_LEVEL} {spell.level_needed}. {caster.name} has {sheet.level}."
            )
        return Figures(
            pp=spell.base_pp,
            casts=sheet.pp_max // spell.base_pp if spell.base_pp else None,
            damage=_average(spell.damage, steps),
            healing=_average(spell.healing, steps),
            beats={resolve: contest.win_chance(dice, sheet.contest_score - resolve) for resolve in resolves},
            notes=notes,
            parts=outlook.of(
                spell.parts, SYSTEM, steps or 1, (spell.turns or 1) if spell.duration == "turns" else None
            ),
        )

    def show(self, figures: Figures) -> dict[str, Any]:
        return {
            "average_cost": figures.pp,
            "average_damage": figures.damage,
            "average_healing": figures.healing,
            "by_resolve": [Contested(resolve=each, works=chance) for each, chance in figures.beats.items()],
            "notes": figures.notes,
            "parts": figures.parts,
        }

    def unused(self, spell: Spell) -> Sequence[str]:
        return ["resolve"] if spell.reach == "self" else []

    def practise(
        self, table: Table, world: World, spell: Spell, caster: Character | None, body: SorceryTrial
    ) -> Cast:
        name, sheet = caster.name if caster else "Stand-in", _sheet(world, spell, caster)
        return practice.cast(table, world.options(SYSTEM), name, sheet, spell, body.resolve)

    def landed(self, spell: Spell, body: SorceryTrial, result: Cast) -> list[Outlook]:
        affected = any(target.affected for target in result.targets)
        return outlook.of(spell.parts, SYSTEM, result.steps or 1, result.turns) if affected else []


WORKSHOP = SorceryWorkshop()
