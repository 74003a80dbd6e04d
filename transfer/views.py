"""The pages that export and import a campaign or a character."""

from collections.abc import Callable
from typing import IO

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.membership import access as campaign_access
from campaign.models import Member
from campaign.web import responses
from campaign.web.idempotency import acting_once
from campaign.web.responses import get_or_post
from campaign.web.uploads import UploadForm
from characters.sheets import access
from characters.sheets.actions import sheets
from characters.sheets.printing import secrecy
from rulebook import words
from transfer import api, character, checking, drafts, importing
from transfer.formats import CAMPAIGN_MB, CHARACTER_MB

ASK_THE_HOST = "The host can import one of any size, with “spellwright import”."


class FileForm(UploadForm):
    file = forms.FileField(
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a file first.", "empty": "That file is empty."},
    )


class CampaignFileForm(FileForm):
    too_large = f"That file is larger than {CAMPAIGN_MB} MB. {ASK_THE_HOST}"


class CharacterFileForm(FileForm):
    too_large = f"That file is larger than {CHARACTER_MB} MB. {ASK_THE_HOST}"


@require_safe
def about_export(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = campaign_access.gm(request, campaign_id)
    context = {"title": "Export the campaign", "drafts": drafts.worded(drafts.by_player(member.campaign))}
    return responses.panel(request, member, "transfer/_export.html", context)


@require_safe
def about_character(request: HttpRequest, character_id: int) -> HttpResponse:
    world, found = access.character(request, character_id)
    campaign_access.require_gm(world.member)
    context = {
        "title": "Export as a file",
        "eyebrow": found.name,
        "character": found,
        "is_a_players": secrecy.is_a_players(found),
        "secrets": words.listed(character.secrets_of(world, found)),
    }
    return responses.panel(request, world.member, "transfer/_export_character.html", context)


@require_safe
def export_character(request: HttpRequest, character_id: int) -> HttpResponse:
    secrets = {"true": True, "false": False}.get(request.GET.get("secrets", ""))
    return api.export_character(request, character_id, secrets)


@get_or_post
def import_campaign(request: HttpRequest) -> HttpResponse:
    def import_file(file: IO[bytes]) -> HttpResponse:
        checked = checking.check(file)

        def make() -> HttpResponse:
            campaign = importing.restore(campaign_access.account(request), checked).campaign
            text = f"{campaign.name} is here. Invite your players, then hand each their character from its sheet."
            party = reverse("party", args=[campaign.pk])
            return responses.go(
                request, party, " ".join([text, *drafts.warnings(campaign.drafts_left_behind)])
            )

        return acting_once(request, make)

    return _upload(request, None, CampaignFileForm(request), import_file)


@get_or_post
def import_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)

    def import_file(file: IO[bytes]) -> HttpResponse:
        checked = character.check(file.read())
        return acting_once(request, lambda: bring(checked))

    def bring(checked: character.Checked) -> HttpResponse:
        event = character.bring(member, checked)
        sheet = reverse("sheet", args=[sheets.made_by(event)])
        if not event.result["warnings"]:
            return responses.go(request, sheet, event.summary)
        context = {"section": "party", "event": event, "sheet": sheet}
        return responses.page(request, member, "transfer/imported.html", context)

    return _upload(request, member, CharacterFileForm(request), import_file)


def _upload(
    request: HttpRequest,
    member: Member | None,
    form: FileForm,
    import_file: Callable[[IO[bytes]], HttpResponse],
) -> HttpResponse:
    if form.is_valid():
        with form.showing_refusal("file"):
            return import_file(form.cleaned_data["file"])
    return responses.page(
        request, member, "transfer/import.html", {"section": "party", "form": form}, form.status
    )
