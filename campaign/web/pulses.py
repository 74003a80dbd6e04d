"""A pulse tells an open page whether its campaign has changed.

A page's socket has its pulse's address. `spellwright/serving/push.py` asks the pulse again after each change and
passes the answer on, so the pulse's view is the one place that decides who may follow a campaign.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign.models import Campaign
from campaign.web.responses import number

# The key under which a pulse leaves its `Told` in the request's WSGI environment.
TOLD = "spellwright.told"


@dataclass(frozen=True)
class Told:
    """What a pulse told, and to whom. Everyone without an account has the `user_id` None."""

    campaign_id: int
    user_id: int | None
    seq: int


def answer(
    request: HttpRequest, campaign: Campaign, news: Callable[[int], list[str]] | None = None
) -> HttpResponse:
    """Answers a caller who may follow the campaign: 204 while its seq is `?after=`, or else its seq and news.

    `news` is given the caller's seq, and returns the lines to announce.
    """
    request.META[TOLD] = Told(campaign.pk, request.user.pk, campaign.seq)
    after = number(request.GET.get("after")) or 0
    if campaign.seq == after:
        return HttpResponse(status=204)
    return JsonResponse({"seq": campaign.seq, "news": news(after) if news else []})
