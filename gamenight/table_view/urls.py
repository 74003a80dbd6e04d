from django.urls import path

from gamenight.table_view import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/table-view", views.set_up, name="table-view"),
    path("campaigns/<id:campaign_id>/table-view/new", views.new_link, name="new-table-view"),
    path("campaigns/<id:campaign_id>/table-view/revoke", views.revoke, name="revoke-table-view"),
    path("campaigns/<id:campaign_id>/table-view/show", views.exhibit, name="show-on-tv"),
    path("tv/<str:tv_token>", views.tv, name="tv"),
    path("tv/<str:tv_token>/pulse", views.pulse, name="tv-pulse"),
    path("tv/<str:tv_token>/portraits/<id:character_id>.jpg", views.portrait, name="tv-portrait"),
]
