"""The search page, whose results also fill the palette, and the list of keys."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.membership import access
from campaign.web import responses
from gamenight.search import finding

ICONS = {
    "action": "dice",
    "page": "next",
    "character": "party",
    "spell": "book",
    "note": "note",
    "rule": "scales",
}


@require_safe
def search(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, words = access.member(request, campaign_id), request.GET.get("q", "").strip()
    hits = finding.find(request, member, words, responses.number(request.GET.get("character")))
    template = "gamenight/search/_hits.html" if responses.is_htmx(request) else "gamenight/search/search.html"
    context = {
        "title": "Find",
        "search": words,
        "hits": hits,
        "icons": ICONS,
        "kinds": {hit.kind for hit in hits},
        "spells_of": {hit.system for hit in hits if hit.kind == "spell"},
    }
    return responses.page(request, member, template, context)


@require_safe
def keys(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    return responses.panel(request, member, "gamenight/search/_keys.html", {"title": "Keys"})
