from django.urls import path

from characters.catalogue import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/spells", views.catalogue, name="catalogue"),
    path("campaigns/<id:campaign_id>/spells/<slug:system>/print", views.print_spells, name="print-spells"),
    path("campaigns/<id:campaign_id>/spells/<slug:system>/pack", views.pack_spells, name="pack-spells"),
    path("campaigns/<id:campaign_id>/spells/<slug:system>/change", views.change_spells, name="change-spells"),
]
