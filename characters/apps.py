from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        """Imports the modules that register a shared action or store."""
        from characters.actions import roller  # noqa: F401
        from characters.combat import blows, rolls  # noqa: F401
        from characters.files import combat  # noqa: F401
        from characters.newcomers import files as newcomer_files  # noqa: F401
        from characters.plans import files  # noqa: F401
        from characters.portraits import files as portrait_files  # noqa: F401
