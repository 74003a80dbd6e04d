"""The one queue of all that waits for the GM, and a player's view of their own requests."""

from typing import Any, cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import errors
from campaign.membership import access as campaign_access
from campaign.models import Member
from campaign.web import responses
from campaign.web.responses import get_or_post, number
from characters.approvals import requests
from characters.engine.world import World
from characters.models import Request
from characters.sheets import access
from characters.sheets.queue import PER_PAGE, Item, decide_each, decided, for_the_gm, items, pending
from characters.sheets.views.acting import outcome
from characters.sheets.views.review_form import ReviewForm
from rulebook import words
from rulebook.refusal import Refusal

NAMED = 5


@get_or_post
def queue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    if request.method == "POST":
        campaign_access.require_gm(member)
        ids = [pk for pk in map(number, request.POST.getlist("requests")) if pk]
        if not ids:
            raise errors.BadInput("Tick the requests to decide first.")
        note = requests.Answer.read({"note": request.POST.get("note", "")}).note
        return _decide_ticked(request, member, ids, note)
    world = World(member)
    page = Paginator(pending(member), PER_PAGE).get_page(request.GET.get("page"))
    rows = cast(QuerySet[Request], page.object_list)
    undecided = for_the_gm(world, rows) if member.is_gm else {"pending": items(world, rows)}
    answered = decided(world)
    context = {"section": "queue", "world": world, "page": page, **undecided, "decided": answered}
    context["keys"] = [item.key for item in answered]
    return responses.page(request, member, "characters/sheets/queue.html", context)


@get_or_post
def review(request: HttpRequest, request_id: int) -> HttpResponse:
    member, state = access.approval_request(request, request_id)
    campaign_access.require_gm(member, "decide a request")
    item = Item(World(member), request_id, state)
    if "foresee" in request.GET:
        form = ReviewForm(request.GET, item=item, previewing=True)
        return responses.page(
            request, member, "characters/sheets/_approving.html", {"item": item, "form": form}
        )
    form = ReviewForm(responses.posted(request), item=item)
    context: dict[str, Any] = {"system": state.system, "title": "Request"}
    status = responses.status_for(request)
    rejecting = request.POST.get("verdict") == "reject"
    if rejecting:
        form.keep_only_the_note()
    if form.is_valid():
        try:
            event = requests.decide(member, state.key, "reject" if rejecting else "approve", form.body)
            return outcome(request, member, event)
        except Refusal as refusal:
            context |= {"refusal": refusal, "forceable": refusal.forceable}
            status = errors.status_of(refusal)
            item = Item(World(member), request_id, state)
            if refusal.code == "stale":
                form = ReviewForm(None, item=item, initial={"note": form.body.note})
    typed = request.POST if form.is_bound else QueryDict()
    context |= {"item": item, "form": form, "typed": typed}
    return responses.panel(request, member, "characters/sheets/_review.html", context, status)


@require_POST
def withdraw(request: HttpRequest, request_id: int) -> HttpResponse:
    member, state = access.approval_request(request, request_id)
    event = requests.decide(member, state.key, "withdraw", requests.Answer())
    return responses.done(request, event.summary, reverse("queue", args=[member.campaign_id]))


@require_POST
def mark_read(request: HttpRequest, request_id: int) -> HttpResponse:
    member, state = access.approval_request(request, request_id)
    requests.mark_read(member, state.key)
    return responses.done(
        request, "It stays under Your requests.", reverse("queue", args=[member.campaign_id])
    )


def _decide_ticked(request: HttpRequest, member: Member, ids: list[int], note: str) -> HttpResponse:
    """Decides the ticked requests, and tells the GM of each that is left."""
    approving = request.POST.get("verdict") == "approve"
    ticked = decide_each(member, ids, "approve" if approving else "reject", note)
    left = ticked.refused[:NAMED]
    if more := len(ticked.refused) - len(left):
        left.append(f"And {more} more can’t be.")
    if unread := ticked.unread[:NAMED]:
        others = [words.count(more, "other")] if (more := len(ticked.unread) - len(unread)) else []
        left.append(f"{words.listed([*unread, *others])} can be approved only in a review.")
    deed = "approved" if approving else "rejected"
    if not ticked.done:
        raise Refusal(
            "not-decided" if ticked.refused else "needs-review", " ".join([f"Nothing was {deed}.", *left])
        )
    said = " ".join([f"{deed.capitalize()} {words.count(ticked.done, 'request')}.", *left])
    return responses.done(request, said, request.path, {"failed": bool(left)})
