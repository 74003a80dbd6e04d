"""The rules reference, searchable, with rulings marked and this campaign's options shown."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import options
from campaign.membership import access
from campaign.models import Campaign
from campaign.reference import sections_of
from campaign.text import search_words, searchable
from campaign.web import responses
from rulebook.reference import Chart, Section, Text


@require_safe
def rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign, search = member.campaign, request.GET.get("q", "")
    system = request.GET.get("system") or next(iter(campaign.games))
    access.require_system(member, system)
    wanted = search_words(search)
    sections: list[dict[str, Any]] = []
    for name in campaign.games if wanted else [system]:
        for section in sections_of(name, campaign.options_for(name)):
            parts = [part for part in section.body if all(word in _words(section, part) for word in wanted)]
            if parts:
                body = [_shown(campaign, part) for part in parts]
                sections.append({"system": name, "section": section, "body": body})
    if wanted:
        sections.sort(key=lambda found: _relevance(found["section"], wanted), reverse=True)
    context = {"title": "Rules", "section": "rules", "system": system, "search": search, "sections": sections}
    return responses.page(request, member, "campaign/rules.html", context)


def _relevance(section: Section, wanted: list[str]) -> tuple[int, ...]:
    """Ranks a section by the words in its title, then in its charts' titles, then by how often its text has them.

    Only the start of a word counts, so that "rest" ranks "Rest" above "interest".
    """
    starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in wanted]
    charts = " ".join(part.title for part in section.body if isinstance(part, Chart))
    text = " ".join(_words(section, part) for part in section.body)
    in_title = sum(1 for start in starts if start.search(searchable(section.title)))
    in_charts = sum(1 for start in starts if start.search(searchable(charts)))
    return in_title, in_charts, sum(len(start.findall(text)) for start in starts)


def _words(section: Section, part: Text | Chart) -> str:
    if isinstance(part, Text):
        return searchable(f"{section.title} {part.text} {'ruling' if part.ruling else ''}")
    cells = (cell for row in part.rows for cell in row)
    return searchable(" ".join([section.title, part.title, *part.header, *cells]))


def _shown(campaign: Campaign, part: Text | Chart) -> dict[str, Any]:
    if isinstance(part, Chart):
        return {"chart": part}
    setting = None
    if option := options.offered(campaign.systems).get(part.option):
        setting = f"{option.label}: {option.worded(campaign.options.get(part.option, option.default))}"
    return {"text": part.text, "ruling": part.ruling, "setting": setting}
