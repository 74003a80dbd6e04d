"""The parts that features add to a campaign's file and a character's, under `features`.

Nothing is called for a feature that a file lacks.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, Generic, TypeVar

from campaign import plugins
from campaign.spool import batches
from campaign.web.schemas import Body
from characters.engine.play import Play
from characters.engine.row_store import RowStore
from characters.engine.stores import Store
from characters.engine.world import World
from characters.models import Character
from rulebook.refusal import Refusal
from spells.staging import Rows
from transfer.formats import LongDict
from transfer.part import FilePart, Known
from transfer.reading import Damaged, Json, at, typed

S = TypeVar("S")


class FeatureFiles(FilePart):
    """A feature's part in a campaign's file, and what of it travels in a character's."""

    section = "features"
    character_body: type[Body] = Body
    """What `pack` writes."""
    long_fields: tuple[str, ...] = ()
    """The `LongDict` fields of `body`. For each of them, `dump` gives an iterator of keys and rows."""

    def pack(self, world: World, character: Character) -> Json:
        """Returns the part that travels with a character, with nothing secret from `world.member`."""
        return {}

    def staying(self, world: World, character: Character) -> Iterable[str]:
        """Yields a few words for each thing of the character's that `pack` leaves out, to be told on arrival."""
        return ()

    def spell_keys(self, world: World, character: Character) -> Iterable[str]:
        """Returns the spells that `pack` names, if `world.member` sees them."""
        return ()

    def bring(self, play: Play, body: Any) -> None:
        """Gives `play.actor`, who is arriving with their sheets, what this `character_body` holds."""


class States(Body):
    states: LongDict


class StoreFiles(FeatureFiles, ABC, Generic[S]):
    """The part of a feature whose data is all the states of one `Store`."""

    store: Store[S]
    body = States
    long_fields = ("states",)

    def __init__(self) -> None:
        self.state_checks = {self.store.kind: self.check_state}

    @abstractmethod
    def keys(self, world: World) -> Iterable[str]:
        """Returns the keys of all the campaign's states, oldest first."""

    @abstractmethod
    def check_state(self, key: str, state: S, known: Known) -> None:
        """Raises `Damaged` for a state that the app could not have made, now or as an undo would restore it."""

    def dump(self, world: World) -> Json:
        keys = list(self.keys(world))
        rows = (
            (key, self.store.json.dump_python(state, mode="json"))
            for key, state in each_state(world, self.store, keys)
        )
        return {"states": rows} if keys else {}

    def states(self, body: States) -> Iterator[tuple[Store[S], str, S]]:
        for key, data in body.states.items():
            with at("states", key):
                state = typed(self.store.json, data)
            yield self.store, key, state

    def restore(self, world: World, body: Any) -> None:
        for store, key, state in self.states(body):
            store.write(world, key, None, state)


class RowFiles(StoreFiles[S]):
    """The part of a `RowStore`. Its rows are made before the lock is taken, as indexing long texts is slow."""

    store: RowStore[S]
    row_body: type[Body]
    """The limits on each of a state's fields."""

    def __init__(self) -> None:
        super().__init__()
        self.models = (self.store.model,)

    def keys(self, world: World) -> Iterable[str]:
        return self.store.rows(world.campaign.pk).order_by("pk").values_list("key", flat=True)

    def check_state(self, key: str, state: S, known: Known) -> None:
        self.row_body.model_validate(vars(state))

    def prepare(self, body: States) -> Rows:
        rows = Rows(self.store.model, ["campaign"])
        for _, key, state in self.states(body):
            rows.add(self.store.model(key=key, **vars(state), **self.store.derived(state)))
        return rows

    def restore(self, world: World, body: Rows) -> None:
        body.insert(repeat((world.campaign.pk,)))


def each_state(world: World, store: Store[S], keys: Iterable[str]) -> Iterator[tuple[str, S]]:
    """Yields these keys with their states. It reads a few at a time, and doesn't cache them in the world."""
    for batch in batches(keys):
        found = store.fetch(world, batch)
        yield from ((key, found[key]) for key in batch if key in found)


def all_features() -> dict[str, FeatureFiles]:
    return {files.name: files for files in plugins.shared("file_parts")}


def warn(play: Play, message: str) -> None:
    """Tells the arriving character's player and the GM of something that differs from the file."""
    play.table.enforce([Refusal("differs", message)])


def named_in(file: Mapping[str, Json]) -> list[FeatureFiles]:
    """Returns the features that have a part in a file's `features`, in the order that they are restored."""
    known = all_features()
    for name in file:
        if name not in known:
            raise Damaged("There is no such feature. A newer Spellwright may have it.", "features", name)
    return [files for name, files in known.items() if name in file]
