"""The GM's page for Discord."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.membership import access
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from characters.engine.forms import ManyChips
from gamenight.discord import connecting
from gamenight.discord.models import Topic


class DiscordForm(BodyForm):
    body_type = connecting.DiscordSettings
    url = forms.CharField(
        label="The webhook’s address",
        required=False,
        # A text box that, like a password's, is never sent back to the browser filled in.
        widget=forms.PasswordInput(
            {"type": "text", "autocomplete": "off", "autocapitalize": "off", "inputmode": "url"}
        ),
    )
    sends = forms.MultipleChoiceField(label="Send", choices=Topic.choices, required=False, widget=ManyChips)


@get_or_post
def discord(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    status = connecting.status(member)
    sends = status.sends if status.connected else status.sends or Topic.values
    form = DiscordForm(responses.posted(request), initial={"sends": sends})
    if form.is_valid():
        with form.showing_refusal("url"):
            connecting.connect(member, form.body)
            if not form.body.url:
                return responses.go(request, request.path, "Saved.")
            connecting.greet(member)
            return responses.go(request, request.path, "Look for a greeting in the channel.")
    context = {
        "title": "Discord",
        "form": form,
        "discord": status,
        "switched_off": "" if settings.DISCORD_API else connecting.SWITCHED_OFF,
    }
    return responses.page(request, member, "gamenight/discord/discord.html", context, form.status)


@require_POST
def disconnect(request: HttpRequest, campaign_id: int) -> HttpResponse:
    connecting.disconnect(access.gm(request, campaign_id))
    return responses.go(request, reverse("discord", args=[campaign_id]), "Discord is disconnected.")
