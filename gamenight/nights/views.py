"""The pages of game nights and their recaps."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.membership import access
from campaign.web import responses
from campaign.web.editors import Editor, Values
from campaign.web.markdown_form import MarkdownForm
from characters.engine import journal
from characters.sheets.views.acting import outcome
from gamenight.nights import actions, queries
from gamenight.nights.schemas import NightBody, NightPatch

PER_PAGE = 10


class NightForm(MarkdownForm):
    body_type = NightPatch
    long_field = "recap"


class RecapEditor(Editor):
    def __init__(self, request: HttpRequest, night_id: int) -> None:
        member, self.night = queries.find(request, night_id)
        access.require_gm(member, "edit a recap")
        super().__init__(request, member)

    def stored(self) -> Values:
        _, self.night = queries.find(self.request, self.night.pk)
        return {"title": self.night.title, "recap": self.night.recap, "published": self.night.published}

    def form(self, data: Any, values: Values) -> NightForm:
        return NightForm(data, initial=values)

    def has_more_readers(self, base: Values, stored: Values) -> bool:
        return stored["published"] and not base["published"]

    def save(self, changed: Values) -> HttpResponse:
        event = actions.edit(self.member, self.night.key, NightPatch.read(changed))
        text = "The recap is published." if event.kind == actions.publish.name else "Saved."
        return responses.go(self.request, reverse("night", args=[self.night.pk]), text + self.remark)

    def unchanged(self) -> HttpResponse:
        return responses.go(self.request, reverse("night", args=[self.night.pk]), "Saved.")

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        context["night"] = self.night
        return responses.form_page(self.request, self.member, "gamenight/nights/edit.html", context, status)


@require_safe
def nights(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    found = queries.nights(member, request.GET.get("q", "")).reverse()
    context = {"page": Paginator(found, PER_PAGE).get_page(request.GET.get("page"))}
    return responses.page(request, member, "gamenight/nights/nights.html", context)


@require_safe
def night(request: HttpRequest, night_id: int) -> HttpResponse:
    member, found = queries.find(request, night_id)
    return responses.page(request, member, "gamenight/nights/night.html", {"night": found})


@require_POST
def start(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    return outcome(request, member, journal.perform(member, actions.start, NightBody()))


@require_POST
def end(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    event = journal.perform(member, actions.end, NightBody())
    ended = queries.nights(member).get(key=event.result["night"])
    return responses.go(request, reverse("edit-night", args=[ended.pk]), event.summary)
