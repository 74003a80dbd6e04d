"""The bestiary's page, and the button that brings an NPC in or sends them away."""

from collections import Counter
from collections.abc import Iterable

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.membership import access as seats
from campaign.text import folded, one_line
from campaign.web import responses
from characters.engine import fighting, journal
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access, finding, glances
from characters.sheets.actions import sheets
from characters.sheets.views.acting import done
from gamenight.fights import copies
from rulebook.names import sort_key

PER_PAGE = 50
PLACES = {"present": True, "away": False}


@require_safe
def bestiary(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Lists NPCs by name, so that no row moves when it is tapped. A fight's copies are found in their fight."""
    world = World(seats.gm(request, campaign_id))
    search, tag, place = (one_line(request.GET.get(name, "")) for name in ("q", "tag", "place"))
    npcs = Character.objects.filter(campaign_id=campaign_id, archived=False, owner=None, played_by="")
    npcs = npcs.exclude(copies.in_fights(campaign_id))
    found = finding.matching(world.member, npcs, search, tag)
    if place in PLACES:
        found = found.filter(present=PLACES[place])
    names = dict(found.values_list("pk", "name"))
    in_order = sorted(names, key=lambda pk: (sort_key(names[pk]), pk))
    page = Paginator(in_order, PER_PAGE).get_page(request.GET.get("page"))
    shown = {each.pk: each for each in world.characters.where(Q(pk__in=list(page)))}
    ticked = {responses.number(each) or 0 for each in request.GET.getlist("characters")}
    fight = fighting.running(world)
    context = {
        "section": "screen",
        "world": world,
        "page": page,
        "rows": glances.rows(world, (shown[pk] for pk in page)),
        "search": search,
        "tag": folded(tag),
        "place": place,
        "tags": _counted(npcs.values_list("tags", flat=True)),
        "ticked": ticked,
        "ticked_elsewhere": npcs.filter(pk__in=ticked - shown.keys()).values("pk", "name").order_by("pk"),
        "fighting": fight.characters if fight else (),
    }
    return responses.page(request, world.member, "gamenight/bestiary/bestiary.html", context)


@require_POST
def presence(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    body = sheets.patch_body().read({"present": "bring" in request.POST})
    event = journal.perform(world.member, sheets.edit, body, actor=character)
    return done(request, world.member, event, reverse("bestiary", args=[character.campaign_id]))


def _counted(lists: Iterable[list[str]]) -> list[tuple[str, str, int]]:
    """Returns each tag in order: folded, as it is spelled, and with the number who have it."""
    tags = [tag for each in lists for tag in each]
    spellings, counts = {folded(tag): tag for tag in tags}, Counter(map(folded, tags))
    return [(key, spellings[key], counts[key]) for key in sorted(counts, key=sort_key)]
