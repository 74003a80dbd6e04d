from django.apps import AppConfig


class FightsConfig(AppConfig):
    name = "characters.fights"

    def ready(self) -> None:
        """Registers the store, and its part of a campaign's file."""
        from characters.fights import files  # noqa: F401
