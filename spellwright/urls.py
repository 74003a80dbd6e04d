"""Every address, gathered from the apps."""

from django.urls import include, path

from spellwright.api import api
from spellwright.health import healthz

urlpatterns = [
    path("", include("characters.urls")),
    path("", include("spells.urls")),
    path("", include("campaign.urls")),
    path("api/v1/", api.urls),
    path("healthz", healthz),
]

handler400 = "campaign.views.errors.bad_request"
handler404 = "campaign.views.errors.not_found"
handler500 = "campaign.views.errors.server_error"
