"""The API's routes for files. An import's body is the exported JSON itself."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from pydantic import ConfigDict

from campaign.api.answers import Campaign
from campaign.membership import access as campaign_access
from campaign.web.answers import Answer
from campaign.web.attachments import download, file_name, headers
from campaign.web.idempotency import acting_once
from campaign.web.routing import Router
from campaign.web.uploads import file_route
from characters.sheets import access
from characters.sheets.api import answers
from characters.sheets.printing import secrecy
from transfer import character, checking, drafts, exporting, importing
from transfer.formats import CAMPAIGN_MB, CHARACTER_MB

router = Router(tags=["Files"])
JSON = "application/json"
TAKES_A_FILE: dict[str, Any] = {
    "requestBody": {"required": True, "content": {JSON: {"schema": {"type": "object"}}}}
}


class ExportedFile(Answer):
    """The manual's page on file formats describes the rest."""

    model_config = ConfigDict(extra="allow")


class ImportedCampaign(Campaign):
    warnings: list[str]
    """What the file says that it left out."""


@router.get("/campaigns/{id:campaign_id}/export", response=ExportedFile)
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    member = campaign_access.member(request, campaign_id)
    return download(file_name(member.campaign.name, "json"), JSON, exporting.campaign_file(member))


@router.post(
    "/campaigns/import",
    response={201: ImportedCampaign},
    url_name=file_route("campaign-file", megabytes=CAMPAIGN_MB),
    openapi_extra=TAKES_A_FILE,
)
def import_campaign(request: HttpRequest) -> HttpResponse:
    """A new campaign, with the caller as its GM."""
    user, checked = campaign_access.account(request), checking.check(request)

    def make() -> HttpResponse:
        warnings = drafts.warnings(checked.file.drafts_left_behind)
        return ImportedCampaign.seen_by(importing.restore(user, checked), warnings=warnings).as_response(201)

    return acting_once(request, make)


@router.get("/characters/{id:character_id}/export", response=ExportedFile)
def export_character(request: HttpRequest, character_id: int, secrets: bool | None = None) -> HttpResponse:
    """With `secrets`, a GM’s file has their notes and secret spells. The default is true only for an NPC."""
    world, found = access.character(request, character_id)
    if secrets is None:
        secrets = not secrecy.is_a_players(found)
    content = character.character_file(world, found, secrets=secrets)
    return HttpResponse(content, headers=headers(file_name(found.name, "json"), JSON))


@router.post(
    "/campaigns/{id:campaign_id}/characters/import",
    response={201: answers.Arrival},
    url_name=file_route("character-file", megabytes=CHARACTER_MB),
    openapi_extra=TAKES_A_FILE,
)
def import_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The event's result has `warnings`, and the `request` by which the GM approves the character."""
    member = campaign_access.member(request, campaign_id)
    checked = character.check(request.body)

    def bring() -> HttpResponse:
        return answers.acted(member, character.bring(member, checked)).as_response(201)

    return acting_once(request, bring)
