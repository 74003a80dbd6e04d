from django.apps import AppConfig


class BridgeSheets(AppConfig):
    name = "characters.bridge"
    label = "bridge_sheets"
