from django.urls import path

from campaign.web.uploads import file_route
from spells.lists import views
from spells.lists.headings import LIST_MB

LISTS = "campaigns/<id:campaign_id>/lists/<slug:system>"

urlpatterns = [
    path(f"{LISTS}/import", views.import_list, name=file_route("import-spell-list", megabytes=LIST_MB)),
    path(f"{LISTS}/spells.<slug:extension>", views.download, name="export-spells"),
    path(f"{LISTS}/template.<slug:extension>", views.download, {"template": True}, name="spells-template"),
]
