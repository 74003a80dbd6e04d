"""The Rules page, with the campaign's house rules and options, and with rulings marked."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import markdown, options
from campaign.markdown import Paragraph
from campaign.membership import access
from campaign.models import Campaign
from campaign.text import search_words
from campaign.web import responses
from gamenight.notes import queries
from gamenight.notes.passages import passages
from rulebook.reference import Chart, Text
from spells.printing.documents import NO_GAME
from spells.printing.layout import Formatted, Sheet


@require_safe
def rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign, search = member.campaign, request.GET.get("q", "")
    system = request.GET.get("system") or next(iter(campaign.games))
    access.require_system(member, system)
    found = passages(campaign, campaign.games if search_words(search) else [system], search)
    context = {
        "title": "Rules",
        "section": "rules",
        "system": system,
        "search": search,
        "house_rules": queries.house_rules(campaign, search),
        "sections": [
            {"system": name, "section": section, "body": [_shown(campaign, part) for part in parts]}
            for name, section, parts in found
        ],
    }
    return responses.page(request, member, "gamenight/notes/rules.html", context)


def printed(campaign: Campaign) -> list[Sheet]:
    """Returns the house rules, as the pages that follow a game's printed reference."""
    paragraphs: list[Paragraph] = []
    for note in queries.house_rules(campaign):
        paragraphs += markdown.paragraphs(f"# {markdown.escaped(note.title)}")
        paragraphs += [
            replace(each, style="subheading") if each.style == "heading" else each
            for each in markdown.paragraphs(note.text)
        ]
    return [Sheet(campaign.name, NO_GAME, "House rules", "", [Formatted(paragraphs)])] if paragraphs else []


def _shown(campaign: Campaign, part: Text | Chart) -> dict[str, Any]:
    if isinstance(part, Chart):
        return {"chart": part}
    setting = None
    if option := options.offered(campaign.systems).get(part.option):
        setting = f"{option.label}: {option.worded(campaign.options.get(part.option, option.default))}"
    return {"text": part.text, "ruling": part.ruling, "setting": setting}
