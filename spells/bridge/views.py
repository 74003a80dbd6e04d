"""The panels in which the GM edits a deity, a temple, and the verbs and nouns."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.membership import access
from campaign.models import Member
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from rulebook.bridge import cards
from rulebook.refusal import Refusal
from spells.bridge import editing, lore
from spells.bridge.forms import VocabularyForm


@get_or_post
def deity(request: HttpRequest, campaign_id: int, card: str) -> HttpResponse:
    member = _gm(request, campaign_id)
    row = editing.deity(member, card)
    form = BodyForm(responses.posted(request), body_type=editing.DeityPatch, initial=model_to_dict(row))
    title = f"The {cards.spoken(card)}"
    return _edit(request, member, form, title, partial(editing.edit_deity, member, card))


@get_or_post
def temple(request: HttpRequest, campaign_id: int, slug: str) -> HttpResponse:
    member = _gm(request, campaign_id)
    row = editing.temple(member, slug)
    form = BodyForm(responses.posted(request), body_type=editing.TemplePatch, initial=model_to_dict(row))
    return _edit(request, member, form, "Edit a temple", partial(editing.edit_temple, member, slug))


@get_or_post
def vocabulary(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = _gm(request, campaign_id)
    form = VocabularyForm(responses.posted(request), vocabulary=lore.vocabulary(campaign_id))
    save = partial(editing.edit_vocabulary, member)
    return _edit(request, member, form, "Verbs and nouns", save, "spells/bridge/_vocabulary.html")


def _gm(request: HttpRequest, campaign_id: int) -> Member:
    member = access.gm(request, campaign_id)
    access.require_system(member, "bridge")
    return member


def _edit(
    request: HttpRequest,
    member: Member,
    form: BodyForm,
    title: str,
    save: Callable[[Any], object],
    template: str = "_form_panel.html",
) -> HttpResponse:
    if form.is_valid():
        try:
            save(form.body)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return responses.done(request, "Saved.", reverse("pantheon", args=[member.campaign_id]))
    context = {"form": form, "title": title, "system": "bridge"}
    return responses.panel(request, member, template, context, responses.status_for(request))
