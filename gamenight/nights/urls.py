from django.urls import path

from characters.sheets.printing.api import CharacterPrinting
from gamenight.nights import api, views
from spells.printing.downloads import Printing
from spells.printing.views import download

urlpatterns = [
    path("campaigns/<id:campaign_id>/nights", views.nights, name="nights"),
    path("campaigns/<id:campaign_id>/nights/start", views.start, name="start-night"),
    path("campaigns/<id:campaign_id>/nights/end", views.end, name="end-night"),
    path("nights/<id:night_id>", views.night, name="night"),
    path("nights/<id:night_id>/edit", views.RecapEditor.as_view(), name="edit-night"),
    path("nights/<id:night_id>/recap.pdf", download(api.recap_pdf, Printing), name="recap-pdf"),
    path(
        "characters/<id:character_id>/pocket.pdf",
        download(api.pocket_pdf, CharacterPrinting),
        name="pocket-pdf",
    ),
]
