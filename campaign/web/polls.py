"""Answers a poll with one query while nothing has changed.

Most requests are polls, and most of a poll's work is finding out who asks. Whoever was told a campaign's `seq` a
moment ago may be told that it still stands. Any change moves it, their own removal too, and takes the usual way.
"""

from django.core.cache import caches
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from campaign.models import Campaign
from campaign.models.accounts import digest
from campaign.web.middleware import Middleware, session_key

# An idle page learns within this time that its account was signed out from elsewhere.
TRUSTED_SECONDS = 15


def remember(request: HttpRequest, campaign: Campaign) -> None:
    """Notes that the caller, who was found to be a member, is being told the campaign's `seq`."""
    caches["polls"].set(_key(request), (campaign.pk, campaign.seq), TRUSTED_SECONDS)


class UnchangedPolls(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and request.path.endswith("/pulse") and _is_current(request):
            return HttpResponse(status=204)
        return self.get_response(request)


def _is_current(request: HttpRequest) -> bool:
    told = caches["polls"].get(_key(request))
    if told is None:
        return False
    campaign_id, seq = told
    try:
        return (
            request.GET.get("after") == str(seq) and Campaign.objects.filter(pk=campaign_id, seq=seq).exists()
        )
    except OperationalError:
        return False  # The usual way meets the same fault, and explains it.


def _key(request: HttpRequest) -> str:
    return digest(f"{request.path} {session_key(request)}")
