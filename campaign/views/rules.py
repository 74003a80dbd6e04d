"""The rules reference, searchable, with rulings marked and this campaign's options shown."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import options
from campaign.membership import access
from campaign.models import Campaign
from campaign.reference import sections_of
from campaign.text import folded
from campaign.web import responses
from rulebook.reference import Chart, Section, Text


@require_safe
def rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign, search = member.campaign, request.GET.get("q", "")
    system = request.GET.get("system") or next(iter(campaign.games))
    access.require_system(member, system)
    wanted = folded(search).split()
    found = [
        (name, section, parts)
        for name in (campaign.games if wanted else [system])
        for section in sections_of(name)
        if (parts := [part for part in section.body if all(w in _words(section, part) for w in wanted)])
    ]
    if wanted:
        found.sort(key=lambda hit: _closeness(hit[1], wanted), reverse=True)
    sections = [
        {"system": name, "section": section, "body": [_shown(campaign, part) for part in parts]}
        for name, section, parts in found
    ]
    context = {"title": "Rules", "system": system, "search": search, "sections": sections}
    return responses.page(request, member, "campaign/rules.html", context)


def _closeness(section: Section, wanted: list[str]) -> tuple[int, ...]:
    """By the words in its title, then in its charts' titles, then by how often its text has them.

    Only the start of a word counts, so that "rest" ranks "Rest" above "interest".
    """
    starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in wanted]
    charts = " ".join(part.title for part in section.body if isinstance(part, Chart))
    text = " ".join(_words(section, part) for part in section.body)
    in_titles = (
        sum(bool(start.search(folded(title))) for start in starts) for title in (section.title, charts)
    )
    return *in_titles, sum(len(start.findall(text)) for start in starts)


def _words(section: Section, part: Text | Chart) -> str:
    if isinstance(part, Text):
        return folded(f"{section.title} {part.text} {'ruling' * part.ruling}")
    cells = (cell for row in part.rows for cell in row)
    return folded(" ".join([section.title, part.title, *part.header, *cells]))


def _shown(campaign: Campaign, part: Text | Chart) -> dict[str, Any]:
    if isinstance(part, Chart):
        return {"chart": part}
    option = options.offered(campaign.systems).get(part.option)
    setting = option and f"{option.label}: {option.worded(campaign.options.get(part.option, option.default))}"
    return {"text": part.text, "ruling": part.ruling, "setting": setting}
