"""The routes for saved rolls, conditions, running spells and the damage that waits."""

from typing import Any

from django.http import HttpRequest

from campaign.membership import access as campaign_access
from campaign.web.routing import Router, taking
from characters.engine import journal
from characters.engine.action import Action, ActionBody
from characters.sheets import access
from characters.sheets.api import answers
from characters.sheets.combat import blows, conditions, recall, rolls, schemas
from characters.sheets.effects import actions as effects

router = Router(tags=["Saved rolls and conditions"])


def _add_route(action: Action) -> None:
    @router.post(
        f"/characters/{{id:character_id}}/{action.name}",
        operation_id=action.name,
        url_name=action.name,
        summary=action.title,
        response=answers.acted_with(action.name, action.result),
    )
    @taking(action.body)
    def act(request: HttpRequest, character_id: int, body: Any) -> answers.Acted:
        world, character = access.character(request, character_id)
        return answers.acted(world.member, journal.perform(world.member, action, body, actor=character))


_add_route(rolls.use)
_add_route(conditions.add)
_add_route(conditions.remove)
_add_route(effects.end)
_add_route(effects.put)


@router.post("/campaigns/{id:campaign_id}/apply-blows", response=answers.Acted)
def apply_blows(request: HttpRequest, campaign_id: int, body: schemas.ApplyBlows) -> answers.Acted:
    """Applies anything that waits to land. An `amount` replaces what was rolled, and 0 drops it."""
    member = campaign_access.member(request, campaign_id)
    return answers.acted(member, journal.perform(member, blows.apply, body))


@router.post("/characters/{id:character_id}/cast-again", response=answers.Acted)
def cast_again(request: HttpRequest, character_id: int, body: ActionBody) -> answers.Acted:
    """Repeats the last cast that the caller made for this character, with new dice."""
    world, character = access.character(request, character_id)
    return answers.acted(world.member, recall.cast_again(world, character, body))
