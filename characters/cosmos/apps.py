from django.apps import AppConfig


class CosmosSheets(AppConfig):
    name = "characters.cosmos"
    label = "cosmos_sheets"
