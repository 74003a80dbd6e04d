from django.urls import path

from spells.printing import api, views
from spells.printing.downloads import Printing
from spells.printing.views import download

CAMPAIGN = "campaigns/<id:campaign_id>"

urlpatterns = [
    path("spells/<id:spell_id>/print", views.print_spell, name="print-spell"),
    path("spells/<id:spell_id>/form.pdf", download(api.spell_form, Printing), name="spell-pdf"),
    path("spells/<id:spell_id>/form.txt", download(api.spell_text), name="spell-txt"),
    path(f"{CAMPAIGN}/spells/<slug:system>/preview", views.preview, name="preview-spell"),
    path(f"{CAMPAIGN}/spells.pdf", download(api.selection, api.Selection), name="spells-pdf"),
    path(f"{CAMPAIGN}/blank-form.pdf", download(api.blank_form, api.GamePrinting), name="blank-form-pdf"),
    path(f"{CAMPAIGN}/blank-form.txt", download(api.blank_text, api.OfGame), name="blank-form-txt"),
    path(f"{CAMPAIGN}/reference.pdf", download(api.table_reference, api.GamePrinting), name="reference-pdf"),
]
