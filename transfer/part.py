"""What a game or a feature keeps in a campaign's file, and what such a part may refer to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from campaign.spool import Shelf
from campaign.web.schemas import Body
from characters.engine.shared_stores import RequestState
from characters.engine.stores import Store
from characters.engine.world import World
from transfer.reading import Damaged, Json

# The limits on a file's numbers. Each leaves room in its column for play to go on.
LARGE, HUGE = 10**9, 10**18


@dataclass
class Known:
    """What the keys in a file may refer to. `states` has each state by its store's kind, then by its key."""

    serial: int = LARGE
    games: Sequence[str] = ()
    systems: dict[str, str] = field(default_factory=dict)
    """The system of each spell."""
    revisions: dict[str, set[str]] = field(default_factory=dict)
    states: dict[str, Shelf[Any]] = field(default_factory=lambda: defaultdict(Shelf))

    def require(self, kind: str, key: str, *path: str | int) -> None:
        if key not in self.states[kind]:
            raise Damaged(f"The file has no {kind} with the key “{key[:40]}”.", *path)

    def require_spell(self, key: str, system: str, *path: str | int) -> None:
        if self.systems.get(key) != system:
            raise Damaged(f"The file has no {system} spell with the key “{key[:40]}”.", *path)


StateCheck = Callable[[str, Any, Known], None]
RequestCheck = Callable[[RequestState, Known], None]


class FilePart:
    """A part of a campaign's file. It refers to rows by key, and dumps them in an order that an import keeps.

    An import calls `states`, `check` and `prepare` before it takes the lock, and then `restore`.
    """

    section: str
    name: str
    models: tuple[type[Model], ...] = ()
    """All that `dump` and `restore` cover."""
    body: type[Body] = Body
    """What `dump` writes. It sets the limit on each text's length."""
    state_checks: Mapping[str, StateCheck] = {}
    """For each kind of store, what checks a state, as it stands or as an undo would restore it."""
    request_checks: Mapping[str, RequestCheck] = {}
    """For each kind of request, what checks one. A game's pending request is known to have a sheet."""

    def dump(self, world: World) -> Json:
        """Returns the part, for a GM. An empty one is left out of the file."""
        return {}

    def states(self, body: Any) -> Iterable[tuple[Store[Any], str, Any]]:
        """Yields each undoable state in the part, with its store and key, so that undoing it can be checked."""
        return ()

    def check(self, body: Any, known: Known) -> None:
        """Raises `Damaged` unless `restore` can store this `body`."""

    def prepare(self, body: Any) -> Any:
        """Returns what `restore` is to get."""
        return body

    def restore(self, world: World, body: Any) -> None:
        """Stores the part, once the campaign has its spells, characters and requests, and before its log."""
