"""The plan that a character keeps, which only their player and the GM see.

Like a draft, it is edited without a line in the log. Sending it is play, so undoing that brings it back.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign import log
from campaign.models import Member
from characters.engine.stores import LogLine, Store
from characters.engine.systems import register_store
from characters.engine.world import World
from characters.models import Character
from characters.plans.steps import MOST_STEPS, Step
from rulebook.refusal import Refusal


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]


class KeptPlans(Store[Plan]):
    """Plans by their character's key. They are on the character's row, so a sheet without one asks nothing."""

    kind = "plan"
    state = Plan

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Plan]:
        stored = {key: world.characters[key].plan for key in keys}
        return {key: self.json.validate_python(plan) for key, plan in stored.items() if plan}

    def write(self, world: World, key: str, before: Plan | None, after: Plan | None) -> None:
        character = world.characters[key]
        character.plan = self.json.dump_python(after, mode="json") if after else None
        character.save(update_fields=["plan"])

    def undone(self, now: Plan | None, part: Mapping[str, Any], keeping: Container[str] = ()) -> Plan | None:
        """Leaves alone a plan that has been edited since."""
        left = None if part["after"] is None else self.json.validate_python(part["after"])
        return super().undone(now, part, keeping) if now == left else now

    def preview(self, world: World, now: Plan | None, then: Plan | None) -> list[LogLine]:
        return [LogLine("The plan goes back to the sheet" if then else "The plan leaves the sheet")]


KEPT = register_store(KeptPlans())


def steps_of(world: World, character: Character) -> tuple[Step, ...]:
    plan = world.states(KEPT, [character.key]).get(character.key)
    return plan.steps if plan else ()


def edit(
    member: Member, character_id: int, change: Callable[[World, Character, tuple[Step, ...]], Sequence[Step]]
) -> None:
    """Keeps what `change` makes of a character's steps, which it gets as they are under the campaign's lock."""
    with log.locked(member) as campaign:
        world = World(member)
        character = world.character(character_id)
        world.require_control(character)
        before = steps_of(world, character)
        after = tuple(change(world, character, before))
        if len(after) > MOST_STEPS:
            raise Refusal("too-many-steps", f"A plan has at most {MOST_STEPS} steps, not {len(after)}.")
        if after != before:
            KEPT.write(world, character.key, None, Plan(after) if after else None)
            log.tick(campaign)
