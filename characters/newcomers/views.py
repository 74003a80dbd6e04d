"""The page that offers the ways to a first character, the guided steps, and the GM's buttons."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import log
from campaign.membership import access as campaign_access
from campaign.web import responses
from campaign.web.responses import get_or_post
from characters.engine import journal
from characters.engine.action import ActionBody
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.newcomers import guided, ready_made, welcome
from characters.newcomers.forms import OfferForm
from characters.newcomers.guided import Standing, Walk
from characters.newcomers.guides import guides_of
from characters.sheets import access
from characters.sheets.actions import arrival, sheets
from characters.sheets.views import creating
from rulebook import words

OFFER_LEAD = (
    "Every player sees its name and this line, even if it is hidden. Whoever picks it gets a copy of its sheets, "
    "spells, gear and notes at once, without your GM’s notes."
)


@require_safe
def start(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(campaign_access.member(request, campaign_id))
    offers, guides, begun = ready_made.offers(world), guides_of(world), guided.begun(world.member)
    games = [
        {
            "system": system,
            "title": title,
            "guide": guides.get(system),
            "begun": system in begun,
            "offers": [offer for offer in offers if offer.system == system],
        }
        for system, title in world.campaign.games.items()
    ]
    context = {
        "section": "party",
        "title": "New character",
        "world": world,
        "games": games,
        "any_offers": bool(offers),
        "turned_away": welcome.turned_away(world),
    }
    return responses.page(request, world.member, "characters/newcomers/start.html", context)


@require_POST
def pick(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    event = journal.perform(member, ready_made.pick, ready_made.Pick(), key=key)
    sheet = reverse("sheet", args=[sheets.made_by(event)])
    # With a spell to suggest, the sheet itself greets them.
    return responses.go(
        request, sheet, "" if event.result["first_spell"] else f"{event.subject_name} is yours."
    )


@get_or_post
def guide(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    if request.method == "GET":
        walk = Walk(World(member), system)
        return _step_page(request, walk, *walk.up_to(_step_asked_for(request, walk)))
    with log.locked(member):
        return _take_step(request, Walk(World(member), system))


@get_or_post
def correct(request: HttpRequest, character_id: int) -> HttpResponse:
    """Takes a returned character back to the steps or the form that made them."""
    world, character = access.own_character(request, character_id)
    if world.member.is_gm or not arrival.is_turned_away(character):
        return responses.go(request, reverse("sheet", args=[character_id]))
    last = arrival.last_request(character)
    walk = guided.way_back(world, character, last)
    if walk is None:
        return creating.correct(request, character, last)
    if request.method == "GET":
        return _step_page(request, walk, *walk.up_to(_step_asked_for(request, walk)))
    with log.locked(world.member):
        return _take_step(request, Walk(World(world.member), walk.system, character))


def _step_asked_for(request: HttpRequest, walk: Walk) -> int:
    """Returns the step in the address, or else the furthest reached, or a correction's first. Nobody skips ahead."""
    usual = 1 if walk.character else walk.draft.step
    return min(responses.number(request.GET.get("step")) or usual, walk.draft.step)


def _take_step(request: HttpRequest, walk: Walk) -> HttpResponse:
    """Keeps what was typed, and then does what its button asks."""
    member, pressed = walk.world.member, request.POST.get("go", "")
    number, standing = walk.up_to(_step_asked_for(request, walk))
    if str(number) != request.GET.get("step", str(number)):
        # The page is out of date: the draft was sent or discarded, or an earlier step no longer holds.
        return HttpResponse(status=204) if "tally" in request.GET else responses.go(request, request.path)
    if pressed == "discard":
        guided.discard(member, walk.system, walk.character)
        return responses.go(
            request, request.path if walk.character else reverse("start", args=[member.campaign_id])
        )
    if pressed == "roll":
        walk.roll(number, standing.form)
        return responses.go(request, f"{request.path}?step={number}")
    walk.keep(number, standing.form, request.POST)
    if pressed == "back":
        return responses.go(request, f"{request.path}?step={max(1, number - 1)}")
    number, standing = walk.up_to(number)
    if "tally" in request.GET:
        return responses.page(request, member, "_notice.html", _tally(walk, standing))
    if not standing.sound:
        return _step_page(request, walk, number, standing)
    if number < len(walk.steps):
        walk.reach(number + 1)
        return responses.go(request, f"{request.path}?step={number + 1}")
    event = journal.perform(member, guided.send, actor=walk.character, game=walk.system)
    return responses.go(request, reverse("sheet", args=[sheets.made_by(event)]))


def _tally(walk: Walk, standing: Standing) -> dict[str, Any]:
    if standing.refusal:
        return {"notice": standing.refusal.message, "tone": "bad"}
    return {"notice": walk.guide.tally(standing.form.options, standing.sheet, standing.choices)}


def _facts(walk: Walk, standing: Standing) -> list[tuple[str, str]]:
    """Returns the finished character in a few lines."""
    facts = list(all_systems()[walk.system].in_brief(standing.sheet))
    if spells := standing.choices.get("spells"):
        facts.append(("Spells", words.listed(entry.name for entry in spells)))
    elif standing.choices.get("spells_on_offer"):
        facts.append(("Spells", "None is ticked, so you will have nothing to cast. Go back to pick some."))
    return facts


def _step_page(request: HttpRequest, walk: Walk, number: int, standing: Standing) -> HttpResponse:
    form, is_last = standing.form, number == len(walk.steps)
    if is_last and request.method == "GET":
        form.errors.clear()  # Nobody is scolded for a name that they have yet to be asked for.
    context = {
        "section": "party",
        "title": form.title,
        "system": walk.system,
        "form": form,
        "number": number,
        "count": len(walk.steps),
        "facts": _facts(walk, standing) if is_last and standing.sheet else [],
        "begun": walk.draft.pk is not None,
        "returned": creating.Returned.of(walk.character, walk.last) if walk.character else None,
        **_tally(walk, standing),
    }
    status = responses.status_for(request)
    return responses.page(request, walk.world.member, "characters/newcomers/step.html", context, status)


@require_POST
def ask_again(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    event = journal.perform(world.member, arrival.ask_again, ActionBody(), actor=character)
    return responses.done(request, event.summary, reverse("sheet", args=[character_id]))


@get_or_post
def offer(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    member, back = world.member, reverse("sheet", args=[character_id])
    campaign_access.require_gm(member, "offer a character")
    if "stop" in request.POST:
        ready_made.offer_npc(member, character_id, "")
        return responses.done(request, f"{character.name} is no longer offered.", back)
    form = OfferForm(responses.posted(request), world=world, character=character)
    if form.is_valid():
        left_out = ready_made.offer_npc(
            member, character_id, form.body.description, secrets=form.body.secrets
        )
        without = f", without {words.listed(entry.name for entry in left_out)}" if left_out else ""
        return responses.done(request, f"Players can now pick {character.name}{without}.", back)
    context = {
        "title": "Offer as a ready-made",
        "eyebrow": character.name,
        "lead": OFFER_LEAD,
        "form": form,
        "button": "Offer",
    }
    return responses.panel(request, member, "_form_panel.html", context, responses.status_for(request))


@require_POST
def seen(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    welcome.mark_seen(world.member, character_id)
    back = reverse("screen", args=[world.campaign.pk])
    return responses.done(request, f"{character.name} is no longer marked as new.", back)
