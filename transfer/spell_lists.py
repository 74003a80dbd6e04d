"""Importing a spell list through the API. It is here because its answer has an event, which `spells` can't show."""

from collections.abc import Container
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import File, Query, Schema, UploadedFile
from pydantic import Field, StringConstraints, field_validator

from campaign.errors import BadInput
from campaign.membership import access
from campaign.web.answers import Answer, Error
from campaign.web.idempotency import acting_once
from campaign.web.routing import Router
from campaign.web.uploads import file_route
from characters.engine import history
from characters.engine.history.answers import Event
from spells.api import system_meant
from spells.lists import cells
from spells.lists.choices import Choices, read_spans, value_key
from spells.lists.delimited import ENCODINGS
from spells.lists.headings import LIST_MB
from spells.lists.importing import Import
from spells.lists.layout import layout_of

router = Router(tags=["Spell lists"])
SKIPS_TOLD = 20
QUESTIONS_TOLD = 1_000


class Options(Schema):
    system: str = ""
    preview: bool = Field(False, description="Answers as an import would, and changes nothing.")
    column: list[Annotated[str, StringConstraints(pattern="^[A-Z]{1,2}:")]] = Field(
        [], description="`C:gp` reads column C as that field, and `C:` leaves it out."
    )
    sheet: str = ""
    encoding: str = Field("", description=f"One of {', '.join(ENCODINGS)}.")
    heading_row: int | None = Field(None, ge=0, le=10**7, description="0 for a list without headings.")
    meaning: list[Annotated[str, StringConstraints(pattern="^[a-z_]+:.*=")]] = Field(
        [],
        description="`range_m:Touch=1 m` reads Touch as 1 m in that field’s column, and `range_m:Touch=` as empty.",
    )
    leave_out: list[str] = Field([], description="Rows not to import, such as `4,7-9`.")
    keep: list[str] = Field(
        [], description="Rows that are spells, although they look like headings or notes."
    )
    leave_out_faulty: bool = Field(
        False, description="Skips each row that has a fault, and imports the rest."
    )

    @field_validator("encoding")
    @classmethod
    def _known(cls, encoding: str) -> str:
        if encoding and encoding.lower() not in ENCODINGS:
            raise ValueError(f"Give one of {', '.join(ENCODINGS)}")
        return encoding


class Column(Answer):
    column: str
    heading: str
    field: str | None


class ListQuestion(Answer):
    """A fault or a doubt, with all the rows that have it."""

    column: str | None
    field: str | None
    value: str | None
    rows: list[int]
    message: str
    blocks: bool


class ListRefusal(Error):
    questions: list[ListQuestion] = Field(default_factory=list)


class Imported(Answer):
    created: int
    updated: int
    unchanged: int
    skipped: int
    warnings: list[str]
    questions: list[ListQuestion]
    columns: list[Column]
    event: Event | None
    """What to undo. It is null for a preview, and if nothing changed."""


@router.post(
    "/campaigns/{id:campaign_id}/spells/import",
    response={200: Imported, 422: ListRefusal},
    url_name=file_route("import-spell-list", megabytes=LIST_MB),
)
def import_spells(
    request: HttpRequest, campaign_id: int, options: Query[Options], file: File[UploadedFile]
) -> HttpResponse:
    """Takes CSV, TSV or XLSX. `created`, `updated`, `unchanged` and `skipped` count its rows."""
    member = access.member(request, campaign_id)
    access.require_gm(member, "import spells")
    system = system_meant(member, options.system)
    job = Import(member, system, file.read(), _choices(options, layout_of(member.campaign, system).columns))
    try:
        job.require_sound()
    except BadInput as refusal:
        return ListRefusal.of(refusal, questions=_questions(job)).as_response(422)
    if not options.preview:
        job.prepare()

    def respond() -> HttpResponse:
        event = None if options.preview else job.carry_out()
        return _outcome(job, history.shown(member, [event])[0] if event else None).as_response()

    return acting_once(request, respond)


def _choices(options: Options, fields: Container[str]) -> Choices:
    meanings = {}
    for each in options.meaning:
        name, _, pair = each.partition(":")
        value, _, meaning = pair.rpartition("=")
        if name not in fields:
            raise BadInput(f"meaning: There is no field called “{cells.shown(name)}”.")
        meanings[value_key(name, value)] = meaning.strip() or "-"
    return Choices(
        {letter: name for letter, _, name in (each.partition(":") for each in options.column)},
        options.sheet,
        options.encoding,
        options.heading_row,
        meanings,
        read_spans(options.leave_out),
        read_spans(options.keep),
        options.leave_out_faulty,
    )


def _questions(job: Import) -> list[ListQuestion]:
    """Lists each fault or doubt once, with all the rows that have it."""
    worded = [each for each in job.questions if each.first.text]
    return [
        ListQuestion.of(
            each,
            column=each.first.column or None,
            field=each.first.field or None,
            value=each.first.value or None,
            message=each.first.text,
        )
        for each in worded[:QUESTIONS_TOLD]
    ]


def _outcome(job: Import, event: Event | None) -> Imported:
    plan = job.plan
    skips = [f"{each.place} was skipped: {each.text}" for each in plan.skipped[:SKIPS_TOLD]]
    doubted = {each.key for each in plan.doubts if each.text}
    doubts = [str(each) for each in job.questions if each.first.key in doubted]
    headings = job.file.headings
    return Imported(
        created=len(plan.created),
        updated=len(plan.changed),
        unchanged=len(plan.unchanged),
        skipped=len(plan.skipped),
        event=event,
        warnings=job.warnings + doubts[:SKIPS_TOLD] + skips,
        questions=_questions(job),
        columns=[
            Column(column=each.letter, heading=each.text, field=each.field or None) for each in headings
        ],
    )
