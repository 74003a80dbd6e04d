"""What a plan is made of. People name spells by id, and a stored step names them by key."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from campaign.errors import NotFound, refusals_as
from campaign.web.schemas import Body
from characters.cosmos.schemas import METHODS
from characters.cosmos.schools import people
from characters.engine.action import Action, ActionBody
from characters.engine.systems import find_action
from characters.engine.world import World
from rulebook import words
from rulebook.refusal import Refusal
from rulebook.sorcery import metamagic
from spells import entries
from spells.entries import Entry

MOST_STEPS = 100
StepAction = Literal[
    "sorcery/buy-level", "sorcery/learn", "sorcery/buy-metamagic", "sorcery/buy-gimmick", "cosmos/learn"
]
BUY_LEVEL, LEARN, BUY_METAMAGIC, BUY_GIMMICK, LEARN_COSMOS = get_args(StepAction)
NOT_FOR_A_STEP = frozenset({*ActionBody.model_fields, "reason"})
UNKNOWN = ""
"""Stands for the key of a spell that doesn't exist, or is secret."""


@dataclass(frozen=True)
class BaseStep:
    """An action with its body, kept to be run later: in a plan, or in a downtime."""

    action: str
    body: dict[str, Any]

    @property
    def system(self) -> str:
        return self.action.partition("/")[0]

    @property
    def declared(self) -> Action:
        return find_action(*self.action.split("/"))

    @property
    def spell(self) -> str:
        """The key of the spell that it is for, or "" for a level or a gimmick."""
        return str(self.body.get("spell", ""))


@dataclass(frozen=True)
class Step(BaseStep):
    action: StepAction


class GivenStep(Body):
    """A step as the API takes it."""

    refused: ClassVar[frozenset[str]] = NOT_FOR_A_STEP
    action: str
    body: dict[str, Any] = Field(default_factory=dict, description="What that action’s own route takes.")

    @model_validator(mode="after")
    def _fits_its_action(self) -> Self:
        if extra := self.body.keys() & self.refused:
            raise ValueError(f"A step takes no “{min(extra)}”.")
        with refusals_as(ValueError):
            self.checked()
        return self

    def checked(self) -> dict[str, Any]:
        """Returns the fields that were given, as their action reads them."""
        body = find_action(*self.action.split("/")).body.read(self.body)
        return body.model_dump(mode="json", exclude_unset=True)


class PlanStep(GivenStep):
    action: StepAction


PlanSteps = Annotated[list[PlanStep], Field(max_length=MOST_STEPS)]


def spells_in(body: dict[str, Any]) -> list[Any]:
    """Returns every spell that a step's body names."""
    return [body["spell"], *body.get("forget", ())] if "spell" in body else []


def with_spells(body: dict[str, Any], rename: Callable[[Any], Any]) -> dict[str, Any]:
    """Returns a step's body with each spell renamed, from its id to its key or back."""
    renamed = dict(body)
    if "spell" in body:
        renamed["spell"] = rename(body["spell"])
    if "forget" in body:
        renamed["forget"] = [rename(each) for each in body["forget"]]
    return renamed


def spell_keys(steps: Iterable[BaseStep]) -> list[str]:
    return list(dict.fromkeys(key for step in steps for key in spells_in(step.body)))


def level_reached(steps: Iterable[Step]) -> int:
    """Returns the highest level that these steps name, or 0."""
    return max((step.body.get("level") or 0 for step in steps if step.action == BUY_LEVEL), default=0)


def in_order(steps: Iterable[Step]) -> list[Step]:
    """Returns the steps with each moved ahead of the first that needs it, and otherwise as they were."""
    ordered: list[Step] = []
    for step in steps:
        place = next((at for at, other in enumerate(ordered) if _needs(other, step)), len(ordered))
        ordered.insert(place, step)
    return ordered


def _needs(step: Step, other: Step) -> bool:
    if other.action == BUY_LEVEL:
        return step.action in (LEARN, BUY_METAMAGIC)
    if step.action != BUY_METAMAGIC or step.spell != other.spell:
        return False
    if other.action != BUY_METAMAGIC:
        return bool(other.action == LEARN)
    kinds: tuple[str, str] = step.body["kind"], other.body["kind"]
    if kinds[0] != kinds[1]:
        return kinds == ("area-boost", "affect-others")
    return 0 < (other.body.get("rank") or 0) < (step.body.get("rank") or 0)


def look_up(world: World, ids: Iterable[int]) -> dict[int, Entry]:
    """Returns those of these spells that the member can see, by id."""
    found = entries.visible(world.member).in_bulk(set(ids))
    return {entry.id: entry for entry in world.remember(entries.read(found.values()))}


def read(world: World, given: Sequence[PlanStep]) -> tuple[Step, ...]:
    """Returns steps as they are stored. A spell that the member can't see becomes `UNKNOWN`."""
    bodies = (_with_instructor(world, body) for body in stored_bodies(world, given))
    return tuple(Step(each.action, body) for each, body in zip(given, bodies, strict=True))


def _with_instructor(world: World, body: dict[str, Any]) -> dict[str, Any]:
    """Keeps a teacher's Instructor level in their place, since a plan goes with its character to other campaigns."""
    kept = {name: value for name, value in body.items() if name != "teacher"}
    if body.get("teacher") is None:
        return kept
    for teacher in people.teachers(world):
        if teacher.character.pk == body["teacher"]:
            return kept | {"instructor": teacher.level}
    raise NotFound("teacher")


def stored_bodies(world: World, given: Sequence[GivenStep]) -> list[dict[str, Any]]:
    bodies = [each.checked() for each in given]
    found = look_up(world, (pk for body in bodies for pk in spells_in(body)))
    return [with_spells(body, lambda pk: found[pk].key if pk in found else UNKNOWN) for body in bodies]


def read_listed(world: World, given: Sequence[PlanStep]) -> tuple[Step, ...]:
    """Like `read`, for a plan that is to be stored, whose spells must all be approved."""
    steps = read(world, given)
    if UNKNOWN in spell_keys(steps):
        raise NotFound("spell")
    for entry in world.spells(spell_keys(steps)).values():
        require_approved(entry)
    return steps


def require_approved(entry: Entry) -> None:
    if entry.spell.is_draft:
        raise Refusal("not-approved", f"{entry.name} can join a plan once the GM has approved its text.")


def title(world: World, step: Step) -> str:
    """Returns what a step gets, such as "Sorcery 3" or "Range Boost for Lure"."""
    body = step.body
    if step.action == BUY_LEVEL:
        return "The next Sorcery Level" if body.get("level") is None else f"Sorcery {body['level']}"
    if step.action == BUY_GIMMICK:
        return str(body["name"])
    spell = spell_name(world, step.spell)
    if step.action == BUY_METAMAGIC:
        kind, rank = body["kind"], body.get("rank")
        return f"{metamagic.title(kind, rank) if rank else metamagic.TERMS[kind].name} for {spell}"
    return spell if step.action == LEARN else f"{spell}, {_how(world, body)}"


def _how(world: World, body: dict[str, Any]) -> str:
    """Words the terms on which a Cosmos spell is asked for."""
    method = body.get("method", "school")
    how = METHODS[method].lower() if body.get("notebook") is None else "written up from the notebook"
    if method == "school" and body.get("instructor"):
        how += f" with Instructor-{body['instructor']}"
    if forgotten := [spell_name(world, key) for key in body.get("forget", ())]:
        how += f", forgetting {words.listed(forgotten)}"
    return how


def spell_name(world: World, key: str) -> str:
    return world.spell_name(key) if world.sees_spell(key) else "A spell that isn’t in the catalogue"
