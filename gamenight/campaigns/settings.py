"""Setting up a campaign, which asks only a few things, and the page of all its options."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign import options
from campaign.membership import access
from campaign.models import Member, User
from campaign.web import option_schema, responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from campaign.web.wording import PlainForm
from characters.engine.forms import ManyChips
from characters.engine.systems import all_systems
from gamenight.campaigns import campaigns


class CampaignForm(BodyForm):
    systems = forms.MultipleChoiceField(
        label="Games",
        choices=list(settings.SPELLWRIGHT_SYSTEMS.items()),
        initial=campaigns.ALL,
        widget=ManyChips,
        error_messages={"required": "Pick at least one game."},
    )


class StartForm(PlainForm):
    """Offers a new campaign what its GM has made in another. It has no field if there is no other."""

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        others = user.seats.filter(role=Member.Role.GM).order_by("campaign_id")
        if choices := list(others.values_list("campaign_id", "campaign__name")):
            self.fields["copy_from"] = forms.ChoiceField(
                label="Copy from my other campaign",
                help_text="Next, you choose which of its spells, NPCs, schools, notes and options to copy.",
                choices=[("", "No, start afresh"), *choices],
                required=False,
            )


@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(responses.posted(request), body_type=campaigns.NewCampaign)
    house_spells = form.fields["house_spells"]
    house_spells.label = "Start with our house spells"
    house_spells.help_text = (
        "About 25 for Sorcery and 12 for Cosmos, beside the games’ own. You can remove them later."
    )
    first_options = {name for system in all_systems().values() for name in system.first_options}
    choices = _options_form(request, {"manual_rolls", *first_options}, {})
    start = StartForm(responses.posted(request), access.account(request))
    if all([form.is_valid(), choices.is_valid(), start.is_valid()]):
        body = form.body.model_copy(update={"options": choices.body})
        member = campaigns.create(access.account(request), body)
        if source := start.cleaned_data.get("copy_from"):
            copy = reverse("copy-from-campaign", args=[member.campaign_id])
            return responses.go(request, f"{copy}?from={source}&everything&secrets&conflicts=take")
        return responses.go(request, reverse("party", args=[member.campaign_id]))
    context = {"title": "New campaign", "form": form, "choices": choices, "start": start}
    return responses.page(request, None, "gamenight/campaigns/new_campaign.html", context, form.status)


@get_or_post
def change(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    campaign = member.campaign
    initial = {"name": campaign.name, "systems": campaign.systems}
    form = CampaignForm(responses.posted(request), body_type=campaigns.CampaignPatch, initial=initial)
    values = options.in_force(campaign.systems, campaign.options)
    choices = _options_form(request, set(values), values)
    if all([form.is_valid(), choices.is_valid()]):
        campaigns.change(member, form.body.model_copy(update={"options": choices.body}))
        return responses.go(request, request.path, "Options saved.")
    shared = options.offered([])
    groups = [{"system": "", "title": "The table", "fields": [choices[name] for name in shared]}]
    for system, title in campaign.games.items():
        fields = [choices[name] for name in options.offered([system]) if name not in shared]
        groups.append({"system": system, "title": title, "fields": fields})
    context = {"title": "Options", "form": form, "groups": groups}
    return responses.page(request, member, "gamenight/campaigns/options.html", context, form.status)


def _options_form(request: HttpRequest, names: set[str], initial: dict[str, Any]) -> BodyForm:
    form = BodyForm(responses.posted(request), body_type=option_schema.body_type(), initial=initial)
    form.fields = {name: field for name, field in form.fields.items() if name in names}
    return form
