from django.urls import path

from gamenight.fights import forms, views

urlpatterns = [
    path("campaigns/<id:campaign_id>/fights", views.fights, name="fights"),
    path("campaigns/<id:campaign_id>/fights/new", views.new, name="new-fight"),
    path("fights/<id:fight_id>", views.fight, name="fight"),
    path("fights/<id:fight_id>/start", views.start, name="start-fight"),
    path("fights/<id:fight_id>/next", views.next_turn, name="next-turn"),
    path("fights/<id:fight_id>/attack", views.attack, name="attack"),
    path("fights/<id:fight_id>/reveal", views.panel, {"form_type": forms.RevealForm}, name="reveal-foes"),
    path("fights/<id:fight_id>/rename", views.panel, {"form_type": forms.RenameForm}, name="rename-fight"),
    path("fights/<id:fight_id>/end", views.panel, {"form_type": forms.EndForm}, name="end-fight"),
    path("fights/<id:fight_id>/reset", views.reset, name="reset-fight"),
    path("fights/<id:fight_id>/remove", views.delete, name="remove-fight"),
    path("fights/<id:fight_id>/fighters", views.panel, {"form_type": forms.RosterForm}, name="add-fighters"),
    path("fights/<id:fight_id>/fighters/<id:fighter_id>", views.fighter, name="fighter"),
    path(
        "fights/<id:fight_id>/fighters/<id:fighter_id>/condition", views.condition, name="fighter-condition"
    ),
]
