from django.apps import AppConfig


class LuckConfig(AppConfig):
    name = "characters.luck"
    label = "luck_characters"
