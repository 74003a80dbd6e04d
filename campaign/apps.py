from django.apps import AppConfig
from django.core.signals import request_started
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number that fits a database's id column."""

    regex = "[0-9]{1,18}"


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.web import incoming

        register_converter(IdConverter, "id")
        request_started.connect(incoming.read_whole)
