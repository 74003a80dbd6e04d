from django.apps import AppConfig


class LuckConfig(AppConfig):
    name = "spells.luck"
    label = "luck_spells"
