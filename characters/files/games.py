"""What files need from a system. Each has one `FILES` in `characters.<system>.files`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.db.models import BigIntegerField, CharField, Field, Model
from pydantic import BaseModel

from campaign.models import Campaign
from campaign.web.schemas import Body
from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from characters.engine.systems import System, all_systems
from characters.files.reading import Damaged, Json, at, typed
from rulebook import limits
from rulebook.refusal import Refusal
from rulebook.table import Table

S = TypeVar("S")
Path = tuple[str | int, ...]
SERIAL = "id"
# Each leaves room in its column for play to go on.
LARGE, HUGE = 10**9, 10**18
# A cast multiplies a spell's longest range by its FOR, its unit and a critical.
FAR = 10**40


@dataclass
class Known:
    """What the keys in a file may refer to. `states` is by store's kind, then by key."""

    serial: int = LARGE
    games: Sequence[str] = ()
    systems: dict[str, str] = field(default_factory=dict)
    """The system of each spell."""
    revisions: dict[str, set[str]] = field(default_factory=dict)
    states: dict[str, dict[str, Any]] = field(default_factory=dict)

    def having(self, kind: str) -> dict[str, Any]:
        return self.states.setdefault(kind, {})

    def require(self, kind: str, key: str, *path: str | int) -> None:
        if key not in self.having(kind):
            raise Damaged(f"The file has no {kind} with the key “{key[:40]}”.", *path)

    def require_spell(self, key: str, system: str, *path: str | int) -> None:
        if self.systems.get(key) != system:
            raise Damaged(f"The file has no {system} spell with the key “{key[:40]}”.", *path)


class GameFiles(Generic[S]):
    """A sheet travels as the JSON of its dataclass, in which a field called `id` is from `Table.serial`."""

    name: str
    spell_fields: frozenset[str] = frozenset({"spell"})
    """The fields, at any depth of a sheet, that hold spells' keys."""
    character_fields: frozenset[str] = frozenset()
    signed_fields: frozenset[str] = frozenset()
    """The numbers that may be negative, as paths such as "awards.gp"."""
    results: Mapping[str, type[BaseModel]] = {}
    """By action, what code other than a template reads from the result of one that was played."""
    tables: tuple[type[Model], ...] = ()
    """What the game keeps for a campaign apart from sheets and spells: all that `dump` and `restore` cover."""
    tables_body: type[Body] = Body

    def faults(self, sheet: S, known: Known) -> Iterable[str]:
        """What no play or edit could have led to, beyond types, sizes and keys."""
        return ()

    def check_request(self, asked: RequestState, known: Known) -> None:
        """Raises `Damaged` for terms that its kind couldn't read. A pending one's character has a sheet."""

    def oddities(self, play: Play, sheet: S) -> Iterable[Refusal]:
        """The rules that an arriving character breaks in this campaign, for the GM to weigh."""
        return ()

    def pack(self, sheet: S) -> Json:
        """The sheet in a character's file, which its player may read."""
        packed: Json = self.system.store.json.dump_python(sheet, mode="json")
        return packed

    def unpack(self, table: Table, data: Json) -> S:
        return typed(self.system.store.json, data)

    def dump(self, campaign: Campaign) -> Json:
        return {}

    def check_tables(self, body: Any, known: Known) -> None:
        """Raises `Damaged`."""

    def restore(self, campaign: Campaign, body: Any) -> None:
        """Runs once the campaign has its spells and characters."""

    @property
    def system(self) -> System[S]:
        return all_systems()[self.name]

    def check(self, sheet: S, known: Known) -> None:
        """Refuses a sheet that the app could not have made."""
        serials = set()
        for path, name, value in leaves(self.system.store.json.dump_python(sheet)):
            if name in self.spell_fields:
                known.require_spell(value, self.name, *path)
            elif name in self.character_fields:
                known.require("character", value, *path)
            elif name == SERIAL and (value in serials or not 0 < value <= known.serial):
                raise Damaged("An id is used once in a sheet, and is at most the campaign’s serial.", *path)
            elif name == SERIAL:
                serials.add(value)
            elif fault := self._misfit(path, name, value):
                raise Damaged(fault, *path)
        for fault in self.faults(sheet, known):
            raise Damaged(fault)
        with at():
            self.system.sheet_body.model_validate(self.system.editable(sheet))

    def _misfit(self, path: Path, name: str, value: Any) -> str:
        column = self._columns.get(name)
        if isinstance(value, str):
            longest = (column and column.max_length) or limits.TEXT
            return f"This has more than {longest:,} characters." * (len(value) > longest)
        most = FAR if isinstance(value, float) else HUGE if isinstance(column, BigIntegerField) else LARGE
        signed = ".".join(step for step in path if isinstance(step, str)) in self.signed_fields
        return "" if (-most if signed else 0) <= value <= most else f"{value} is out of range."

    @cached_property
    def _columns(self) -> dict[str, "Field[Any, Any]"]:
        """The columns, named like a sheet's fields, that hold less text or larger numbers than usual."""
        models = (
            model for model in apps.get_models() if model.__module__ == f"characters.{self.name}.models"
        )
        columns = (column for model in models if model not in self.tables for column in model._meta.fields)
        odd = (column for column in columns if isinstance(column, CharField | BigIntegerField))
        return {column.name: column for column in sorted(odd, key=lambda column: column.max_length or 0)}


def leaves(data: Any, path: Path = (), name: str = "") -> Iterator[tuple[Path, str, Any]]:
    """Every text and number, with its path and the name of its field."""
    if isinstance(data, dict):
        for inner, item in data.items():
            yield from leaves(item, (*path, inner), inner)
    elif isinstance(data, list | tuple):
        for place, item in enumerate(data):
            yield from leaves(item, (*path, place), name)
    elif data is not None:
        yield path, name, data


@cache
def files_of(system: str) -> GameFiles[Any]:
    files: GameFiles[Any] = import_module(f"characters.{system}.files").FILES
    return files
