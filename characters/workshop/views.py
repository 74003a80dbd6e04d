"""The appraisal beside the editor, in a review and on its own, and the panel that tries a spell."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from campaign.errors import BadInput, NotFound
from campaign.membership import access as campaign_access
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post, number
from campaign.web.schemas import read_json
from characters.engine.forms import one_of
from characters.engine.world import World
from characters.sheets import access
from characters.sheets.queue import Item
from characters.workshop.bench import Bench, under_review
from characters.workshop.games import workshop_of
from rulebook.refusal import Refusal
from spells import entries
from spells.kinds import kind_of

APPRAISAL, PANEL = "characters/workshop/_appraisal.html", "characters/workshop/_appraisal_panel.html"


class TrialForm(BodyForm):
    """Its prefix keeps its fields apart from the editor's, which are posted to open it."""

    prefix = "trial"

    def __init__(self, data: Any, bench: Bench) -> None:
        super().__init__(data, body_type=bench.workshop.trial_body)
        casters = [*((each.pk, each.name) for each in bench.casters), ("", bench.stand_in)]
        self.fields["character"] = one_of("Caster", casters, initial=bench.caster.pk if bench.caster else "")
        for name in bench.workshop.unused(bench.spell):
            del self.fields[name]


@require_safe
def appraise_saved(request: HttpRequest, spell_id: int) -> HttpResponse:
    bench = _as_chosen(_saved(request, spell_id), request.GET)
    if "part" in request.GET:
        return responses.page(request, bench.world.member, APPRAISAL, {"bench": bench})
    return _in_panel(request, bench, PANEL, {"saved": True})


@require_safe
def appraise_proposal(request: HttpRequest, request_id: int) -> HttpResponse:
    member, state = access.approval_request(request, request_id)
    campaign_access.require_gm(member, "decide a request")
    item = Item(World(member), request_id, state)
    return responses.page(request, member, APPRAISAL, review_context(item, request.GET))


@require_POST
def appraise_typed(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    """Appraises the editor's fields. While they have a fault, the last appraisal stays beside it."""
    try:
        bench = _as_chosen(_typed(request, campaign_id, system), request.POST)
    except BadInput as fault:
        if not responses.is_htmx(request):
            raise
        notice = f"The appraisal waits for this to be mended. {fault.message}"
        response = responses.page(request, None, "_notice.html", {"notice": notice, "tone": "warn"})
        return retarget(response, "#appraisal-fault")
    if responses.is_htmx(request):
        return responses.page(request, bench.world.member, APPRAISAL, {"bench": bench, "in_editor": True})
    return _in_panel(request, bench, PANEL, {})


@get_or_post
def try_saved(request: HttpRequest, spell_id: int) -> HttpResponse:
    return _try(request, _saved(request, spell_id), responses.posted(request), {})


@require_POST
def try_typed(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    """Opens the panel on the editor's fields. From then on the panel carries them, as `draft`."""
    if "draft" not in request.POST:
        bench, posted = _as_chosen(_typed(request, campaign_id, system), request.POST), None
    else:
        member, posted = campaign_access.playing(request, campaign_id, system), request.POST
        fields = read_json(request.POST["draft"].encode())
        bench = Bench(World(member), system, kind_of(system).text.read(fields))
    return _try(request, bench, posted, {"draft": bench.text.model_dump_json()})


def review_context(item: Item, typed: QueryDict) -> dict[str, Any]:
    """Returns the `bench` with the picks, level and caster that a review's form holds, or else the `misfit`.

    A level that won't do leaves the spell's own.
    """
    conflicts = item.merge.conflicts if item.merge else []
    try:
        bench = under_review(item, [name for name in conflicts if typed.get(f"pick_{name}") == "proposal"])
    except Refusal as refusal:
        return {"misfit": refusal.message}
    if bench is None:
        return {}
    with suppress(BadInput):
        bench = bench.at_level(number(typed.get("level")))
    return {"bench": _as_chosen(bench, typed)}


def _try(request: HttpRequest, bench: Bench, posted: Any, context: dict[str, Any]) -> HttpResponse:
    form, status = TrialForm(posted, bench), 422 if posted is not None else 200
    if form.is_valid():
        with form.showing_refusal():
            context["trial"], status = bench.cast_by(form.body.character).practise(form.body), 200
    return _in_panel(request, bench, "characters/workshop/_try.html", context | {"form": form}, status)


def _in_panel(
    request: HttpRequest, bench: Bench, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {"bench": bench, "system": bench.system, "title": bench.text.name, **context}
    return responses.panel(request, bench.world.member, template, context, status)


def _saved(request: HttpRequest, spell_id: int) -> Bench:
    member, entry = entries.fetch(request, spell_id)
    workshop_of(entry.spell.system)
    inventor = entry.spell.author_id if member.is_gm else member.user_id
    return Bench.of(World(member), entry).cast_by_inventor(inventor)


def _typed(request: HttpRequest, campaign_id: int, system: str) -> Bench:
    """Returns what the editor holds. The address names the saved spell, if there is one."""
    member = campaign_access.playing(request, campaign_id, system)
    workshop_of(system)
    text = kind_of(system).draft(member, request.POST)
    saved = entries.look_up(member, number(request.GET.get("spell")) or 0)
    inventor = saved.spell.author_id if saved and member.is_gm else member.user_id
    return Bench(World(member), system, text, saved.key if saved else "").cast_by_inventor(inventor)


def _as_chosen(bench: Bench, typed: QueryDict) -> Bench:
    """Returns the bench with the caster that was picked. One who has since gone leaves the usual caster."""
    if "caster" in typed:
        with suppress(NotFound, Refusal):
            return bench.cast_by(number(typed.get("caster")))
    return bench
