"""The GM's pages and panels for fights, and the buttons that end a turn."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.membership import access
from campaign.models import Member, new_key
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from campaign.web.schemas import Body
from characters.engine import journal
from characters.engine.action import Action
from characters.engine.world import World
from characters.sheets.combat.schemas import ConditionBody
from characters.sheets.views.acting import done
from gamenight.fights import actions, context, forms, roster, schemas, showing, stages, turns
from gamenight.fights.store import FIGHTS, ROWS, name_of
from rulebook.fights import Fight

BUTTONS = {"fall": {"fallen": True}, "rise": {"fallen": False}, "hide": {"reveal_at_start": False}}
PLAIN = schemas.FightAction()
PER_PAGE = 20


@require_safe
def fights(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(access.gm(request, campaign_id))
    by_status = Case(When(status="running", then=0), When(status="prepared", then=1), default=2)
    keys = showing.visible(world.member).order_by(by_status, "-pk").values_list("key", flat=True)
    page = Paginator(keys, PER_PAGE).get_page(request.GET.get("page"))
    listed = [
        {"id": pk, "fight": fight, "names": ", ".join(name_of(world, each) for each in fight.fighters)}
        for pk, fight in world.states(ROWS, page).values()
    ]
    values = {"section": "screen", "world": world, "fights": listed, "page": page}
    return responses.page(request, world.member, "gamenight/fights/fights.html", values)


@get_or_post
def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world, key = World(access.gm(request, campaign_id)), new_key()
    ticked = {"characters": request.GET.getlist("characters")}
    form = forms.NewFightForm(responses.posted(request), world, Fight(""), initial=ticked)
    if form.is_valid():
        with form.showing_refusal():
            with transaction.atomic():
                event = journal.perform(world.member, stages.prepare, form.body, key=key)
                if "start" in request.POST:
                    event = journal.perform(world.member, stages.start, PLAIN, key=key)
            return responses.go(request, _home(world.member, key), event.summary)
    values = {"form": form, "title": "New fight", "is_new": True}
    return responses.panel(request, world.member, form.template, values, form.status)


@require_safe
def fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    values = {"section": "screen", "world": world, "board": context.board(world, key)}
    return responses.page(request, world.member, "gamenight/fights/fight.html", values)


@require_POST
def start(request: HttpRequest, fight_id: int) -> HttpResponse:
    member, key = actions.find(request, fight_id)
    event = journal.perform(member, stages.start, PLAIN, key=key)
    return responses.go(request, _home(member, key), event.summary)


@require_POST
def next_turn(request: HttpRequest, fight_id: int) -> HttpResponse:
    member, key = actions.find(request, fight_id)
    body = schemas.NextTurn.read({"turn": request.POST.get("turn")})
    return _perform(request, member, key, turns.next_turn, body)


@get_or_post
def panel(request: HttpRequest, fight_id: int, form_type: type[forms.FightForm]) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    return _ask(request, key, form_type(responses.posted(request), world, world.state(FIGHTS, key)))


@require_POST
def reset(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Resets in one tap, unless there is something to ask about what waits or about foes who aren't copies."""
    world, key = _for_gm(request, fight_id)
    is_answered = "asked" in request.POST or "damage" in request.POST
    form = forms.ResetForm(request.POST if is_answered else None, world, world.state(FIGHTS, key))
    if form.visible_fields() or form.unanswered:
        return _ask(request, key, form)
    return _perform(request, world.member, key, stages.reset, schemas.ResetFight())


@require_POST
def delete(request: HttpRequest, fight_id: int) -> HttpResponse:
    member, key = actions.find(request, fight_id)
    event = journal.perform(member, stages.delete, PLAIN, key=key)
    return responses.go(request, reverse("fights", args=[member.campaign_id]), event.summary)


