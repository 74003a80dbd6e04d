"""Finding a game's rules reference, for its page and for printing."""

from dataclasses import replace

from campaign import plugins
from rulebook.reference import Section


def sections_of(system: str, options: object) -> list[Section]:
    """Returns the game's reference, with the numbers that its options set."""
    return [
        replace(section, body=tuple(part.following(options) for part in section.body))
        for section in plugins.of_game(system, "reference")
    ]
