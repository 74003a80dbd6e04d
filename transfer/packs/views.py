"""The pages that make a pack, import one, and copy from another campaign.

The server keeps nothing between a preview and its confirmation: the browser sends the file or the ticks again.
Their forms need no `once` key, since a second import finds nothing to do.
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django_htmx.http import retarget

from campaign import errors
from campaign.membership import access
from campaign.models import Member
from campaign.web import responses, uploads
from campaign.web.responses import get_or_post
from rulebook.refusal import Refusal
from transfer.packs import contents, copying, making
from transfer.packs.importing import Choices, Import
from transfer.packs.picker import Picker
from transfer.packs.things import some

SHOWN = 200
Context = dict[str, Any]


@get_or_post
def make(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The first ticks come from the address or from another page's form, as `spells=1&characters=3`."""
    member = access.gm(request, campaign_id)
    picker = Picker(member, request.POST or request.GET)
    context: Context = {"tab": "make", "picker": picker}
    status = 200
    try:
        made = making.Made(member, picker.selection())
        context |= {"made": made, "brought_along": some(made.brought_along)}
        if "download" in request.POST and made.holds:
            return made.download()
    except Refusal as refusal:
        context["refusal"], status = refusal.message, errors.status_of(refusal)
    return _show(request, member, "make.html", "_holds.html", context, status)


@get_or_post
def import_pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    context: Context = {"tab": "import", "megabytes": contents.PACK_MB, "most": contents.MOST}
    if uploads.was_too_large(request):
        context["refusal"] = f"That file is larger than {contents.PACK_MB} MB."
    if request.method != "POST":
        return _show(request, member, "import.html", "_plan.html", context, 200)

    files = request.FILES.getlist("file")
    raw = files[0].read() if files else None

    def plan(choices: Choices) -> Import:
        if raw is None:
            raise errors.BadInput("Choose the file to import.")
        return Import(member, contents.read(raw), choices)

    return _preview_or_import(request, member, "import.html", context, plan)


@get_or_post
def copy(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    context: Context = {"tab": "copy", "sources": copying.sources(member)}
    source_id = responses.number(request.GET.get("from"))
    if source_id is None:
        return responses.page(request, member, "transfer/packs/copy.html", context)
    source, sent = access.gm(request, source_id), request.POST or request.GET
    picker = Picker(source, sent)
    context |= {"source": source.campaign, "picker": picker, "takes_all": sent.get("conflicts") == "take"}

    def plan(choices: Choices) -> Import:
        return copying.Copying(member, source, picker.selection(), choices)

    return _preview_or_import(request, member, "copy.html", context, plan)


def _preview_or_import(
    request: HttpRequest, member: Member, page: str, context: Context, plan: Callable[[Choices], Import]
) -> HttpResponse:
    """Imports if the form confirms a preview that still holds. Otherwise it shows the preview as it is now."""
    status = 200
    try:
        if "confirm" in request.POST:
            job = plan(_choices(request.POST))
            try:
                event = job.carry_out(previewed=request.POST["confirm"])
            except errors.Conflict as stale:
                context["refusal"], status = stale.message, errors.status_of(stale)
            else:
                if event is None:
                    return responses.go(request, request.path, "There was nothing to change.")
                return responses.go(request, reverse("event", args=[event.pk]), "Imported.")
        context |= _preview(plan(Choices()))
    except Refusal as refusal:
        context["refusal"], status = refusal.message, errors.status_of(refusal)
    return _show(request, member, page, "_plan.html", context, status)


def _choices(posted: QueryDict) -> Choices:
    takes_all = posted.get("conflicts") == "take"
    return Choices(
        take=posted.getlist("take"), keep=posted.getlist("keep"), conflicts="take" if takes_all else "keep"
    )


def _preview(job: Import) -> Context:
    lists = {status: job.having(status) for status in ("created", "updated", "unchanged", "conflict")}
    kept = [thing for thing in job.things if thing.kept]
    return {"job": job, "shown": SHOWN, "kept": kept, "left_out": job.left_out, **lists}


def _show(
    request: HttpRequest, member: Member, page: str, fragment: str, context: Context, status: int
) -> HttpResponse:
    if request.headers.get("HX-Target") != "preview":
        return responses.page(request, member, f"transfer/packs/{page}", context, status)
    return retarget(
        responses.page(request, member, f"transfer/packs/{fragment}", context, status), "#preview"
    )
