from django.urls import path

from campaign.views import rules

urlpatterns = [
    path("campaigns/<id:campaign_id>/rules", rules.rules, name="rules"),
]
