"""Two pages one level down from the sheet: the spell browser and the GP ledger."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.errors import NotFound
from campaign.web import responses
from campaign.web.wording import PlainForm
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access
from characters.sorcery import answers, offers, permanent
from characters.sorcery.context import picks_left
from characters.sorcery.store import SHEETS
from rulebook.sorcery import labels
from rulebook.sorcery.sheet import Sheet
from rulebook.sorcery.spell import TOP_LEVEL
from spells.sorcery.text import REACHES

PER_PAGE = 100
_LEVELS = {level: f"Level {level}" for level in range(1, TOP_LEVEL + 1)}


def _choice(label: str, choices: dict[Any, str]) -> forms.ChoiceField:
    widget = forms.Select({"class": "form-select", "aria-label": label})
    return forms.ChoiceField(choices=list(choices.items()), required=False, widget=widget)


class FilterForm(PlainForm):
    q = forms.CharField(
        required=False,
        widget=forms.SearchInput(
            {"class": "form-control", "placeholder": "Search spells", "aria-label": "Search spells"}
        ),
    )
    can = _choice("Show", {"": "All spells", "learn": "Can learn now", "cast": "Can cast now"})
    level = _choice("Level", {"": "Any level", **_LEVELS, offers.ADVANCED: "Advanced"})
    reach = _choice(labels.REACH, {"": "Any reach", **REACHES})
    concentration = _choice(
        labels.CONCENTRATION,
        {"": "Any concentration", "true": "Needs concentration", "false": "No concentration"},
    )

    def filters(self) -> offers.Filters:
        """Returns the filters, ignoring any that is blank or invalid."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return offers.Filters.model_validate(given)


def readable(request: HttpRequest, character_id: int) -> tuple[World, Character, Sheet]:
    world, character = access.character(request, character_id)
    world.require_numbers(character)
    if "sorcery" not in world.systems_of(character):
        raise NotFound("sheet")
    return world, character, world.state(SHEETS, character.key)


@require_safe
def spells(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character, sheet = readable(request, character_id)
    form = FilterForm(request.GET)
    page = Paginator(offers.matching(world, sheet, form.filters()), PER_PAGE).get_page(
        request.GET.get("page")
    )
    offered = offers.offered(world, sheet, page)
    context = {
        **_context(world, character, sheet),
        "form": form,
        "page": page,
        "offers": offered,
        "keys": [offer.key for offer in offered],
        "picks": picks_left(world, sheet),
    }
    return responses.page(request, world.member, "characters/sorcery/spells.html", context)


@require_safe
def ledger(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character, sheet = readable(request, character_id)
    sheet = permanent.as_seen(world, character, sheet)
    world.spells(each.spell for each in sheet.purchases if each.spell)
    context = {**_context(world, character, sheet), "lines": answers.ledger_lines(world, sheet)[::-1]}
    return responses.page(request, world.member, "characters/sorcery/ledger.html", context)


def _context(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    return {
        "section": "party" if world.member.is_gm or not world.controls(character) else "sheet",
        "world": world,
        "character": character,
        "sheet": sheet,
        "can_act": world.may_act(character),
    }


URLS = (
    path("characters/<id:character_id>/sorcery/spells", spells, name="sorcery-spells"),
    path("characters/<id:character_id>/sorcery/ledger", ledger, name="sorcery-ledger"),
)
