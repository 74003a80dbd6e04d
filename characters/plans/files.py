"""Kept plans and sent ones in a campaign's file."""

from collections.abc import Iterable, Sequence

from campaign.web.schemas import Body
from characters.engine.shared_stores import PEOPLE, RequestState
from characters.engine.world import World
from characters.files.features import StoreFiles, register_feature
from characters.files.formats import Key
from characters.files.games import Known
from characters.files.reading import Damaged, at, typed
from characters.files.states import register_request
from characters.plans import sending
from characters.plans.kept import KEPT, Plan
from characters.plans.steps import MOST_STEPS, PlanStep, Step, with_spells


class NamedSpells(Body):
    """The spells of a stored step. One may have been deleted since, and its step is then refused when tried."""

    spell: Key = "none"
    forget: list[Key] = []


class PlanFiles(StoreFiles[Plan]):
    name = "plans"
    store = KEPT

    def keys(self, world: World) -> Iterable[str]:
        return (key for key, each in world.characters.items() if each.plan)

    def check_state(self, key: str, state: Plan, known: Known) -> None:
        known.require(PEOPLE.kind, key)
        if state.steps:
            _check_steps(state.steps)


def _check_steps(steps: Sequence[Step]) -> None:
    if not 1 <= len(steps) <= MOST_STEPS:
        raise Damaged(f"A plan has 1 to {MOST_STEPS} steps.", "steps")
    for place, step in enumerate(steps):
        with at("steps", place):
            NamedSpells.model_validate(
                {name: step.body[name] for name in step.body.keys() & {"spell", "forget"}}
            )
            PlanStep(action=step.action, body=with_spells(step.body, lambda key: 0))


def _check_request(asked: RequestState, known: Known) -> None:
    if asked.character is None or asked.spell is not None:
        raise Damaged("A plan’s request has a character, and no spell of its own.", "character")
    with at("terms"):
        _check_steps(typed(sending.TERMS, asked.terms).steps)


register_feature(PlanFiles())
register_request(sending.PLAN, _check_request)
