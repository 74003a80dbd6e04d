from django.urls import path
from django.views.decorators.http import require_safe

from campaign.web.uploads import file_route
from transfer import api, views
from transfer.formats import CAMPAIGN_MB, CHARACTER_MB
from transfer.packs import house
from transfer.packs import views as packs
from transfer.packs.contents import PACK_MB

_IMPORT_CAMPAIGN = file_route("import-campaign-file", megabytes=CAMPAIGN_MB)
_IMPORT_CHARACTER = file_route("import-character", megabytes=CHARACTER_MB)
_IMPORT_PACK = file_route("import-pack", megabytes=PACK_MB)

urlpatterns = [
    path("campaigns/import", views.import_campaign, name=_IMPORT_CAMPAIGN),
    path("campaigns/<id:campaign_id>/export", views.about_export, name="export-campaign"),
    path("campaigns/<id:campaign_id>/campaign.json", require_safe(api.export_campaign), name="campaign-json"),
    path("campaigns/<id:campaign_id>/characters/import", views.import_character, name=_IMPORT_CHARACTER),
    path("characters/<id:character_id>/export", views.about_character, name="export-character"),
    path("characters/<id:character_id>/character.json", views.export_character, name="character-json"),
    path("campaigns/<id:campaign_id>/pack", packs.make, name="pack"),
    path("campaigns/<id:campaign_id>/packs/import", packs.import_pack, name=_IMPORT_PACK),
    path("campaigns/<id:campaign_id>/copy", packs.copy, name="copy-from-campaign"),
    path(
        "campaigns/<id:campaign_id>/spells/<slug:system>/add-house", house.add_panel, name="add-house-spells"
    ),
    path(
        "campaigns/<id:campaign_id>/spells/<slug:system>/update-starting",
        house.update_panel,
        name="update-starting-spells",
    ),
]
