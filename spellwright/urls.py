"""Every address, gathered from the apps."""

from django.urls import include, path
from django.views.decorators.http import require_safe

from spellwright.api import api
from spellwright.backups.views import download_backup
from spellwright.serving.health import healthz
from spellwright.serving.manifest import manifest

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("characters.urls")),
    path("", include("characters.fights.urls")),
    path("", include("characters.files.urls")),
    path("", include("characters.nights.urls")),
    path("", include("characters.notes.urls")),
    path("", include("characters.plans.urls")),
    path("", include("characters.newcomers.urls")),
    path("", include("characters.printing.urls")),
    path("", include("characters.notifications.urls")),
    path("", include("characters.portraits.urls")),
    path("", include("spells.urls")),
    path("", include("campaign.urls")),
    path("host/backup", require_safe(download_backup), name="backup"),
    path("healthz", healthz),
    path("manifest.webmanifest", manifest, name="manifest"),
]

handler400 = "campaign.views.errors.bad_request"
handler404 = "campaign.views.errors.not_found"
handler500 = "campaign.views.errors.server_error"
