"""Putting steps into a plan: the cheapest way to some spells, and what the pages' buttons add."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict

from campaign.errors import Conflict, NotFound
from characters.engine.world import World
from characters.models import Character
from characters.plans import steps as plan_steps
from characters.plans.steps import BUY_LEVEL, LEARN, LEARN_COSMOS, BaseStep, Step
from characters.plans.trial import Trial
from characters.sorcery.store import SHEETS as SORCERY
from rulebook.refusal import Refusal
from rulebook.sorcery import shopping
from rulebook.sorcery.sheet import Sheet
from spells.entries import Entry


def wanted(world: World, system: str, ids: Sequence[int]) -> list[Entry]:
    """Returns these spells once each, and refuses any that a plan for this game can't hold."""
    found = plan_steps.look_up(world, ids)
    if found.keys() != set(ids):
        raise NotFound("spell")
    for entry in found.values():
        if entry.spell.system != system:
            raise Refusal("wrong-system", f"{entry.name} isn’t a {world.campaign.games[system]} spell.")
        plan_steps.require_approved(entry)
    return [found[pk] for pk in dict.fromkeys(ids)]


def sheet_ahead(world: World, character: Character) -> Sheet:
    """Returns the Sorcery sheet as it will be once all that waits is approved."""
    return Trial(world, character, ()).after.sheet(SORCERY)


def cheapest(world: World, sheet: Sheet, spells: Sequence[Entry]) -> tuple[int, list[Step]]:
    """Returns the least GP for which a sheet can cast these spells, and the steps to take."""
    for entry in spells:
        if entry.spell.archived and not sheet.entry(entry.key):
            raise Refusal("archived", f"{entry.name} has been taken out of the catalogue.")
    way = shopping.cheapest(world.options(SORCERY.kind), sheet, [entry.rules for entry in spells])
    steps = [Step(BUY_LEVEL, {"level": way.level})] if way.level else []
    for spell, price in way.spells:
        steps.append(Step(LEARN, {"spell": spell.key, "pay": "pick" if price.pick else "gp"}))
    return way.gp, steps


def with_cheapest(
    world: World, character: Character, steps: Sequence[Step], spells: Sequence[Entry]
) -> list[Step]:
    """Returns the steps with the cheapest way to these Sorcery spells too.

    The new steps don't say how to pay, so each takes a pick whenever the steps around it leave one. A level that
    waits in another plan is still a step, so that this plan is whole whatever becomes of that one.
    """
    _, way = cheapest(world, world.state(SORCERY, character.key), spells)
    planned = {step.spell for step in steps if step.action == LEARN}
    learning = [step.spell for step in way if step.action == LEARN and step.spell not in planned]
    needed = plan_steps.level_reached(way)
    if needed > Trial(world, character, steps, ahead=[]).after.sheet(SORCERY).level:
        steps = with_level(steps, needed)
    return plan_steps.in_order([*steps, *(Step(LEARN, {"spell": key}) for key in learning)])


def with_level(steps: Sequence[Step], level: int) -> list[Step]:
    """Returns the steps with this as their one level to reach. It comes first, so that its picks serve them all."""
    return [Step(BUY_LEVEL, {"level": level}), *(step for step in steps if step.action != BUY_LEVEL)]


def with_step(world: World, character: Character, steps: Sequence[Step], step: Step) -> list[Step]:
    """Returns the steps with one more, unless that is done already or refused for more than a lack of GP."""
    added = plan_steps.in_order(
        with_level(steps, step.body["level"]) if step.action == BUY_LEVEL else [*steps, step]
    )
    tried = [each for each in Trial(world, character, added).steps if each.step == step][-1]
    if tried.blocked and tried.refusal:
        raise tried.refusal
    if tried.done == "done":
        raise Refusal("already-bought", f"{character.name} already has {tried.title}.")
    if tried.done and step.action != BUY_LEVEL:
        raise Refusal("already-asked", f"{tried.title} is already in a plan that waits for the GM.")
    return added


def joined(steps: Sequence[Step], more: Sequence[Step]) -> list[Step]:
    """Returns the steps with those of another plan that they lack, and the higher of the two levels."""
    learned = {step.spell for step in steps if step.action in (LEARN, LEARN_COSMOS)}
    new = [
        step
        for step in more
        if step not in steps and not (step.action in (LEARN, LEARN_COSMOS) and step.spell in learned)
    ]
    both = [*steps, *new]
    if level := plan_steps.level_reached(both):
        both = with_level(both, level)
    return plan_steps.in_order(both)


def version(steps: Sequence[BaseStep]) -> str:
    """Returns a word that changes whenever the steps do."""
    written = json.dumps([asdict(step) for step in steps], sort_keys=True)
    return hashlib.sha256(written.encode()).hexdigest()


def require_version(steps: Sequence[BaseStep], shown: str) -> None:
    if shown != version(steps):
        raise Conflict("stale", "The steps have changed since this page was drawn. Look at them again.")
