"""The pages of game nights and their recaps."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import log
from campaign.membership import access
from campaign.web import responses
from campaign.web.merging_form import MergingForm
from campaign.web.responses import get_or_post
from characters.nights import actions, queries
from characters.nights.models import Night
from characters.nights.schemas import NightBody, NightPatch
from characters.views.acting import outcome

PER_PAGE = 10


class NightForm(MergingForm):
    body_type = NightPatch
    long_field = "recap"

    def has_more_readers(self, was: Mapping[str, Any]) -> bool:
        return self.initial["published"] and was.get("published") is False


@require_safe
def nights(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    found = queries.nights(member, request.GET.get("q", "")).reverse()
    context = {"page": Paginator(found, PER_PAGE).get_page(request.GET.get("page"))}
    return responses.page(request, member, "characters/nights/nights.html", context)


@require_safe
def night(request: HttpRequest, night_id: int) -> HttpResponse:
    member, found = queries.find(request, night_id)
    return responses.page(request, member, "characters/nights/night.html", {"night": found})


@require_POST
def start(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    return outcome(request, member, actions.start(member, NightBody()))


@require_POST
def end(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    event = actions.end(member, NightBody())
    ended = queries.nights(member).get(key=event.result["night"])
    return responses.go(request, reverse("edit-night", args=[ended.pk]), event.summary)


@get_or_post
def edit(request: HttpRequest, night_id: int) -> HttpResponse:
    member, found = queries.find(request, night_id)
    access.require_gm(member, "edit a recap")
    form = NightForm(initial=_values(found))
    if request.method == "POST":
        with log.locked(member):
            found.refresh_from_db()
            form = NightForm(request.POST, initial=_values(found))
            if form.is_valid():
                event = actions.edit(member, found.key, form.body)
                text = "The recap is published." if event.kind == actions.PUBLISH else "Saved."
                return responses.go(request, reverse("night", args=[night_id]), text)
    status = 409 if form.clash else responses.status_for(request)
    return responses.page(
        request, member, "characters/nights/edit.html", {"night": found, "form": form}, status
    )


def _values(found: Night) -> dict[str, Any]:
    return {name: getattr(found, name) for name in NightBody.model_fields}
