"""The addresses of a character's panels, for a sheet that links to them many times over."""

from campaign.templatetags.ui import address
from characters.models import Character


class Addresses(dict[str, str]):
    """Finds each once: `do.end_turn` in a template."""

    def __init__(self, character: Character, system: str) -> None:
        self._character, self._system = character, system

    def __missing__(self, name: str) -> str:
        self[name] = address("act", self._character.pk, self._system, name.replace("_", "-"))
        return self[name]
