from django.apps import AppConfig


class CosmosSpells(AppConfig):
    name = "spells.cosmos"
    label = "cosmos_spells"
