from django.urls import path

from spells.lists import views

LISTS = "campaigns/<id:campaign_id>/lists/<slug:system>"

urlpatterns = [
    path(f"{LISTS}/import", views.import_list, name="import-spell-list"),
    path(f"{LISTS}/spells.<slug:extension>", views.download, name="export-spells"),
    path(f"{LISTS}/template.<slug:extension>", views.download, {"template": True}, name="spells-template"),
]
