"""Answers a poll with one query while nothing has changed.

Most requests are polls, and most of a poll is finding out who asks. Whoever was told a campaign's `seq` a moment
ago may be told that it still stands. Anything else, including their removal, moves it and takes the usual way.
"""

from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from campaign.middleware import Middleware
from campaign.models import Campaign
from campaign.prepared import prepared

# An idle page learns within this time that its account was signed out from elsewhere.
TRUSTED_SECONDS = 15
MOST_KEPT = 10_000


class _Told(NamedTuple):
    campaign_id: int
    seq: int
    until: float


# By session and address. Each process has its own, and needs none of it.
_told: dict[tuple[str, str], _Told] = {}


def note(request: HttpRequest, campaign: Campaign) -> None:
    """For the view that has checked the caller's seat, and answers with this campaign's `seq`."""
    if len(_told) >= MOST_KEPT:
        _told.clear()
    _told[_poller(request)] = _Told(campaign.pk, campaign.seq, monotonic() + TRUSTED_SECONDS)


class Unchanged(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        told = _told.get(_poller(request)) if request.method == "GET" else None
        if told and request.GET.get("after") == str(told.seq) and _stands(told):
            return HttpResponse(status=204)
        return self.get_response(request)


def _poller(request: HttpRequest) -> tuple[str, str]:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.path


def _stands(told: _Told) -> bool:
    try:
        return monotonic() < told.until and _seq(told.campaign_id) == [told.seq]
    except OperationalError:
        return False  # The usual way meets it again, and explains it.


@prepared
def _seq(campaign_id: int) -> Iterable[int]:
    return Campaign.objects.filter(pk=campaign_id).values_list("seq", flat=True)
