from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "characters.notes"

    def ready(self) -> None:
        """Registers the store, and its part of a campaign's file."""
        from characters.notes import files  # noqa: F401
