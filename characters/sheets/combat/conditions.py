"""Conditions: free text on a character, which may last a number of that character's turns."""

from dataclasses import replace

from characters.engine.action import Outcome, action
from characters.engine.kits import KITS
from characters.engine.play import Play, require_in_play
from characters.sheets.combat import forms, schemas
from characters.sheets.effects.showing import Bearing
from rulebook.fights import Condition
from rulebook.names import identity
from rulebook.refusal import Refusal

Conditions = tuple[Condition, ...]


def added(conditions: Conditions, new: Condition) -> Conditions:
    """Returns the conditions with a new one, which replaces any of the same name."""
    others = _without(conditions, new.name)
    if len(others) >= schemas.MOST_CONDITIONS:
        raise Refusal("too-many-conditions", f"Nobody has more than {schemas.MOST_CONDITIONS} conditions.")
    return (*others, new)


def removed(conditions: Conditions, name: str) -> Conditions:
    others = _without(conditions, name)
    if others == conditions:
        raise Refusal("no-such-condition", f"There is no condition called {name} to remove.")
    return others


def counted_down(conditions: Conditions) -> Conditions:
    """Returns the conditions as they are once a turn of the bare name who has them has ended."""
    lasting = (each for each in conditions if each.turns != 1)
    return tuple(replace(each, turns=each.turns - 1) if each.turns else each for each in lasting)


def _without(conditions: Conditions, name: str) -> Conditions:
    return tuple(each for each in conditions if identity(each.name) != identity(name))


@action("add-condition", "Add a condition", group="health", button="Add", in_sight=True)
def add(play: Play, body: schemas.AddCondition) -> Outcome:
    require_in_play(play.actor)
    kit = play.state(KITS, play.actor_key)
    conditions = added(kit.conditions, Condition(body.name, body.turns))
    play.put(KITS, play.actor_key, kit.with_conditions(play.actor_key, conditions))
    return Outcome(f"{play.actor.name} is now {body.name}.")


@action(
    "remove-condition",
    "Remove a condition",
    group="health",
    button="Remove",
    form=forms.RemoveConditionForm,
    in_sight=True,
)
def remove(play: Play, body: schemas.RemoveCondition) -> Outcome:
    kit = play.state(KITS, play.actor_key)
    if any(identity(each.name) == identity(body.name) for each in Bearing(play, play.actor).spell_conditions):
        raise Refusal(
            "from-a-spell", f"A spell leaves {play.actor.name} {body.name}. End or cure that spell."
        )
    play.put(KITS, play.actor_key, kit.with_conditions(play.actor_key, removed(kit.conditions, body.name)))
    return Outcome(f"{play.actor.name} is no longer {body.name}.")
