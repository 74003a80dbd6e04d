from django.apps import AppConfig


class BridgeSpells(AppConfig):
    name = "spells.bridge"
    label = "bridge_spells"
