"""Kept plans and sent ones in a campaign's file, and the kept plan in a character's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from campaign.web.schemas import Body, Name
from characters.cosmos.store import SHEETS as COSMOS
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE, RequestState
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.plans import kept, waiting
from characters.plans import steps as plan_steps
from characters.plans.kept import KEPT, Plan
from characters.plans.steps import MOST_STEPS, PlanStep, Step, StepAction, spells_in, with_spells
from rulebook import words
from spells import entries
from spells.entries import Entry
from transfer.features import StoreFiles, warn
from transfer.formats import MOST_SPELLS, Key
from transfer.part import Known
from transfer.reading import Damaged, Json, at, typed


class NamedSpells(Body):
    """The spells of a stored step. One may have been deleted since, and its step is then refused when tried."""

    spell: Key = "none"
    forget: list[Key] = []


class TravellingStep(Body):
    """A step whose spells are given by name, and its notebook entry by its place in the notebook, from 0."""

    action: StepAction
    body: dict[str, Any]

    @model_validator(mode="after")
    def _fits_its_action(self) -> Self:
        SpellNames.model_validate(_spell_fields(self.body))
        PlanStep(action=self.action, body=with_spells(self.body, lambda name: 0))
        return self


class SpellNames(Body):
    spell: Name = "none"
    forget: list[Name] = []


class TravellingPlan(Body):
    steps: Annotated[list[TravellingStep], Field(max_length=MOST_STEPS)]

    @model_validator(mode="after")
    def _names_few_spells(self) -> Self:
        if len({name for step in self.steps for name in spells_in(step.body)}) > MOST_SPELLS:
            raise ValueError(f"A plan names at most {MOST_SPELLS:,} spells")
        return self


def _check_request(asked: RequestState, known: Known) -> None:
    if asked.character is None or asked.spell is not None:
        raise Damaged("A plan’s request has a character, and no spell of its own.", "character")
    with at("terms"):
        _check_steps(typed(waiting.TERMS, asked.terms).steps)


class PlanFiles(StoreFiles[Plan]):
    name = "plans"
    request_checks = {waiting.PLAN: _check_request}
    store = KEPT
    character_body = TravellingPlan

    def keys(self, world: World) -> Iterable[str]:
        return (key for key, each in world.characters.items() if each.plan)

    def check_state(self, key: str, state: Plan, known: Known) -> None:
        known.require(PEOPLE.kind, key)
        if state.steps:
            _check_steps(state.steps)

    def spell_keys(self, world: World, character: Character) -> list[str]:
        return plan_steps.spell_keys(kept.steps_of(world, character))

    def pack(self, world: World, character: Character) -> Json:
        notebook, steps = _notebook(world, character), []
        for step in _travelling(world, character):
            body = with_spells(step.body, world.spell_name)
            if body.get("notebook") is not None:
                body["notebook"] = notebook.index(body["notebook"])
            steps.append({"action": step.action, "body": body})
        return {"steps": steps} if steps else {}

    def staying(self, world: World, character: Character) -> Iterator[str]:
        if count := len(kept.steps_of(world, character)) - len(_travelling(world, character)):
            yield f"{words.count(count, 'step')} of the plan, for lack of a spell or a notebook entry"

    def bring(self, play: Play, body: TravellingPlan) -> None:
        given = [Step(each.action, each.body) for each in body.steps]
        found = {}
        for system in {each.system for each in given}:
            names = plan_steps.spell_keys(each for each in given if each.system == system)
            found[system] = entries.each_named(entries.catalogue(play.member, system), names)
        steps, lacking = [], []
        for step in given:
            try:
                steps.append(_arrived(play, step, found[step.system]))
            except Lacking as lack:
                lacking.append(str(lack))
        if lacking:
            count, things = words.count(len(lacking), "step"), words.listed(dict.fromkeys(lacking), "or")
            warn(play, f"Left out of the plan: {count}, since there is no {things} here.")
        play.put(KEPT, play.actor_key, Plan(tuple(steps)))


class Lacking(Exception):
    """Names what an arriving step needs, and its new campaign doesn't have."""


def _travelling(world: World, character: Character) -> list[Step]:
    """Returns the kept steps whose spells the member sees, and whose notebook entry is still there."""
    steps, notebook = kept.steps_of(world, character), [None, *_notebook(world, character)]
    world.spells(plan_steps.spell_keys(steps))
    return [
        step
        for step in steps
        if all(map(world.sees_spell, spells_in(step.body))) and step.body.get("notebook") in notebook
    ]


def _arrived(play: Play, step: Step, found: Mapping[str, Entry | None]) -> Step:
    """Returns a step from a character's file as this campaign stores it. `found` has its spells by name."""
    if not play.states(all_systems()[step.system].store, [play.actor_key]):
        raise Lacking(f"{all_systems()[step.system].title} sheet")

    def key_of(name: str) -> str:
        if entry := found[name]:
            return entry.key
        raise Lacking(name)

    checked = PlanStep(action=step.action, body=with_spells(step.body, lambda name: 0)).checked()
    body = with_spells(checked | _spell_fields(step.body), key_of)
    if body.get("notebook") is not None:
        notebook = _notebook(play, play.actor)
        if body["notebook"] >= len(notebook):
            raise Lacking("such notebook entry")
        body["notebook"] = notebook[body["notebook"]]
    return Step(step.action, body)


def _notebook(world: World, character: Character) -> list[int]:
    """Returns the ids of the entries in the character's Cosmos notebook."""
    return [note.id for sheet in world.states(COSMOS, [character.key]).values() for note in sheet.notebook]


def _spell_fields(body: dict[str, Any]) -> dict[str, Any]:
    return {name: body[name] for name in body.keys() & {"spell", "forget"}}


def _check_steps(steps: Sequence[Step]) -> None:
    if not 1 <= len(steps) <= MOST_STEPS:
        raise Damaged(f"A plan has 1 to {MOST_STEPS} steps.", "steps")
    for place, step in enumerate(steps):
        with at("steps", place):
            NamedSpells.model_validate(_spell_fields(step.body))
            PlanStep(action=step.action, body=with_spells(step.body, lambda key: 0))


FILES = PlanFiles()
