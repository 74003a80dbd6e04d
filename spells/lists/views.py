"""The import page and the downloads.

The server keeps nothing between a preview and its confirmation: the browser sends the file again.
"""

import hashlib
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import retarget

from campaign import errors
from campaign.membership import access
from campaign.models import Member
from campaign.web import responses, uploads
from rulebook.refusal import Refusal
from spells.kinds import kind_of
from spells.lists import exporting
from spells.lists.choices import Choices, read_spans, write_spans
from spells.lists.delimited import ENCODINGS
from spells.lists.grid import MOST_SPELLS
from spells.lists.headings import LIST_MB, TOO_LARGE
from spells.lists.importing import Import, tally
from spells.lists.layout import layout_of

SHOWN = 100


@require_safe
def download(
    request: HttpRequest, campaign_id: int, system: str, extension: str, template: bool = False
) -> HttpResponseBase:
    member = access.playing(request, campaign_id, system)
    if extension not in exporting.TYPES:
        raise errors.NotFound("kind of file")
    secrets = request.GET.get("secrets") == "true"
    return exporting.download(member, system, extension, template=template, secrets=secrets)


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
    if uploads.was_too_large(request):
        context["refusal"] = TOO_LARGE
    if request.method != "POST":
        return _show(request, member, context, 200)
    job = None
    try:
        job = _read(request, member, system, context)
        if "confirm" in request.POST and "row_fault" not in context:
            said = "These spells are already imported."
            if job.carry_out(request.POST["confirm"]):
                undo = " You can undo this in the log." if job.is_undoable else ""
                said = f"Imported {tally(job.plan)}.{undo}"
            return responses.go(request, f"{reverse('catalogue', args=[campaign_id])}?system={system}", said)
        status = 422 if job.plan.faults or "row_fault" in context else 200
    except Refusal as refusal:
        status = errors.status_of(refusal)
        context["refusal"] = "" if job and job.plan.faults else refusal.message
    return _show(request, member, (_preview(job) if job else {}) | context, status)


def _read(request: HttpRequest, member: Member, system: str, context: dict[str, Any]) -> Import:
    files = request.FILES.getlist("file")
    if not files:
        raise errors.BadInput("Choose the file to import.")
    raw = files[0].read()
    digest = hashlib.sha256(raw).hexdigest()
    choices = _choices(request.POST, context) if request.POST.get("digest") == digest else Choices()
    # What a value means holds for a corrected file too.
    choices = replace(choices, meanings=_prefixed(request.POST, "meaning-", keep_empty=False))
    job = Import(member, system, raw, choices)
    context |= {"digest": digest, "choices": choices, "source": _source(choices)}
    return job


def _choices(posted: Any, context: dict[str, Any]) -> Choices:
    """Reads the GM's choices, without the columns and rows that were chosen under another sheet or other headings."""
    row, encoding = posted.get("heading_row", ""), posted.get("encoding", "")
    choices = Choices(
        sheet=posted.get("sheet", ""),
        encoding=encoding if encoding in ENCODINGS else "",
        heading_row=int(row) if row.isdecimal() and len(row) < 8 else None,
    )
    if posted.get("source") != _source(choices):
        return choices
    spans: dict[str, Any] = {}
    for name in ("leave_out", "keep"):
        try:
            spans[name] = read_spans(posted.getlist(name))
        except errors.BadInput as refusal:
            context |= {"row_fault": refusal.message, "by_row": True}
            context[f"typed_{name}"] = ", ".join(filter(None, posted.getlist(name)))
    columns = _prefixed(posted, "column-", keep_empty=True)
    return replace(choices, columns=columns, leave_out_faulty="leave_out_faulty" in posted, **spans)


def _prefixed(posted: Any, prefix: str, *, keep_empty: bool) -> dict[str, str]:
    typed = {key.removeprefix(prefix): posted[key].strip() for key in posted if key.startswith(prefix)}
    return {key: value for key, value in typed.items() if value or keep_empty}


def _source(choices: Choices) -> str:
    return f"{choices.sheet}/{choices.encoding}/{choices.heading_row}"


def _preview(job: Import) -> dict[str, Any]:
    plan, kind, layout = job.plan, kind_of(job.system), job.reading.layout
    headings, choices = job.file.headings, job.file.choices
    # Every answer is shown, since the page is all that remembers them.
    waiting = [each for each in job.questions if not each.meaning]
    hidden = {id(each) for each in sorted(waiting, key=lambda each: not each.blocks)[SHOWN:]}
    return {
        "file": job.file,
        "plan": plan,
        "tally": tally(plan),
        "warnings": job.warnings,
        "questions": [each for each in job.questions if id(each) not in hidden],
        "open_count": sum(each.blocks for each in job.questions),
        "unasked": len(hidden),
        "left_out": write_spans(choices.leave_out),
        "by_row": bool(choices.leave_out or choices.keep),
        "kept": write_spans(choices.keep),
        "encodings": ENCODINGS,
        "unknown": [each for each in headings if not each.found],
        "known": [each for each in headings if each.found],
        "rematched": any(each.found not in ("", each.field) for each in headings),
        "created": [
            (item, kind.tagline(item.text), layout.detail(item.text)) for item in plan.created[:SHOWN]
        ],
        "changed": [(item, list(item.edits(layout))) for item in plan.changed[:SHOWN]],
        "unchanged": plan.unchanged[:SHOWN],
        "skipped": plan.skipped[:SHOWN],
        "shown": SHOWN,
    }


def _show(request: HttpRequest, member: Member, context: dict[str, Any], status: int) -> HttpResponse:
    if request.method != "POST" or not responses.is_htmx(request):
        return responses.page(request, member, "spells/lists/import.html", context, status)
    response = responses.page(request, member, "spells/lists/_preview.html", context, status)
    return retarget(response, "#preview")
