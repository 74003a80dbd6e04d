from django.apps import AppConfig


class SorcerySpells(AppConfig):
    name = "spells.sorcery"
    label = "sorcery_spells"
