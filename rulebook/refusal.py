"""How a game says no."""

from collections.abc import Iterable


class Refusal(Exception):
    """A stable `code` for programs, and a sentence that gives the player the reason and the way out.

    Raised directly, it is final. Passed through `Table.enforce`, the GM can overrule it.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.forceable = False


def first(objections: Iterable[Refusal]) -> Refusal | None:
    """The reason to show beside a disabled button, or None when nothing stands in the way."""
    return next(iter(objections), None)
