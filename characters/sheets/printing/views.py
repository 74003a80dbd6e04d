"""The Print panel of a sheet, and the campaign's Print page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.membership import access as campaign_access
from campaign.web import responses
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access
from characters.sheets.printing import documents, secrecy
from rulebook import words
from spells.printing import downloads, fonts
from spells.printing.views import Choice, offer


@require_safe
def print_character(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    warning = fonts.coverage(documents.sheet(world, character).as_json()).warning
    context: dict[str, Any] = {"eyebrow": character.name, "warning": warning}

    def url(name: str) -> str:
        return reverse(name, args=[character_id])

    sheet = Choice("Character sheet", "PDF: a page for each game", url("sheet-pdf"))
    choices = [sheet._replace(name="anyway", value="1") if warning else sheet]
    if spells := documents.spells_of(world, character):
        count = words.count(len(spells), "spell")
        choices.append(Choice("Spellbook", f"PDF: {count}, with a contents page", url("spellbook-pdf")))
        choices.append(Choice("Spell cards", "PDF, nine to a page", url("cards-pdf")))
    if world.member.is_gm and secrecy.is_a_players(character):
        others = secrecy.on_sheets(world, [character]) - secrecy.known_to_player(world, character)
        context["secret_spells"] = secrecy.count_secret(world, others)
    return offer(request, world.member, context | {"choices": choices})


@require_safe
def print_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(campaign_access.member(request, campaign_id))

    def url(name: str) -> str:
        return reverse(name, args=[campaign_id])

    def of_game(system: str) -> list[Choice]:
        return [
            Choice("Table reference", "Its charts on one page", url("reference-pdf"), "system", system),
            Choice("Blank character sheet", "To fill in by hand", url("blank-sheet-pdf"), "system", system),
            Choice("Blank spell form", "To fill in by hand", url("blank-form-pdf"), "system", system),
            Choice("Blank form as text", "80 columns, to type into", url("blank-form-txt"), "system", system),
        ]

    party = url("party-pdf")
    members = [each for each in world.party() if world.sees_numbers(each)]
    context: dict[str, Any] = {
        "title": "Print",
        "paper": downloads.usual_paper(request),
        "world": world,
        "party": members,
        "whole_party": [
            Choice("The whole party", "Every sheet in one file", party),
            Choice("The party and its spellbooks", "Each sheet, then its spells", party, "spellbooks", "1"),
        ],
        "games": [
            {"system": system, "title": title, "choices": of_game(system)}
            for system, title in world.campaign.games.items()
        ],
    }
    if world.member.is_gm:
        context["secret_spells"] = secrecy.count_secret(world, secrecy.on_sheets(world, members))
        context["concealed"] = sum(each.seen_as != Character.Visibility.OPEN for each in members)
    return responses.page(request, world.member, "print/print.html", context)
