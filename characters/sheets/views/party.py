"""The campaign's home page, its archived characters, and the sheet."""

import re
from typing import Any

from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.errors import NotFound
from campaign.membership import access as seats
from campaign.models import Member
from campaign.text import one_line
from campaign.web import responses
from characters.engine import effort, fighting, history
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access, glances, queue
from characters.sheets.combat import recall
from characters.sheets.effects import running, showing
from characters.sheets.effects import waiting as waiting_damage
from rulebook import limits, sheet_fields

NOTES = "notes"
PER_PAGE = 40


@require_safe
def party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(seats.member(request, campaign_id))
    players = [each for each in world.party() if not each.is_npc]
    own_first = sorted(players, key=lambda each: each.owner_id != world.member.user_id)
    tiles, rows = glances.tiles_and_rows(world, own_first, [each for each in world.party() if each.is_npc])
    context = {
        "section": "party",
        "world": world,
        "tiles": tiles,
        "rows": rows,
        "has_own": any(each.owner_id == world.member.user_id for each in own_first),
        "alone": world.member.is_gm and world.campaign.members.count() == 1,
        "has_archived": _archived(world.member).exists(),
        "waiting": [seen for seen in history.waiting(world) if seen.may_answer],
        "events": history.lately(world.member, 6, world=world),
    }
    return responses.page(request, world.member, "characters/sheets/party.html", context)


@require_safe
def archived(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Lists the players' archived characters first, since a GM's are mostly the copies of ended fights."""
    member, search = seats.member(request, campaign_id), one_line(request.GET.get("q", ""))[: limits.NAME]
    rows = _archived(member).order_by(F("owner").asc(nulls_last=True), "-pk")
    if search:
        rows = rows.filter(name__iregex=re.escape(search))  # On SQLite, `icontains` folds only ASCII.
    page = Paginator(rows.values("pk", "name", "owner__name"), PER_PAGE).get_page(request.GET.get("page"))
    context = {"section": "party", "page": page, "search": search}
    return responses.page(request, member, "characters/sheets/archived.html", context)


@require_safe
def mine(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Goes to a player's sheet, or to the party if they have several."""
    world = World(seats.member(request, campaign_id))
    own = [each for each in world.party() if each.owner_id == world.member.user_id]
    if len(own) == 1:
        return redirect("sheet", own[0].pk)
    return redirect("party" if own else "start", campaign_id)


@require_safe
def sheet(request: HttpRequest, character_id: int, tab: str = "") -> HttpResponse:
    world, character = access.character(request, character_id)
    member, systems = world.member, world.systems_of(character)
    tab = tab or next(iter(systems), NOTES)
    if tab not in (*systems, NOTES):
        raise NotFound("sheet")
    context: dict[str, Any] = {
        "section": "sheet" if character.owner_id == member.user_id and not member.is_gm else "party",
        "world": world,
        "character": character,
        "controls": world.controls(character),
        "can_act": world.may_act(character),
        "readable": world.sees_numbers(character),
        "tabs": systems,
        "current": tab,
        "template": "characters/sheets/sheet.html",
        "missing": {name: title for name, title in world.campaign.games.items() if name not in systems},
        "events": history.lately(member, 5, character, world),
    }
    if world.sees_numbers(character):
        context["requests"] = queue.of_character(world, character, tab) if context["controls"] else []
        context["waiting"] = history.waiting(world, character)
        context["blows"] = waiting_damage.on_sheet(world, character)
        context["bearing"] = showing.Bearing(world, character)
        context |= _tab(world, character, tab)
    if context["can_act"] and fighting.is_fighting(world, character):
        last = recall.last_cast(world, character)
        context["in_fight"] = True
        context["last_cast"] = last and last.system == tab and history.VisibleEvent(member, last, world)
        context["why_not_cast"] = context["last_cast"] and effort.why_not_cast(world, character, tab)
    return responses.page(request, member, context["template"], context)


def _archived(member: Member) -> QuerySet[Character]:
    """Returns the archived characters that this member could bring back."""
    rows = Character.objects.filter(campaign_id=member.campaign_id, archived=True)
    return rows if member.is_gm else rows.filter(owner_id=member.user_id)


def _tab(world: World, character: Character, tab: str) -> dict[str, Any]:
    if tab == NOTES:
        return {"template": "characters/sheets/notes.html", "person": world.state(PEOPLE, character.key)}
    system = all_systems()[tab]
    state = system.as_seen(world, character, world.state(system.store, character.key))
    world.spells(
        [*system.spell_keys(state), *(each.spell for each in running.everything(world) if each.spell)]
    )
    return {
        "template": f"characters/{tab}/sheet.html",
        "sheet": state,
        "extras": sheet_fields.worded_extras(system.store.state, state),
        "tab": system.tab(world, character, state),
    }
