from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "characters.nights"

    def ready(self) -> None:
        """Registers the store, and its part of a campaign's file."""
        from characters.nights import files  # noqa: F401
