"""The bare Django views that everything is measured against, served beside the app's own."""

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from campaign.models import Campaign, Token
from spellwright import urls

TEMPLATE = engines["django"].from_string("<h1>{{ campaign.name }}</h1><p>Hello, {{ request.user.name }}.</p>")


def read(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Answers a signed-in request with one query and a small template."""
    return HttpResponse(TEMPLATE.render({"campaign": Campaign.objects.get(pk=campaign_id)}, request))


def write(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Makes one update and one insert, and then answers as `read` does."""
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign_id).update(serial=F("serial") + 1)
        Token.objects.create(user_id=request.user.pk or 0, digest=request.POST["mark"])
    return read(request, campaign_id)


# First, so that the baseline doesn't pay for looking through the app's addresses.
urlpatterns = [
    path("baseline/<int:campaign_id>", read),
    path("baseline/<int:campaign_id>/write", write),
    *urls.urlpatterns,
]
