"""Plans in the API."""

from typing import Annotated

from django.http import HttpRequest
from pydantic import Field

from campaign.web.routing import Router
from campaign.web.schemas import Body, Id
from characters.plans import answers, basket, kept, sending
from characters.plans import steps as plan_steps
from characters.plans.steps import MOST_STEPS, PlanSteps
from characters.sheets import access
from characters.sheets.api.answers import Acted, acted, acted_with
from rulebook.refusal import Refusal

router = Router(tags=["Plans"])


class Plan(Body):
    steps: PlanSteps = Field(default_factory=list)


class WantedSpells(Body):
    spells: Annotated[list[Id], Field(max_length=MOST_STEPS)] = Field(default_factory=list)


@router.post("/characters/{id:character_id}/plan", response=answers.TriedPlan)
def try_plan(request: HttpRequest, character_id: int, body: Plan) -> answers.TriedPlan:
    """Shows what each step would cost or why it would be refused, and the character once the plan is approved."""
    world, character = access.own_character(request, character_id)
    return answers.tried(world, character, plan_steps.read(world, body.steps))


@router.post(
    "/characters/{id:character_id}/plan/submit", response=acted_with("send-plan", sending.send_plan.result)
)
def submit_plan(request: HttpRequest, character_id: int, body: sending.SendPlan) -> Acted:
    """Reserves a plan's GP and picks, and makes one request of it."""
    world, character = access.own_character(request, character_id)
    return acted(world.member, sending.send(world.member, character, body))


@router.get("/characters/{id:character_id}/plan/saved", response=answers.TriedPlan)
def get_saved_plan(request: HttpRequest, character_id: int) -> answers.TriedPlan:
    """Tries the plan that is kept on the sheet. Without one, it has no steps."""
    world, character = access.own_character(request, character_id)
    return answers.tried(world, character, kept.steps_of(world, character))


@router.post("/characters/{id:character_id}/plan/saved", response=answers.TriedPlan)
def save_plan(request: HttpRequest, character_id: int, body: Plan) -> answers.TriedPlan:
    """Keeps a plan on the sheet in place of any other, even if some of its steps would be refused."""
    world, character = access.own_character(request, character_id)
    kept.edit(world.member, character, lambda now, *_: plan_steps.read_listed(now, body.steps))
    return get_saved_plan(request, character_id)


@router.delete("/characters/{id:character_id}/plan/saved", response={204: None})
def delete_saved_plan(request: HttpRequest, character_id: int) -> None:
    world, character = access.own_character(request, character_id)
    kept.edit(world.member, character, lambda *_: ())


@router.post("/characters/{id:character_id}/sorcery/cheapest", response=answers.CheapestWay)
def find_cheapest(request: HttpRequest, character_id: int, body: WantedSpells) -> answers.CheapestWay:
    """Finds the least GP for which the character can cast all these spells, and the steps to take."""
    world, character = access.own_character(request, character_id)
    if "sorcery" not in world.systems_of(character):
        raise Refusal("no-sheet", f"{character.name} has no Sorcery sheet.")
    wanted = basket.wanted(world, "sorcery", body.spells)
    gp, steps = basket.cheapest(world, basket.sheet_ahead(world, character), wanted)
    if len(steps) > MOST_STEPS:
        raise Refusal("too-many-steps", f"A plan has at most {MOST_STEPS} steps, not {len(steps)}.")
    return answers.CheapestWay(gp=gp, steps=[answers.step_to_take(world, step) for step in steps])
