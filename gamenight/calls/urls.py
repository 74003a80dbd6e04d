from django.urls import path

from gamenight.calls import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/calls", views.calls, name="calls"),
    path("campaigns/<id:campaign_id>/calls/new", views.new, name="new-call"),
    path("calls/<id:call_id>", views.call, name="call"),
    path("calls/<id:call_id>/roll/<id:character_id>", views.roll, name="roll-in-call"),
    path("calls/<id:call_id>/overrule/<id:character_id>", views.overrule, name="overrule-in-call"),
    path("calls/<id:call_id>/roll-rest", views.roll_rest, name="roll-rest"),
    path("calls/<id:call_id>/close", views.close, name="close-call"),
]
