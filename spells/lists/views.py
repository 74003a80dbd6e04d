"""The import page and the downloads.

The server keeps nothing between a preview and its confirmation: the browser sends the file again.
"""

import hashlib
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign import errors
from campaign.membership import access
from campaign.models import Member
from campaign.web import responses
from rulebook.refusal import Refusal
from spells.kinds import kind_of
from spells.lists import exporting
from spells.lists.delimited import ENCODINGS
from spells.lists.grid import MOST_SPELLS
from spells.lists.headings import LIST_MB, Choices
from spells.lists.importing import Import, tally
from spells.lists.layout import layout_of
from spells.lists.reading import MOST_FAULTS

SHOWN = 100


@require_safe
def download(
    request: HttpRequest, campaign_id: int, system: str, extension: str, template: bool = False
) -> HttpResponse:
    member = access.playing(request, campaign_id, system)
    if extension not in exporting.TYPES:
        raise errors.NotFound("kind of file")
    return exporting.download(member, system, extension, template=template)


# The form needs no `once` key: a second import of the same file finds nothing to do.
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    access.require_gm(member, "import spells")
    access.require_system(member, system)
    context: dict[str, Any] = {
        "section": "spells",
        "system": system,
        "columns": layout_of(member.campaign, system).columns.values(),
        "megabytes": LIST_MB,
        "most_spells": MOST_SPELLS,
    }
    if request.method != "POST":
        return _show(request, member, context, 200)
    job = None
    try:
        job = _read(request, member, system, context)
        if "confirm" in request.POST:
            job.carry_out(request.POST["confirm"])
            said = f"Imported {tally(job.plan)}." if job.plan.writes else "These spells are already imported."
            return responses.go(request, f"{reverse('catalogue', args=[campaign_id])}?system={system}", said)
        status = 422 if job.plan.faults else 200
    except Refusal as refusal:
        status = errors.status_of(refusal)
        context["refusal"] = "" if job and job.plan.faults else refusal.message
    return _show(request, member, context | (_preview(job) if job else {}), status)


def _read(request: HttpRequest, member: Member, system: str, context: dict[str, Any]) -> Import:
    files = request.FILES.getlist("file")
    if not files:
        raise errors.BadInput("Choose the file to import.")
    raw = files[0].read()
    digest = hashlib.sha256(raw).hexdigest()
    choices = _choices(request.POST) if request.POST.get("digest") == digest else Choices()
    job = Import(member, system, raw, choices)
    context |= {"digest": digest, "choices": choices, "source": _source(choices)}
    return job


def _choices(posted: Any) -> Choices:
    """Reads the GM's choices, without columns that were matched under another sheet or other headings."""
    row, encoding = posted.get("heading_row", ""), posted.get("encoding", "")
    choices = Choices(
        sheet=posted.get("sheet", ""),
        encoding=encoding if encoding in ENCODINGS else "",
        heading_row=int(row) if row.isdecimal() and len(row) < 8 else None,
    )
    matched = {key.removeprefix("column-"): posted[key] for key in posted if key.startswith("column-")}
    return replace(choices, columns=matched) if posted.get("source") == _source(choices) else choices


def _source(choices: Choices) -> str:
    return f"{choices.sheet}/{choices.encoding}/{choices.heading_row}"


def _preview(job: Import) -> dict[str, Any]:
    plan, kind, layout = job.plan, kind_of(job.system), job.reading.layout
    headings = job.table.headings
    return {
        "table": job.table,
        "plan": plan,
        "tally": tally(plan),
        "warnings": job.reading.warnings,
        "encodings": ENCODINGS,
        "unknown": [each for each in headings if not each.found],
        "known": [each for each in headings if each.found],
        "rematched": any(each.found not in ("", each.field) for each in headings),
        "created": [(item, kind.tagline(item.text)) for item in plan.created[:SHOWN]],
        "changed": [(item, list(item.edits(layout))) for item in plan.changed[:SHOWN]],
        "unchanged": plan.unchanged[:SHOWN],
        "skipped": plan.skipped[:SHOWN],
        "shown": SHOWN,
        "most_faults": MOST_FAULTS,
    }


def _show(request: HttpRequest, member: Member, context: dict[str, Any], status: int) -> HttpResponse:
    if request.method != "POST" or not responses.is_htmx(request):
        return responses.page(request, member, "spells/lists/import.html", context, status)
    response = responses.page(request, member, "spells/lists/_preview.html", context, status)
    response["HX-Retarget"] = "#preview"
    return response
