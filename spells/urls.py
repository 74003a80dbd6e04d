from django.urls import include, path

from spells import views

urlpatterns = [
    path("", include("spells.lists.urls")),
    path("spells/<id:spell_id>", views.spell, name="spell"),
]
