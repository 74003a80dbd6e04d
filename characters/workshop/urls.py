from django.urls import path

from characters.workshop import spell_editor, views

urlpatterns = [
    path("campaigns/<id:campaign_id>/spells/<slug:system>/new", spell_editor.new, name="new-spell"),
    path(
        "campaigns/<id:campaign_id>/spells/<slug:system>/remove-house",
        spell_editor.remove_house_spells,
        name="remove-house-spells",
    ),
    path("spells/<id:spell_id>/edit", spell_editor.SpellEditor.as_view(), name="edit-spell"),
    path("spells/<id:spell_id>/submit", spell_editor.submit, name="submit-spell"),
    path("spells/<id:spell_id>/remove", spell_editor.remove, name="remove-spell"),
    path("spells/<id:spell_id>/restore", spell_editor.restore, name="restore-spell"),
    path("spells/<id:spell_id>/appraisal", views.appraise_saved, name="appraise-spell"),
    path("spells/<id:spell_id>/try", views.try_saved, name="try-spell"),
    path("requests/<id:request_id>/appraisal", views.appraise_proposal, name="appraise-proposal"),
    path(
        "campaigns/<id:campaign_id>/spells/<slug:system>/appraisal",
        views.appraise_typed,
        name="appraise-typed",
    ),
    path("campaigns/<id:campaign_id>/spells/<slug:system>/try", views.try_typed, name="try-typed"),
]
