"""The API's routes for packs. An import's body is the pack itself."""

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import Field

from campaign.errors import BadInput
from campaign.membership import access
from campaign.web.answers import Answer
from campaign.web.idempotency import acting_once
from campaign.web.routing import Router
from campaign.web.schemas import Id
from campaign.web.uploads import USUAL_MB, file_route
from characters.engine import history
from characters.engine.history.answers import Event
from transfer.api import TAKES_A_FILE, ExportedFile
from transfer.packs import contents, making
from transfer.packs.copying import Copying
from transfer.packs.importing import Choices, Import
from transfer.packs.making import Selection
from transfer.packs.things import Status

router = Router(tags=["Packs"])


class Options(Choices):
    preview: bool = Field(False, description="Answers as an import would, and changes nothing.")


class Copy(Selection):
    source: Id = Field(alias="from", description="A campaign of which the caller is a GM.")


class PackPreview(Answer):
    holds: str
    brought_along: list[str]
    secrets: list[str]
    left_out: list[str]


class PackThing(Answer):
    id: str
    """What `take` and `keep` call it."""
    kind: str
    name: str
    status: Status
    kept: bool
    """Whether the campaign’s differs from the pack’s, and stays as it is."""
    archived: bool
    differences: list[str]


class ImportedPack(Answer):
    created: int
    updated: int
    unchanged: int
    conflicts: int
    warnings: list[str]
    things: list[PackThing]
    event: Event | None
    """What to undo. It is null for a preview, and if nothing changed."""


@router.post("/campaigns/{id:campaign_id}/pack", response=ExportedFile)
def make_pack(request: HttpRequest, campaign_id: int, body: Selection, preview: bool = False) -> HttpResponse:
    """With `preview`, the answer has what it `holds`, and what is `brought_along`, in `secrets` and `left_out`."""
    made = making.Made(access.gm(request, campaign_id), _not_empty(body))
    if preview:
        return PackPreview.of(made).as_response()
    return made.download()


@router.post(
    "/campaigns/{id:campaign_id}/packs/import",
    response=ImportedPack,
    url_name=file_route("pack-file", megabytes=contents.PACK_MB),
    openapi_extra=TAKES_A_FILE,
)
def import_pack(request: HttpRequest, campaign_id: int, options: Query[Options]) -> HttpResponse:
    """A conflict stays as the campaign has it, and is asked about again, until it is taken or kept."""
    member = access.gm(request, campaign_id)
    return _answer(request, Import(member, contents.read(request.body), options), options)


@router.post(
    "/campaigns/{id:campaign_id}/copy",
    response=ImportedPack,
    url_name=file_route("copy-pack", megabytes=USUAL_MB),
)
def copy(request: HttpRequest, campaign_id: int, body: Copy, options: Query[Options]) -> HttpResponse:
    """Makes a pack in another campaign and imports it here."""
    member, source = access.gm(request, campaign_id), access.gm(request, body.source)
    return _answer(request, Copying(member, source, _not_empty(body), options), options)


def _not_empty(selection: Selection) -> Selection:
    if not any(getattr(selection, name) for name in (*making.KINDS, "options", "everything")):
        raise BadInput("Give some spells, characters, schools or notes, or set options or everything.")
    return selection


def _answer(request: HttpRequest, job: Import, options: Options) -> HttpResponse:
    def respond() -> HttpResponse:
        event = None if options.preview else job.carry_out()
        things = [
            PackThing.of(each, differences=[edit.label for edit in each.edits] if each.differs else [])
            for each in job.things
        ]
        return ImportedPack(
            created=len(job.having("created")),
            updated=len(job.having("updated")),
            unchanged=len(job.having("unchanged")),
            conflicts=len(job.having("conflict")),
            warnings=[*(f"Left out. {sentence}" for sentence in job.left_out), *job.warnings],
            things=things,
            event=history.shown(job.member, [event])[0] if event else None,
        ).as_response()

    if not options.preview:
        job.prepare()
    return acting_once(request, respond)
