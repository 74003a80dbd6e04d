"""The GM's screen, and the damage and healing that are typed into its rows."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.errors import BadInput
from campaign.membership import access as seats
from campaign.web import responses
from campaign.web.forms import AmountOrDiceField, BodyForm
from characters.engine import fighting, history, journal
from characters.engine.systems import all_systems, find_action
from characters.engine.world import World
from characters.sheets import access, glances, queue
from characters.sheets.views.acting import done

# The most of each that the screen shows. Tiles and rows are all shown when that is asked for.
REQUESTS, TILES, ROWS, EVENTS = 10, 12, 20, 12


class HealthForm(BodyForm):
    """The amount in a row, for a game's own damage or healing."""

    omit = ("by_hand", "overrule", "shield")
    amount = AmountOrDiceField(error_messages={"required": "Type a number first, or dice such as 2d6."})


@require_safe
def screen(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(seats.gm(request, campaign_id))
    everyone = [each for each in world.party() if not fighting.is_fighting(world, each)]
    players = [each for each in everyone if not each.is_npc]
    npcs = [each for each in everyone if each.is_npc]
    if "all" not in request.GET:
        players, npcs = players[:TILES], npcs[:ROWS]
    tiles, rows = glances.tiles_and_rows(world, players, npcs)
    context = {
        "section": "screen",
        "world": world,
        "tiles": tiles,
        "rows": rows,
        "left_out": len(everyone) - len(players) - len(npcs),
        "games": [
            {
                "system": name,
                "template": f"characters/{name}/_controls.html",
                "controls": all_systems()[name].controls(world),
            }
            for name in world.campaign.games
        ],
        **queue.for_the_gm(world, queue.pending(world.member)[:REQUESTS]),
        "most_requests": REQUESTS,
        "events": history.lately(world.member, EVENTS, world=world),
    }
    return responses.page(request, world.member, "characters/sheets/screen.html", context)


@require_POST
def health(request: HttpRequest, character_id: int) -> HttpResponse:
    """Damages or heals a character from their row, by that game's own action."""
    world, character = access.character(request, character_id)
    member, system = world.member, request.POST.get("system", "")
    seats.require_gm(member)
    if system not in world.campaign.games:
        raise BadInput("Say which of the character’s sheets this is for.")
    action = find_action(system, "heal" if "heal" in request.POST else "damage")
    form = HealthForm(request.POST, body_type=action.body)
    if not form.is_valid():
        fault = str(next(iter(form.errors.values()))[0])
        return responses.beside_field(request, f"#amount-fault-{character_id}-{system}", fault)
    event = journal.perform(member, action, form.body, system=system, actor=character)
    return done(request, member, event, reverse("screen", args=[member.campaign_id]))
