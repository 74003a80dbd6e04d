"""The plan that a character keeps, which only their player and the GM see.

Editing it counts as writing, like editing a note on the sheet: it is logged and can be undone, and it never stands
in the way of undoing play. Sending it is play, so undoing that brings it back.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from campaign.models import Event, Member
from characters.engine import items, journal
from characters.engine.action import ActionBody, NothingChanged, Outcome, action
from characters.engine.play import Play
from characters.engine.stores import LogLine, Store
from characters.engine.world import World
from characters.models import Character
from characters.plans import steps as plan_steps
from characters.plans.steps import MOST_STEPS, BaseStep, Step
from rulebook import words
from rulebook.refusal import Refusal

S = TypeVar("S")


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]


EMPTY = Plan(())


class StepStore(Store[S]):
    """Each character's `steps`, under their key. Every character has a state, though it may have no steps."""

    writing = frozenset({"steps"})

    def undone(self, now: S | None, part: Mapping[str, Any], keeping: Container[str] = ()) -> S | None:
        """Leaves alone steps that have been edited since, and only those."""
        present = now or self.json.validate_python({"steps": ()})
        return super().undone(now, part) if present == self.json.validate_python(part["after"]) else now


class KeptPlans(StepStore[Plan]):
    """Plans are on the character's row, so a sheet without one asks nothing."""

    kind = "plan"
    state = Plan

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Plan]:
        stored = {key: world.characters[key].plan for key in keys}
        return {key: self.json.validate_python(plan) if plan else EMPTY for key, plan in stored.items()}

    def write(self, world: World, key: str, before: Plan | None, after: Plan | None) -> None:
        character = world.characters[key]
        character.plan = self.json.dump_python(after, mode="json") if after and after.steps else None
        character.save(update_fields=["plan"])

    def preview(self, world: World, now: Plan | None, then: Plan | None) -> list[LogLine]:
        back = then and then.steps
        return [LogLine("The plan goes back to what it was" if back else "The plan leaves the sheet")]


KEPT = KeptPlans()


def steps_of(world: World, character: Character) -> tuple[Step, ...]:
    return world.state(KEPT, character.key).steps


Change = Callable[[World, Character, tuple[Step, ...]], Sequence[Step]]


@action("edit-plan", "Edit the plan", group="growth")
def _edit(play: Play, body: ActionBody, change: Change) -> Outcome:
    before = steps_of(play, play.actor)
    after = tuple(change(play, play.actor, before))
    if len(after) > MOST_STEPS:
        raise Refusal("too-many-steps", f"A plan has at most {MOST_STEPS} steps, not {len(after)}.")
    went, came = tell_changes(play, before, after, plan_steps.title)
    play.put(KEPT, play.actor_key, Plan(after))
    if went and came:
        deed = "changes"
    elif went:
        deed = f"removes {words.count(went, 'step')} from"
    else:
        deed = f"adds {words.count(came, 'step')} to"
    return Outcome(f"{play.member.user.name} {deed} {play.actor.name}’s plan.", private=True)


def edit(member: Member, character: Character, change: Change) -> Event | None:
    """Keeps what `change` makes of a character's steps. Returns the event, or None if nothing changed."""
    with suppress(NothingChanged):
        return journal.perform(member, _edit, actor=character, change=change)
    return None


def tell_changes(
    play: Play, before: Sequence[BaseStep], after: Sequence[BaseStep], title: Callable[[World, Any], str]
) -> tuple[int, int]:
    """Puts each step that went or came in the working, and returns how many did each."""
    if after == before:
        raise NothingChanged
    play.spells(plan_steps.spell_keys([*before, *after]))  # Loads them all at once.
    went, came = items.differing(before, after)
    for deed, steps, places in (("Removed", before, went), ("Added", after, came)):
        for step in (steps[place] for place in places):
            play.table.say(f"{deed}: {title(play, step)}.", about=plan_steps.spells_in(step.body))
    return len(went), len(came)
