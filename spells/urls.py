from django.urls import path

from spells import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/spells", views.catalogue, name="catalogue"),
    path("spells/<id:spell_id>", views.spell, name="spell"),
]
