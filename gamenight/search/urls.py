from django.urls import path

from gamenight.search import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/search", views.search, name="search"),
    path("campaigns/<id:campaign_id>/keys", views.keys, name="keys"),
]
