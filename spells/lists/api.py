"""Spell lists through the API."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import File, Query, Router, Schema, UploadedFile
from pydantic import Field, StringConstraints, field_validator

from campaign.membership import access
from campaign.web.idempotency import acting_once
from campaign.web.pagination import Json
from campaign.web.uploads import file_route
from spells.api import system_meant
from spells.lists import exporting
from spells.lists.delimited import ENCODINGS
from spells.lists.headings import LIST_MB, Choices
from spells.lists.importing import Import

router = Router(tags=["Spell lists"])
SKIPS_TOLD = 20


class Options(Schema):
    system: str = ""
    preview: bool = Field(False, description="Answers as an import would, and changes nothing.")
    column: list[Annotated[str, StringConstraints(pattern="^[A-Z]{1,2}:")]] = Field(
        [], description="`C:gp` reads column C as that field, and `C:` leaves it out."
    )
    sheet: str = ""
    encoding: str = Field("", description=f"One of {', '.join(ENCODINGS)}.")
    heading_row: int | None = Field(None, ge=0, le=10**7, description="0 for a list without headings.")

    @field_validator("encoding")
    @classmethod
    def _known(cls, encoding: str) -> str:
        if encoding and encoding.lower() not in ENCODINGS:
            raise ValueError(f"Give one of {', '.join(ENCODINGS)}")
        return encoding


@router.post(
    "/campaigns/{id:campaign_id}/spells/import",
    response=Json,
    url_name=file_route("import-spell-list", megabytes=LIST_MB),
)
def import_spells(
    request: HttpRequest, campaign_id: int, options: Query[Options], file: File[UploadedFile]
) -> HttpResponse:
    """Takes CSV, TSV or XLSX. `created`, `updated`, `unchanged` and `skipped` count its rows."""
    member = access.member(request, campaign_id)
    columns = {letter: name for letter, _, name in (each.partition(":") for each in options.column)}
    choices = Choices(columns, options.sheet, options.encoding, options.heading_row)
    job = Import(member, system_meant(member, options.system), file.read(), choices)
    job.require_sound()

    def respond() -> HttpResponse:
        if not options.preview:
            job.carry_out()
        return JsonResponse(_outcome(job))

    return acting_once(request, respond)


def _outcome(job: Import) -> Json:
    plan = job.plan
    skips = [f"{each.place} was skipped: {each.text}" for each in plan.skipped[:SKIPS_TOLD]]
    return {
        "created": len(plan.created),
        "updated": len(plan.changed),
        "unchanged": len(plan.unchanged),
        "skipped": len(plan.skipped),
        "warnings": job.reading.warnings + skips,
        "columns": [
            {"column": each.letter, "heading": each.text, "field": each.field or None}
            for each in job.table.headings
        ],
    }


def _offer(stem: str, extension: str, summary: str) -> None:
    def download(request: HttpRequest, campaign_id: int, system: str = "") -> HttpResponse:
        member = access.member(request, campaign_id)
        return exporting.download(
            member, system_meant(member, system), extension, template=stem == "template"
        )

    file: dict[str, Any] = {exporting.TYPES[extension]: {}}
    router.get(
        f"/campaigns/{{id:campaign_id}}/spells/{stem}.{extension}",
        summary=f"{summary}, as {extension.upper()}",
        operation_id=f"{stem}_spells_{extension}",
        url_name=f"{stem}-spells-{extension}",
        openapi_extra={"responses": {200: {"description": "The file", "content": file}}},
    )(download)


for _extension in exporting.TYPES:
    _offer("export", _extension, "The approved spells that the caller can see")
    _offer("template", _extension, "An empty list with every heading")

ROUTERS = [router]
