"""The best way to cast a spell at a target, in the cast's panel and in the API. It changes nothing."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from campaign.errors import NotFound
from campaign.web import responses
from campaign.web.routing import Router
from campaign.web.schemas import Amount, Body, Id, Modifier
from characters.cosmos import answers
from characters.cosmos.actions import casting
from characters.cosmos.forms.casting import CastForm
from characters.cosmos.reading import SYSTEM
from characters.cosmos.schemas import CastBody, TargetBody
from characters.cosmos.workshop import amount_name, expectation
from characters.engine import journal
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access
from rulebook.cosmos.advice import Way
from rulebook.cosmos.spell import Spell
from rulebook.refusal import Refusal

router = Router(tags=["Cosmos"])
SHOWN = 3


class Advising(Body):
    """A cast without its power. Whatever else is given stays as it is in every option."""

    spell: Id
    target: TargetBody | None = None
    shield: Id | None = None
    range: Amount = 0
    duration: Amount = 0
    calm: bool = False
    modifier: Modifier = 0


def _ways(world: World, character: Character, body: CastBody) -> tuple[Spell, list[Way], str]:
    body = body.model_copy(update={"power": 0, "rolls": {}, "by_hand": False})
    play = journal.begin(world.member, casting.cast_spell, body, system=SYSTEM, actor=character)
    return casting.best_ways(play, body)


@router.post("/characters/{id:character_id}/cosmos/advise", response=answers.Advice)
def advise(request: HttpRequest, character_id: int, body: Advising) -> answers.Advice:
    """Weighs each amount of added power against keeping FOR for a shortfall, best first. It changes nothing."""
    world, character = access.own_character(request, character_id)
    given = body.model_dump(exclude_unset=True)
    spell, ways, note = _ways(world, character, CastBody.read(given))
    options = []
    for way in ways:
        cast = {**given, "power": way.order.power, "shortfall": "pay"}
        options.append(answers.CastOption.of(expectation(spell, way), cast=cast))
    return answers.Advice(options=options, note=note)


@require_POST
def best_way(request: HttpRequest, character_id: int) -> HttpResponse:
    """Answers the cast panel's fields with the best few amounts of power."""
    world, character = access.own_character(request, character_id)
    if SYSTEM not in world.systems_of(character):
        raise NotFound("sheet")
    opened_on = request.GET.dict()
    form = CastForm(request.POST, body_type=CastBody, world=world, character=character, initial=opened_on)
    if form.is_valid():
        form.require_choices()
    context: dict[str, Any] = {"system": SYSTEM, "title": "The best way to cast", "eyebrow": form.entry.name}
    if not form.is_valid():
        context["fault"] = next(iter(form.errors.values()))[0]
    else:
        try:
            spell, ways, note = _ways(world, character, form.body)
        except Refusal as refusal:
            context["fault"] = refusal.message
        else:
            panel = reverse("act", args=[character.pk, SYSTEM, casting.cast_spell.name])
            typed = {name: value for name, value in request.POST.items() if name in form.fields and value}
            shown = [
                (way, f"{panel}?{urlencode(typed | {'power': way.order.power})}") for way in ways[:SHOWN]
            ]
            context |= {
                "ways": shown,
                "hopeless": ways and not ways[0].works,
                "note": note,
                "amount_name": amount_name(spell),
            }
    ways_template = "characters/cosmos/_ways.html"
    if responses.is_htmx(request):
        return responses.page(request, world.member, ways_template, context)
    return responses.panel(request, world.member, "_panel.html", context | {"body": ways_template})


URLS = (path("characters/<id:character_id>/cosmos/best-way", best_way, name="best-way"),)
