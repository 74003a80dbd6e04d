"""The panels of saved rolls, armour, conditions and the damage that waits."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.web.editors import Values
from characters.engine.action import ActionBody
from characters.engine.kits import KITS
from characters.sheets import access
from characters.sheets.combat import recall, schemas
from characters.sheets.combat.forms import KitForm
from characters.sheets.views.acting import outcome
from characters.sheets.views.editing import CharacterEditor
from rulebook.refusal import Refusal


class KitEditor(CharacterEditor):
    title, form_type, body_type = "Saved rolls and armour", KitForm, schemas.KitBody

    def read(self) -> Values:
        values: Values = KITS.json.dump_python(
            KITS.of(self.character), mode="json", include={"armor", "saved_rolls"}
        )
        return values


@require_POST
def cast_again(request: HttpRequest, character_id: int) -> HttpResponse:
    """Repeats the last cast. If its target has fallen, it opens that spell's panel instead."""
    world, character = access.own_character(request, character_id)
    try:
        event = recall.cast_again(world, character, ActionBody())
    except Refusal as refusal:
        last = recall.last_cast(world, character)
        if refusal.code != "target-fallen" or last is None:
            raise
        query = {"spell": last.asked.get("spell", "")}
        return redirect(reverse("act", args=[character_id, last.system, last.kind], query=query))
    return outcome(request, world.member, event, in_panel=True)
