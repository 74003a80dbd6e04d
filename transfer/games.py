"""What files need from a game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.db.models import BigIntegerField, CharField, Field
from django.utils.functional import cached_property
from pydantic import BaseModel

from campaign import plugins
from characters.engine.play import Play
from characters.engine.systems import System, all_systems
from rulebook import limits
from rulebook.refusal import Refusal
from rulebook.table import Table
from transfer.part import HUGE, LARGE, FilePart, Known
from transfer.reading import Damaged, Json, typed

S = TypeVar("S")
Path = tuple[str | int, ...]
SERIAL = "id"
# A cast multiplies a spell's longest range by its FOR, its unit and a critical.
FAR = 10**40


class GameFiles(FilePart, Generic[S]):
    """A game's sheets in files, and anything else that it keeps for a campaign, such as its schools.

    A sheet is the JSON of its dataclass, with each `id` from `Table.serial`.
    """

    section = "games"
    spell_fields: frozenset[str] = frozenset({"spell"})
    """The fields, at any depth of a sheet, that hold spells' keys."""
    signed_fields: frozenset[str] = frozenset()
    """The numbers that may be negative, as paths such as "awards.gp"."""
    staying: Mapping[str, str] = {}
    """For each of a sheet's fields that can lose something on export, the words for what is left behind."""
    results: Mapping[str, type[BaseModel]] = {}
    """For each action, the fields of its stored result that Python code reads, which an import checks."""

    def faults(self, sheet: S, known: Known) -> Iterable[str]:
        """Yields a message for each thing that no play or edit could have led to, apart from sizes and keys."""
        return ()

    def oddities(self, play: Play, sheet: S) -> Iterable[Refusal]:
        """Yields the rules that an arriving character breaks in this campaign, for the GM to weigh."""
        return ()

    def travelling(self, play: Play, sheet: S) -> S:
        """Returns the sheet as it leaves a campaign or enters one."""
        return self.system.copy(play, sheet)

    def settled(self, play: Play, sheet: S) -> S:
        """Returns an arriving sheet without what this campaign can't take, and warns of what it removes."""
        return sheet

    def as_new(self, play: Play, sheet: S) -> S:
        """Returns an NPC's sheet for a pack, without the marks of play, so that play doesn't count as an edit."""
        return self.system.whole(play.table, self.system.copy(play, sheet))

    def in_place_of(self, old: S, new: S) -> S:
        """Returns a pack's `new` sheet with whatever ties the `old` one to its campaign."""
        return new

    def spell_keys(self, data: Any) -> list[str]:
        """Returns the spells that a sheet's JSON names, or that some part of it does."""
        return list(dict.fromkeys(value for _, name, value in leaves(data) if name in self.spell_fields))

    def spell_names(self, data: Json) -> list[str]:
        """Returns the names by which a sheet's JSON draws on the catalogue, where it holds no key."""
        return []

    def rekeyed(self, data: Any, keys: Mapping[str, str], name: str = "") -> Any:
        """Returns a sheet's JSON with each spell's key replaced from `keys`."""
        if isinstance(data, dict):
            return {inner: self.rekeyed(item, keys, inner) for inner, item in data.items()}
        if isinstance(data, list):
            return [self.rekeyed(item, keys, name) for item in data]
        return keys[data] if name in self.spell_fields and data is not None else data

    def left_behind(self, sheet: S, packed: Json) -> list[str]:
        """Returns the fields of a sheet that have lost something in `packed`. A changed id doesn't count."""
        whole = self.pack(sheet)
        return [name for name in whole if _substance(whole[name]) != _substance(packed[name])]

    def pack(self, sheet: S) -> Json:
        """Returns the sheet as it goes in a character's file, which its player may read."""
        packed: Json = self.system.store.json.dump_python(sheet, mode="json")
        return packed

    def unpack(self, table: Table, data: Json) -> S:
        return typed(self.system.store.json, data)

    @property
    def system(self) -> System[S]:
        return all_systems()[self.name]

    def check_sheet(self, sheet: S, known: Known) -> None:
        """Refuses a sheet that the app could not have made."""
        serials = set()
        for path, name, value in leaves(self.system.store.json.dump_python(sheet)):
            if name in self.spell_fields:
                known.require_spell(value, self.name, *path)
            elif name == SERIAL and (value in serials or not 0 < value <= known.serial):
                raise Damaged("An id is used once in a sheet, and is at most the campaign’s serial.", *path)
            elif name == SERIAL:
                serials.add(value)
            else:
                self._check_size(path, name, value)
        for fault in self.faults(sheet, known):
            raise Damaged(fault)
        self.system.sheet_body.model_validate(self.system.editable(sheet))

    def _check_size(self, path: Path, name: str, value: Any) -> None:
        column = self.limited_columns.get(name)
        if isinstance(value, str):
            longest = getattr(column, "max_length", None) or limits.TEXT
            if len(value) > longest:
                raise Damaged(f"This has more than {longest:,} characters.", *path)
            return
        most = HUGE if isinstance(column, BigIntegerField) else LARGE
        if isinstance(value, float):
            most = FAR
        field_path = ".".join(step for step in path if isinstance(step, str))
        least = -most if field_path in self.signed_fields else 0
        if not least <= value <= most:
            raise Damaged(f"{value} is out of range.", *path)

    @cached_property
    def limited_columns(self) -> dict[str, "Field[Any, Any]"]:
        """The sheet's columns that hold less text or larger numbers than usual, by name."""
        own_apps = [app for app in apps.get_app_configs() if app.name == f"characters.{self.name}"]
        models = [model for app in own_apps for model in app.get_models() if model not in self.models]
        columns = [column for model in models for column in model._meta.fields]
        limited = [column for column in columns if isinstance(column, CharField | BigIntegerField)]
        return {column.name: column for column in sorted(limited, key=lambda column: column.max_length or 0)}


def leaves(data: Any, path: Path = (), name: str = "") -> Iterator[tuple[Path, str, Any]]:
    """Yields every text and number in the JSON, with its path and the name of its field."""
    if isinstance(data, dict):
        for inner, item in data.items():
            yield from leaves(item, (*path, inner), inner)
    elif isinstance(data, list | tuple):
        for place, item in enumerate(data):
            yield from leaves(item, (*path, place), name)
    elif data is not None:
        yield path, name, data


def _substance(data: Any) -> list[tuple[Path, Any]]:
    return [(path, value) for path, name, value in leaves(data) if name != SERIAL]


def files_of(system: str) -> GameFiles[Any]:
    files: GameFiles[Any] = plugins.of_game(system, "files")
    return files
