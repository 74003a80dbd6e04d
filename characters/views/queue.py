"""The one queue of all that waits for the GM, and a player's view of their own requests."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import errors
from campaign.membership import access as campaign_access
from campaign.web import responses
from campaign.web.responses import get_or_post, number
from characters import access
from characters.approvals import requests
from characters.approvals.queue import Item, decided, for_the_gm, pending
from characters.engine.forms import ActionForm
from characters.engine.world import World
from characters.views.acting import outcome
from rulebook import words
from rulebook.refusal import Refusal
from spells.kinds import kind_of


@get_or_post
def queue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    if request.method == "POST":
        campaign_access.require_gm(member)
        ids = [pk for pk in map(number, request.POST.getlist("requests")) if pk]
        if not ids:
            raise errors.BadInput("Tick the requests to decide first.")
        verdict: requests.Verdict = "approve" if request.POST.get("verdict") == "approve" else "reject"
        note = requests.Answer.read({"note": request.POST.get("note", "")}).note
        events = requests.decide_all(member, ids, verdict, note)
        done = "Approved" if verdict == "approve" else "Rejected"
        return responses.done(request, f"{done} {words.count(len(events), 'request')}.", request.path)
    world = World(member)
    undecided = for_the_gm(world) if member.is_gm else {"pending": pending(world)}
    context = {"section": "queue", **undecided, "decided": decided(world)}
    return responses.page(request, member, "characters/queue.html", context)


@get_or_post
def review(request: HttpRequest, request_id: int) -> HttpResponse:
    member, state = access.approval_request(request, request_id)
    campaign_access.require_gm(member, "decide a request")
    item = Item(World(member), request_id, state)
    form = ActionForm(responses.posted(request), body_type=requests.approval_body(), world=item.world)
    wanted = {"note", "overrule", *requests.kind_for(state).terms.model_fields}
    if item.brings_text:
        wanted.add("level")
    form.fields = {name: field for name, field in form.fields.items() if name in wanted}
    if item.entry and "level" in form.fields:
        form.fields["level"].label = "Level"
        form.fields["level"].initial = getattr(item.entry.text, kind_of(state.system).level_field)
    context: dict[str, Any] = {"item": item, "form": form, "system": state.system, "title": "Request"}
    status = responses.status_for(request)
    if form.is_valid():
        verdict: requests.Verdict = "reject" if request.POST.get("verdict") == "reject" else "approve"
        try:
            return outcome(request, member, requests.decide(member, state.key, verdict, form.body))
        except Refusal as refusal:
            context |= {"refusal": refusal, "forceable": refusal.forceable}
            status = errors.status_of(refusal)
    return responses.panel(request, member, "characters/_review.html", context, status)


@require_POST
def withdraw(request: HttpRequest, request_id: int) -> HttpResponse:
    member, state = access.approval_request(request, request_id)
    event = requests.decide(member, state.key, "withdraw", requests.Answer())
    return responses.done(request, event.summary, reverse("queue", args=[member.campaign_id]))
