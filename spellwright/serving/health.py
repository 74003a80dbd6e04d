"""The address that says whether the server is ready."""

from django.http import HttpRequest, HttpResponse

from campaign.membership.access import public
from campaign.models import Campaign


@public
def healthz(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
