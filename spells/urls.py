from django.urls import include, path

from spells import views

urlpatterns = [
    path("", include("spells.lists.urls")),
    path("campaigns/<id:campaign_id>/spells", views.catalogue, name="catalogue"),
    path("spells/<id:spell_id>", views.spell, name="spell"),
]
