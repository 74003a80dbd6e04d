"""Every address, gathered from the apps."""

from django.urls import include, path
from django.views.decorators.http import require_safe

from characters.engine.systems import all_systems
from spellwright.api import api
from spellwright.backups.views import download_backup
from spellwright.serving.health import healthz
from spellwright.serving.manifest import manifest

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("characters.sheets.urls")),
    path("", include("characters.workshop.urls")),
    path("", include("characters.catalogue.urls")),
    path("", include("gamenight.campaigns.urls")),
    *(pattern for system in all_systems().values() for pattern in system.urls),
    path("", include("gamenight.fights.urls")),
    path("", include("gamenight.bestiary.urls")),
    path("", include("transfer.urls")),
    path("", include("gamenight.nights.urls")),
    path("", include("gamenight.notes.urls")),
    path("", include("gamenight.calls.urls")),
    path("", include("gamenight.downtime.urls")),
    path("", include("gamenight.table_view.urls")),
    path("", include("gamenight.search.urls")),
    path("", include("characters.plans.urls")),
    path("", include("characters.newcomers.urls")),
    path("", include("characters.sheets.printing.urls")),
    path("", include("gamenight.discord.urls")),
    path("", include("characters.sheets.portraits.urls")),
    path("", include("spells.urls")),
    path("", include("campaign.urls")),
    path("host/backup", require_safe(download_backup), name="backup"),
    path("healthz", healthz),
    path("manifest.webmanifest", manifest, name="manifest"),
]

handler400 = "campaign.views.errors.bad_request"
handler404 = "campaign.views.errors.not_found"
handler500 = "campaign.views.errors.server_error"
