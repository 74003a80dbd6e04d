from django.apps import AppConfig


class SorcerySheets(AppConfig):
    name = "characters.sorcery"
    label = "sorcery_sheets"