@get_or_post
def fighter(request: HttpRequest, fight_id: int, fighter_id: int) -> HttpResponse:
    """Shows all that can be done with one fighter. Each button but Save sends a `do`."""
    world, key = _for_gm(request, fight_id)
    member, state = world.member, world.state(FIGHTS, key)
    found = roster.find(state, fighter_id)
    character = world.characters.get(found.character or "")
    act = partial(_perform, request, member, key, fighter_id=fighter_id)

    pressed = request.POST.get("do", "")
    if pressed == "remove":
        return act(roster.remove, PLAIN)
    if pressed:
        return act(roster.change, schemas.FighterPatch.read(BUTTONS.get(pressed, {"move": pressed})))
    initial = {"initiative": found.initiative, "modifier": found.modifier}
    form = forms.FighterForm(responses.posted(request), initial=initial)
    if form.is_valid():
        with form.showing_refusal():
            return act(roster.change, form.body)
    values = {
        "form": form,
        "title": name_of(world, found),
        "eyebrow": state.name,
        "fight_id": fight_id,
        "fighter": found,
        "character": character,
        "spells": context.spells(world, character) if character else [],
        "is_to_be_revealed": state.status == "prepared" and found.reveal_at_start,
        "is_first": found is state.fighters[0],
        "is_last": found is state.fighters[-1],
    }
    return responses.panel(request, member, "gamenight/fights/_fighter.html", values, form.status)


@get_or_post
def condition(request: HttpRequest, fight_id: int, fighter_id: int) -> HttpResponse:
    """Gives a bare name a condition, or removes the one whose tag was tapped."""
    world, key = _for_gm(request, fight_id)
    member, found = world.member, roster.find(world.state(FIGHTS, key), fighter_id)

    def change(**fields: Any) -> HttpResponse:
        body = schemas.FighterPatch.read(fields)
        return _perform(request, member, key, roster.change, body, fighter_id=fighter_id)

    if "remove" in request.POST:
        return change(remove_condition=request.POST["remove"])
    form = BodyForm(responses.posted(request), body_type=ConditionBody)
    if form.is_valid():
        with form.showing_refusal():
            return change(add_condition=form.body.model_dump())
    values = {"form": form, "title": "Add a condition", "eyebrow": name_of(world, found), "button": "Add"}
    return responses.panel(request, member, "_form_panel.html", values, form.status)


@require_POST
def attack(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Attacks from the current row, with no panel to close. One Undo takes back both the roll and the turn's end."""
    member, key = actions.find(request, fight_id)
    access.require_gm(member)
    typed = {
        "name": request.POST.get("name", ""),
        "targets": [{"character": responses.number(request.POST.get("who"))}],
        "turn": request.POST.get("turn"),
        "end_turn": "end_turn" in request.POST,
    }
    events = actions.attack(member, key, schemas.Attack.read(typed))
    undo = f"{reverse('undo-back', args=[events[0].pk])}?latest={events[-1].seq}"
    return responses.done(request, events[0].summary, _home(member, key), {"undo": undo})


def _for_gm(request: HttpRequest, fight_id: int) -> tuple[World, str]:
    member, key = actions.find(request, fight_id)
    access.require_gm(member)
    return World(member), key


def _home(member: Member, key: str) -> str:
    """Returns the page on which this member follows a fight."""
    if not member.is_gm:
        return reverse("mine", args=[member.campaign_id])
    if member.campaign.fight == key:
        return reverse("screen", args=[member.campaign_id])
    return reverse("fight", args=[showing.visible(member).get(key=key).pk])


def _perform(
    request: HttpRequest, member: Member, key: str, action: Action, body: Body, **about: Any
) -> HttpResponse:
    event = journal.perform(member, action, body, key=key, **about)
    return done(request, member, event, _home(member, key))


def _ask(request: HttpRequest, key: str, form: forms.FightForm) -> HttpResponse:
    """Performs a valid form's action, and otherwise shows its panel."""
    if form.is_valid():
        with form.showing_refusal():
            return _perform(request, form.world.member, key, form.action, form.body)
    values = {"form": form, "title": form.action.title, "lead": form.lead, "button": form.button}
    status = form.status if form.is_bound else responses.status_for(request)
    return responses.panel(request, form.world.member, form.template, values, status)
