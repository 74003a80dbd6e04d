"""Each way that a request can fail, with its HTTP status. A game's own "no" is `rulebook.refusal`."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rulebook.refusal import Refusal

T = TypeVar("T")


class Problem(Refusal):
    status: int


class Unauthorized(Problem):
    status = 401

    def __init__(self, message: str = "Send a valid token as “Authorization: Bearer TOKEN”.") -> None:
        super().__init__("unauthorized", message)


class Forbidden(Problem):
    status = 403

    def __init__(self, message: str, code: str = "forbidden") -> None:
        super().__init__(code, message)


class NotFound(Problem):
    """Something that doesn't exist or is secret from the caller, who can't tell the two apart."""

    status = 404

    def __init__(self, what: str) -> None:
        super().__init__("not-found", f"There is no such {what} here.")


class Ended(Problem):
    """A shared link that no longer works."""

    status = 404

    def __init__(self, message: str) -> None:
        super().__init__("not-found", f"{message} Ask the GM for a new one.")


class WrongMethod(Problem):
    status = 405

    def __init__(self) -> None:
        super().__init__("method-not-allowed", "This address doesn’t take that kind of request.")


class Incomplete(Problem):
    status = 408

    def __init__(self) -> None:
        message = "The connection stalled before everything had arrived, so nothing was saved. Try again."
        super().__init__("incomplete", message)


class Conflict(Problem):
    status = 409


class TooLarge(Problem):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too-large", message)


class BadInput(Problem):
    status = 422

    def __init__(self, message: str, code: str = "bad-input") -> None:
        super().__init__(code, message)


class TooMany(Problem):
    status = 429

    def __init__(self, message: str) -> None:
        super().__init__("too-many", message)


class Unavailable(Problem):
    status = 503


@contextmanager
def refusals_as(error: Callable[[str], Exception]) -> Iterator[None]:
    """Raises a Refusal again as `error`, the kind of exception that pydantic or a form expects of a validator."""
    try:
        yield
    except Refusal as refusal:
        raise error(refusal.message) from None


def or_404(found: T | None, what: str) -> T:
    """Returns what a look-up found, or raises NotFound."""
    if found is None:
        raise NotFound(what)
    return found


def status_of(refusal: Refusal) -> int:
    return refusal.status if isinstance(refusal, Problem) else 422


def disk_full() -> Unavailable:
    return Unavailable("disk-full", "The server’s disk is full or failing, so nothing was saved.")


def is_damage(error: BaseException | None) -> bool:
    """Returns whether this is the database's report that its own data is corrupt."""
    cause = error and error.__cause__
    in_sqlite = getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT
    return in_sqlite or getattr(cause, "sqlstate", "") in ("XX001", "XX002")


def database_unavailable(error: Exception) -> Unavailable:
    """Returns the refusal for a database error, which says whether the disk is at fault."""
    # PostgreSQL words its errors in the server's language, so its code is what counts.
    full = getattr(error.__cause__, "sqlstate", "") == "53100"
    if full or any(words in str(error).lower() for words in ("disk is full", "disk i/o error")):
        return disk_full()
    return Unavailable("database-unavailable", "The database can’t be reached, so nothing was saved.")
