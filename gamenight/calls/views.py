"""The panels that make a call, roll in it and show its table, and the page of all calls."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import errors
from campaign.membership import access
from campaign.models import Member
from campaign.text import one_line
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from characters.engine.world import World
from characters.sheets.views import acting
from gamenight.calls import actions, showing
from gamenight.calls.forms import CallForm
from gamenight.calls.kinds import KINDS
from gamenight.calls.models import Call
from gamenight.calls.schemas import CalledRoll

PER_PAGE = 10
TITLE = "Call for a roll"


@require_safe
def calls(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(access.member(request, campaign_id))
    known = showing.known(world, showing.candidates(world.member).reverse())
    page = Paginator(known, PER_PAGE).get_page(request.GET.get("page"))
    context = {"world": world, "page": page, "tables": showing.shown(world, list(page))}
    return responses.page(request, world.member, "gamenight/calls/calls.html", context)


@get_or_post
def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Asks what is to be rolled and then, once the address says, by whom and against what."""
    world = World(access.gm(request, campaign_id))
    action, what = request.GET.get("action", ""), one_line(request.GET.get("what", ""))
    if action not in KINDS:
        return _choose(request, world)
    kind = KINDS[action]
    try:
        kind.read({kind.what: what})
    except errors.BadInput as fault:
        return _choose(request, world, fault.message.removeprefix(f"{kind.what}: "))
    form = CallForm(responses.posted(request), action, what, world=world)
    if form.is_valid():
        with form.showing_refusal():
            return _make(request, world.member, form)
    title = dict(kind.choices(world)).get(what, what)
    context = {"form": form, "kind": kind, "system": kind.system, "title": title}
    return responses.panel(request, world.member, "gamenight/calls/_new.html", context, form.status)


def _choose(request: HttpRequest, world: World, fault: str = "") -> HttpResponse:
    groups = [
        {"action": action, "kind": kind, "choices": kind.choices(world)}
        for action, kind in KINDS.items()
        if not kind.system or (kind.system in world.campaign.games and world.approved(kind.system))
    ]
    context = {"title": TITLE, "groups": groups, "fault": fault}
    status = 422 if fault else responses.status_for(request)
    return responses.panel(request, world.member, "gamenight/calls/_choose.html", context, status)


@transaction.atomic
def _make(request: HttpRequest, member: Member, form: CallForm) -> HttpResponse:
    made, event = actions.make(member, form.new_call())
    if made.secret and not member.uses_real_dice:
        actions.roll_rest(member, made.pk)
        return responses.done(request, "It was rolled in secret.", reverse("call", args=[made.pk]))
    return acting.done(request, member, event, reverse("call", args=[made.pk]))


@require_safe
def call(request: HttpRequest, call_id: int) -> HttpResponse:
    world, found = showing.find(request, call_id)
    [table] = showing.shown(world, [found])
    context = {"world": world, "table": table, "title": table.title, "system": table.kind.system}
    return responses.panel(request, world.member, "gamenight/calls/_call.html", context)


@require_POST
def roll(request: HttpRequest, call_id: int, character_id: int) -> HttpResponse:
    """Shows a player their result. A GM has it in the table, and gets a panel only to enter real dice."""
    member = access.member_with(request, Call, call_id, "call")
    event = actions.roll(member, call_id, CalledRoll(character=character_id, by_hand=member.uses_real_dice))
    if member.is_gm and not event.pause:
        return _stay(request, call_id, event.summary)
    return acting.outcome(request, member, event, in_panel=True)


class OverruleForm(BodyForm):
    body_type = CalledRoll
    omit = ("character", "by_hand")

    def body_data(self) -> dict[str, object]:
        return {**self.initial, **super().body_data()}


@get_or_post
def overrule(request: HttpRequest, call_id: int, character_id: int) -> HttpResponse:
    world, found = showing.find(request, call_id)
    member = world.member
    access.require_gm(member, "overrule the rules")
    character = world.character(character_id)
    form = OverruleForm(
        responses.posted(request), initial={"character": character_id, "by_hand": member.uses_real_dice}
    )
    form.fields["overrule"].required = True
    if form.is_valid():
        return acting.outcome(request, member, actions.roll(member, call_id, form.body), in_panel=True)
    context = {
        "title": showing.title_of(found),
        "eyebrow": character.name,
        "form": form,
        "button": "Roll anyway",
    }
    return responses.panel(request, member, "_form_panel.html", context, form.status)


@require_POST
def roll_rest(request: HttpRequest, call_id: int) -> HttpResponse:
    actions.roll_rest(access.member_with(request, Call, call_id, "call"), call_id)
    return _stay(request, call_id, "Everyone who can has rolled.")


@require_POST
def close(request: HttpRequest, call_id: int) -> HttpResponse:
    member, back = access.member_with(request, Call, call_id, "call"), reverse("call", args=[call_id])
    if event := actions.close(member, call_id):
        return acting.done(request, member, event, back)
    return responses.done(request, "The call is closed.", back)


def _stay(request: HttpRequest, call_id: int, text: str) -> HttpResponse:
    """Answers with a toast, and leaves the table open if it is in the panel."""
    if responses.has_panel(request):
        return responses.changed(responses.toast(request, text))
    return responses.go(request, reverse("call", args=[call_id]), text)
