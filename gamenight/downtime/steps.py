"""What a character lines up. People name spells, teachers and schools by id, and a stored step never does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field

from campaign.errors import NotFound
from campaign.membership import access
from characters.cosmos import reading
from characters.cosmos.schools import people
from characters.engine.action import ActionBody
from characters.engine.play import Play
from characters.engine.world import World
from characters.plans import steps as plan_steps
from characters.plans.steps import UNKNOWN, BaseStep, GivenStep
from rulebook import words
from rulebook.cosmos import awakening
from rulebook.refusal import Refusal

MOST_STEPS = 20
DowntimeAction = Literal[
    "cosmos/ritual", "cosmos/awaken", "cosmos/study", "cosmos/train", "cosmos/study-skill"
]
RITUAL, AWAKEN, STUDY, TRAIN, STUDY_SKILL = get_args(DowntimeAction)


@dataclass(frozen=True)
class Step(BaseStep):
    action: DowntimeAction
    repeat: bool = False

    def with_body(self, **fields: Any) -> "Step":
        return replace(self, body={**self.body, **fields})


class DowntimeStep(GivenStep):
    refused: ClassVar[frozenset[str]] = frozenset(ActionBody.model_fields)
    action: DowntimeAction
    repeat: bool = Field(False, description="Try until it works.")


DowntimeSteps = Annotated[list[DowntimeStep], Field(max_length=MOST_STEPS)]


def read(play: Play, given: Sequence[DowntimeStep], kept: Sequence[Step] = ()) -> list[Step]:
    """Returns steps as they are stored, or refuses one that names what the actor can't have.

    Only a GM changes a ritual's length, but a player can send back one that is already `kept`.
    """
    lengths = {awakening.RITUAL_DAYS, *(each.body.get("days") for each in kept if each.action == RITUAL)}
    steps = []
    for each, body in zip(given, plan_steps.stored_bodies(play, given), strict=True):
        if each.action == STUDY:
            _require_cosmos_spell(play, body["spell"])
        if each.action == RITUAL and body.get("days", awakening.RITUAL_DAYS) not in lengths:
            access.require_gm(play.member, "change the ritual’s length")
        if body.get("school") is not None and (
            school := people.school_to_join(play, body.get("teacher"), body["school"])
        ):
            body["school"] = school.name
        if body.get("teacher") is not None:
            body["teacher"] = people.chosen_teacher(play, body["teacher"]).character.key
        steps.append(Step(each.action, body, each.repeat))
    return steps


def _require_cosmos_spell(world: World, key: str) -> None:
    if key == UNKNOWN:
        raise NotFound("spell")
    if (entry := world.spells([key])[key]).spell.system != reading.SYSTEM:
        raise Refusal("wrong-system", f"{entry.name} isn’t a Cosmos spell.")


def teacher_id(world: World, step: Step) -> int | None:
    """Returns the id of the step's teacher, unless they have gone or are hidden from this member."""
    teacher = world.characters.get(step.body.get("teacher") or "")
    return teacher.pk if teacher and people.is_offered(world, teacher) else None


def as_given(world: World, step: Step) -> dict[str, Any]:
    """Returns the step's body for the API. A spell or a teacher that is gone, or secret from the member, is None."""
    body = plan_steps.with_spells(step.body, world.spell_id)
    return {**body, "teacher": teacher_id(world, step)} if "teacher" in body else body


def title(world: World, step: BaseStep) -> str:
    if step.action == STUDY:
        return f"Study {world.spell_name(step.spell)}"
    if step.action == STUDY_SKILL:
        return f"Study {step.body.get('skill', 'MAGIC')}"
    return {RITUAL: "The ritual", AWAKEN: "Awaken in a school", TRAIN: "Train FOR"}[step.action]


def terms(world: World, step: Step) -> list[str]:
    """Returns a few words on each choice that was made for the step."""
    body, chosen = step.body, []
    if step.repeat and step.action != STUDY_SKILL:
        chosen.append("until it works")
    elif step.action == AWAKEN:
        chosen.append(f"for up to {words.count(body.get('days', 1), 'day')}")
    elif step.action != STUDY_SKILL:
        chosen.append("once")
    if teacher_id(world, step):
        chosen.append(f"with {world.characters[body['teacher']].name}")
    elif body.get("instructor") and not body.get("teacher"):
        chosen.append(f"with Instructor-{body['instructor']}")
    if body.get("school"):
        chosen.append(f"joining {body['school']}")
    return chosen
