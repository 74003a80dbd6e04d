"""The panels of saved rolls, armour, conditions and the damage that waits."""

from django.http import HttpRequest, HttpResponse

from campaign.membership import access as campaign_access
from campaign.web.responses import get_or_post
from characters import access
from characters.combat import blows, schemas
from characters.combat.forms import KitForm
from characters.combat.store import KITS
from characters.engine.action import Action
from characters.engine.world import World
from characters.views.acting import ActionPanel
from characters.views.editing import Editor


@get_or_post
def edit(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    current = KITS.json.dump_python(KITS.of(character), mode="json", include={"armor", "saved_rolls"})
    editor = Editor(world, character, "Saved rolls and armour", KitForm, schemas.KitBody, current)
    return editor.respond(request)


@get_or_post
def act(request: HttpRequest, character_id: int, action: Action) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    return ActionPanel(request, world, action, character=character).respond()


@get_or_post
def apply_blows(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return ActionPanel(request, World(campaign_access.member(request, campaign_id)), blows.APPLY).respond()
