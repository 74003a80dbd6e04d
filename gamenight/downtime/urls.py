from django.urls import path

from gamenight.downtime import actions, views

urlpatterns = [
    path("campaigns/<id:campaign_id>/downtime", views.latest, name="latest-downtime"),
    path("campaigns/<id:campaign_id>/downtime/open", views.open_downtime, name="open-downtime"),
    path("downtimes/<id:downtime_id>", views.downtime, name="downtime"),
    path("downtimes/<id:downtime_id>/change", views.change, name="change-downtime"),
    path(
        "downtimes/<id:downtime_id>/resolve",
        views.close,
        {"action": actions.resolve},
        name="resolve-downtime",
    ),
    path(
        "downtimes/<id:downtime_id>/cancel", views.close, {"action": actions.cancel}, name="cancel-downtime"
    ),
    path("characters/<id:character_id>/downtime", views.of_character, name="character-downtime"),
    path("characters/<id:character_id>/downtime/add/<slug:kind_of_step>", views.add_step, name="add-step"),
    path("characters/<id:character_id>/downtime/change", views.change_step, name="change-step"),
]
