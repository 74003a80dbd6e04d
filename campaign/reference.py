"""Finding a game's rules reference, for its page and for printing."""

from collections.abc import Sequence
from importlib import import_module

from rulebook.reference import Section


def sections_of(system: str) -> Sequence[Section]:
    sections: Sequence[Section] = import_module(f"rulebook.{system}.reference").SECTIONS
    return sections
