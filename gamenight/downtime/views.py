"""A downtime's page, and the panels and buttons on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import errors
from campaign.membership import access as campaign_access
from campaign.web import responses
from campaign.web.responses import get_or_post, number
from characters.cosmos import reading
from characters.cosmos.forms.choices import what_days_buy
from characters.engine import journal
from characters.engine.action import Action
from characters.engine.faces import Named
from characters.engine.forms import WorldForm, some_of
from characters.engine.play import Play
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.plans import basket
from characters.sheets import access, queue
from characters.sheets.views.acting import done
from gamenight.downtime import actions, lining_up, queries, showing
from gamenight.downtime.models import Downtime
from gamenight.downtime.panels import PANELS, StepPanel
from gamenight.downtime.schemas import OpenDowntime, ResolveDowntime
from gamenight.downtime.steps import Step
from gamenight.downtime.store import DOWNTIMES, LINE_UPS
from rulebook.cosmos import units

EARLIER = 20


class DowntimeForm(WorldForm):
    body_type = OpenDowntime

    def __init__(self, *args: Any, keys: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        chosen = [each for each in self.world.characters.among(keys).values() if not each.archived]
        offered = {each.pk: Named.of(each) for each in (*self.world.approved(), *chosen)}
        self.fields["days"].help_text = what_days_buy(self.world.options(reading.SYSTEM))
        self.fields["characters"] = some_of(
            "Who is in it", offered.items(), initial=[each.pk for each in chosen]
        )


@require_safe
def latest(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(campaign_access.member(request, campaign_id))
    return _page(request, world, queries.latest(world))


@require_safe
def downtime(request: HttpRequest, downtime_id: int) -> HttpResponse:
    return _page(request, *queries.find(request, downtime_id))


@require_safe
def of_character(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    return _page(request, world, queries.latest(world, character), character)


def _page(
    request: HttpRequest, world: World, row: Downtime | None, only: Character | None = None
) -> HttpResponse:
    """Shows the characters whom the member controls. The GM edits one on that character's own page."""
    context: dict[str, Any] = {"world": world, "downtime": row, "character": only}
    if row:
        state = world.state(DOWNTIMES, row.key)
        is_open = state.status == "open"
        everyone = (
            queries.in_play(world, state) if is_open else world.characters.among(row.characters).values()
        )
        shown = [each for each in everyone if world.controls(each) and only in (None, each)]
        for store in (*(system.store for system in all_systems().values()), LINE_UPS) if is_open else ():
            world.states(store, (each.key for each in shown))  # Loads them all at once.
        cards = [showing.card(world, state, each) for each in shown]
        editing = is_open and (only is not None or not world.member.is_gm)
        for card in (each for each in cards if editing and each["has_steps"]):
            card["offers"] = showing.offers(world, card["character"])
        asked = queue.items(world, queue.pending(world.member).filter(character__in=shown)[: queue.PER_PAGE])
        context |= {
            "cards": cards,
            "is_open": is_open,
            "editing": editing,
            "first_day": (world.campaign.rounds if is_open else row.began) // units.DAY + 1,
            "pending": asked,
            "approvable": [each.id for each in asked if world.member.is_gm and not each.needs_reading],
        }
    others = queries.downtimes(world).filter(status=Downtime.Status.RESOLVED).exclude(pk=row.pk if row else 0)
    context["others"] = [(each, each.began // units.DAY + 1) for each in others.reverse()[:EARLIER]]
    return responses.page(request, world.member, "gamenight/downtime/downtime.html", context)


@get_or_post
def open_downtime(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(campaign_access.gm(request, campaign_id))
    keys = [each.key for each in world.player_characters("")]
    return _ask(
        request,
        DowntimeForm(responses.posted(request), world=world, keys=keys),
        actions.open_downtime,
        "Open it",
    )


@get_or_post
def change(request: HttpRequest, downtime_id: int) -> HttpResponse:
    world, row = queries.find(request, downtime_id)
    campaign_access.require_gm(world.member)
    form = DowntimeForm(
        responses.posted(request), world=world, keys=row.characters, initial={"days": row.days}
    )
    return _ask(request, form, actions.change, "Save", key=row.key)


def _ask(request: HttpRequest, form: DowntimeForm, action: Action, button: str, **about: Any) -> HttpResponse:
    member = form.world.member
    if form.is_valid():
        with form.showing_refusal():
            event = journal.perform(member, action, form.body, **about)
            return responses.go(request, reverse("latest-downtime", args=[member.campaign_id]), event.summary)
    lead = "Players line up what to do. The clock moves when you resolve it."
    context = {"system": reading.SYSTEM, "title": action.title, "form": form, "lead": lead, "button": button}
    return responses.panel(request, member, "gamenight/downtime/_open.html", context, form.status)


@require_POST
def close(request: HttpRequest, downtime_id: int, action: Action) -> HttpResponse:
    world, row = queries.find(request, downtime_id)
    event = journal.perform(world.member, action, ResolveDowntime(), key=row.key)
    return done(request, world.member, event, reverse("downtime", args=[row.pk]))


@get_or_post
def add_step(request: HttpRequest, character_id: int, kind_of_step: str) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    if kind_of_step not in PANELS or reading.SYSTEM not in world.systems_of(character):
        raise errors.NotFound("step")
    back = reverse("character-downtime", args=[character_id])
    return StepPanel(request, world, PANELS[kind_of_step], reading.SYSTEM, character, back).respond()


@require_POST
def change_step(request: HttpRequest, character_id: int) -> HttpResponse:
    """Removes the step with this number, moves it up, or switches it between once and until it works."""
    world, character = access.own_character(request, character_id)
    place, deed = (number(request.POST.get("step")) or 0) - 1, request.POST.get("change")

    def changed(play: Play, steps: Sequence[Step]) -> list[Step]:
        basket.require_version(steps, request.POST.get("version", ""))
        if not 0 <= place < len(steps) or deed not in ("remove", "up", "repeat"):
            raise errors.BadInput("There is no such step, or no such change to one.")
        after = list(steps)
        step = after.pop(place)
        if deed == "up":
            after.insert(max(0, place - 1), step)
        elif deed == "repeat":
            after.insert(place, replace(step, repeat=not step.repeat))
        return after

    event = lining_up.edit(world.member, character, changed)
    undo = reverse("undo", args=[event.pk]) if event else ""
    said = "The step is removed." if deed == "remove" else "The step is changed."
    return responses.done(request, said, reverse("character-downtime", args=[character_id]), {"undo": undo})
