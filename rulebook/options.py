"""How a game declares the choices that a GM can make for a campaign.

Each game has `rulebook.<system>.options.Options`, a frozen dataclass whose fields are made by `option`.
The options page, the API's checks and the rules reference are all drawn from those declarations.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from rulebook import words

T = TypeVar("T", bool, int, str)


@dataclass(frozen=True)
class Option:
    """One choice for the GM. `choices` words each value of a text option, and `clean` checks free text."""

    default: Any
    label: str
    help: str
    choices: Mapping[str, str] | None = None
    span: tuple[int, int] | None = None
    clean: Callable[[str], str] | None = None

    def worded(self, value: Any) -> str:
        if isinstance(value, bool):
            return words.yes_or_no(value)
        return self.choices[value] if self.choices else str(value)


def option(
    default: T,
    label: str,
    help: str,
    *,
    choices: Mapping[str, str] | None = None,
    span: tuple[int, int] | None = None,
    clean: Callable[[str], str] | None = None,
) -> T:
    return field(default=default, metadata={"option": Option(default, label, help, choices, span, clean)})


def declared(options: type) -> dict[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(options)}
