"""The routes for applying the damage that waits, and for casting again."""

from django.http import HttpRequest

from campaign.membership import access as campaign_access
from campaign.web.routing import Router
from characters.engine import journal
from characters.engine.action import ActionBody
from characters.sheets import access
from characters.sheets.api import answers
from characters.sheets.api.actions import KIT_TAG
from characters.sheets.combat import blows, recall, schemas

router = Router(tags=[KIT_TAG])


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
