"""The GM's pages and panels for fights, and the buttons that end a turn."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import errors
from campaign.membership import access
from campaign.models import Event, Member, new_key
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from campaign.web.schemas import Body
from characters.engine import journal
from characters.engine.action import Action
from characters.engine.history import VisibleEvent
from characters.engine.world import World
from characters.sheets.views.acting import done, outcome
from gamenight.fights import actions, context, forms, roster, schemas, showing, stages
from gamenight.fights.store import FIGHTS, ROWS, name_of
from rulebook import words
from rulebook.refusal import Refusal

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
    form = forms.RosterForm(responses.posted(request), world=world, initial=ticked)

    def prepare() -> HttpResponse:
        with transaction.atomic():
            event = journal.perform(world.member, actions.PREPARE, form.body, key=key)
            if "start" in request.POST:
                event = journal.perform(world.member, actions.START, PLAIN, key=key)
        return responses.go(request, _home(world.member, key), event.summary)

    return _panel(request, world.member, form, prepare, "_roster.html", title="New fight", is_new=True)


@require_safe
def fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    values = {"section": "screen", "world": world, "board": context.board(world, key)}
    return responses.page(request, world.member, "gamenight/fights/fight.html", values)


@require_POST
def start(request: HttpRequest, fight_id: int) -> HttpResponse:
    member, key = actions.find(request, fight_id)
    event = journal.perform(member, actions.START, PLAIN, key=key)
    return responses.go(request, _home(member, key), event.summary)


@require_POST
def next_turn(request: HttpRequest, fight_id: int) -> HttpResponse:
    member, key = actions.find(request, fight_id)
    body = schemas.NextTurn.read({"turn": request.POST.get("turn")})
    return _done(request, member, key, journal.perform(member, actions.NEXT, body, key=key))


@get_or_post
def add(request: HttpRequest, fight_id: int) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    form = forms.RosterForm(responses.posted(request), world=world, fight=world.state(FIGHTS, key))
    return _act(request, world.member, key, actions.ADD, form, "_roster.html")


@get_or_post
def reveal(request: HttpRequest, fight_id: int) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    state = world.state(FIGHTS, key)
    form = forms.RevealForm(responses.posted(request), world=world, fight=state)
    when = "Once the fight starts" if state.status == "prepared" else "From now on"
    lead = f"{when}, players can target them by name. They see none of their numbers."
    return _act(request, world.member, key, actions.REVEAL, form, lead=lead, button="Reveal")


@get_or_post
def rename(request: HttpRequest, fight_id: int) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    form = forms.RenameForm(responses.posted(request), initial={"name": world.state(FIGHTS, key).name})
    return _act(request, world.member, key, actions.RENAME, form)


@get_or_post
def end(request: HttpRequest, fight_id: int) -> HttpResponse:
    world, key = _for_gm(request, fight_id)
    form = forms.EndForm(responses.posted(request), world=world)
    lead = "Its copies are archived. Any damage that waits stays on your screen."
    return _act(request, world.member, key, actions.END, form, lead=lead, button="End the fight")


@require_POST
def reset(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Resets in one tap, unless there is something to ask about what waits or about foes who aren't copies."""
    world, key = _for_gm(request, fight_id)
    is_answered = "asked" in request.POST or "damage" in request.POST
    form = forms.ResetForm(request.POST if is_answered else None, world=world, fight=world.state(FIGHTS, key))
    unanswered = stages.questions_in(world, world.state(FIGHTS, key))
    if not (form.visible_fields() or unanswered):
        event = journal.perform(world.member, actions.RESET, schemas.ResetFight(), key=key)
        return _done(request, world.member, key, event)
    lead = "Fresh copies replace the old ones, and the players’ characters stay as they are."
    if waits := words.listed(f"{each.what} for {each.target.name}" for each in form.blows):
        lead += f" Still waiting: {waits}."
    for event in unanswered:
        lead += f" “{event.summary.rstrip('.')}” still waits for an answer, and will be cancelled."
    return _act(request, world.member, key, actions.RESET, form, lead=lead, button="Reset")


@require_POST
def delete(request: HttpRequest, fight_id: int) -> HttpResponse:
    member, key = actions.find(request, fight_id)
    event = journal.perform(member, actions.DELETE, PLAIN, key=key)
    return responses.go(request, reverse("fights", args=[member.campaign_id]), event.summary)


@get_or_post
def fighter(request: HttpRequest, fight_id: int, fighter_id: int) -> HttpResponse:
    """Shows all that can be done with one fighter. Each button but Save sends a `do`."""
    world, key = _for_gm(request, fight_id)
    member, state = world.member, world.state(FIGHTS, key)
    found = roster.find(state, fighter_id)
    form = forms.FighterForm(responses.posted(request), fighter=found)
    character = world.characters.get(found.character or "")

    def act(action: Action, body: Body) -> HttpResponse:
        event = journal.perform(member, action, body, key=key, fighter_id=fighter_id)
        return _done(request, member, key, event)

    pressed = request.POST.get("do", "")
    if pressed == "remove":
        return act(actions.REMOVE, PLAIN)
    if pressed:
        return act(actions.CHANGE, schemas.FighterPatch.read(BUTTONS.get(pressed, {"move": pressed})))
    values = {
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
    return _panel(request, member, form, lambda: act(actions.CHANGE, form.body), "_fighter.html", **values)


@get_or_post
def condition(request: HttpRequest, fight_id: int, fighter_id: int) -> HttpResponse:
    """Gives a bare name a condition, or removes the one whose tag was tapped."""
    world, key = _for_gm(request, fight_id)
    member, found = world.member, roster.find(world.state(FIGHTS, key), fighter_id)

    def change(**fields: Any) -> HttpResponse:
        body = schemas.FighterPatch.read(fields)
        event = journal.perform(member, actions.CHANGE, body, key=key, fighter_id=fighter_id)
        return _done(request, member, key, event)

    if "remove" in request.POST:
        return change(remove_condition=request.POST["remove"])
    form = forms.ConditionForm(responses.posted(request))
    values = {"title": "Add a condition", "eyebrow": name_of(world, found), "button": "Add"}
    return _panel(request, member, form, lambda: change(add_condition=form.body.model_dump()), "", **values)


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


def _done(request: HttpRequest, member: Member, key: str, event: Event) -> HttpResponse:
    seen = VisibleEvent(member, event)
    if seen.pause:
        return outcome(request, member, event)
    return done(request, seen, _home(member, key))


def _act(
    request: HttpRequest,
    member: Member,
    key: str,
    action: Action,
    form: BodyForm,
    template: str = "",
    **values: Any,
) -> HttpResponse:
    def save() -> HttpResponse:
        return _done(request, member, key, journal.perform(member, action, form.body, key=key))

    return _panel(request, member, form, save, template, title=action.title, **values)


def _panel(
    request: HttpRequest,
    member: Member,
    form: BodyForm,
    save: Callable[[], HttpResponse],
    template: str,
    **values: Any,
) -> HttpResponse:
    """Saves a valid form, and otherwise shows it again with what was typed."""
    status = responses.status_for(request)
    if form.is_valid():
        try:
            return save()
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = errors.status_of(refusal)
    template = f"gamenight/fights/{template}" if template else "_form_panel.html"
    return responses.panel(request, member, template, {"form": form, **values}, status)
