from django.urls import path

from gamenight.bestiary import new_npc, views

urlpatterns = [
    path("campaigns/<id:campaign_id>/bestiary", views.bestiary, name="bestiary"),
    path("campaigns/<id:campaign_id>/characters/new-npc", new_npc.new_npc, name="new-npc"),
    path("characters/<id:character_id>/presence", views.presence, name="presence"),
]
