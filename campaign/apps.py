from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number that fits a database's id column."""

    regex = "[0-9]{1,18}"


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
