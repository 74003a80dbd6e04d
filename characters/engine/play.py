"""What an action works with: the world, the table, and a note of all that it has used and changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from campaign import options
from campaign.errors import NotFound
from campaign.models import Member
from characters.engine.sheet_rows import SheetStore
from characters.engine.stores import Store
from characters.engine.world import World
from characters.models import Character
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells import entries
from spells.entries import Entry

S = TypeVar("S")


@dataclass(frozen=True)
class Change:
    """One state that an action changed."""

    store: Store[Any]
    key: str
    before: Any
    after: Any

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.store.subjects(self.key, self.before if self.after is None else self.after)

    def snapshot(self) -> dict[str, Any]:
        states = self.store.snapshot(self.before, self.after)
        return {"kind": self.store.kind, "key": self.key, "subjects": self.subjects, **states}


@dataclass(frozen=True)
class Harm:
    """Damage that a spell did to a character, all by key."""

    caster: str
    spell: str
    target: str
    amount: int


class Play(World):
    """A `World` in which an action runs. It collects the states that are `put`, for the journal to store.

    An action that waited is run again from its start. What it pinned is then as it was the first time,
    and everything else is as it is by now.
    """

    def __init__(
        self, member: Member, table: Table, actor: str = "", pins: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(member)
        self.table = table
        self.actor_key = actor
        self.intent = ""
        """The summary that the log shows if the action stops to wait."""
        self.used: set[str] = set()
        """The keys of the characters and spells that it is about. A secret one makes its event secret."""
        self.named: set[str] = set()
        """Further keys to file its event under."""
        self.harms: list[Harm] = []
        """What its spells did to others, which players may be told of even if the event is secret."""
        self.mentioned: set[str] = set()
        """The keys of characters and spells that it only speaks of. It is filed under them, and blocks no undo."""
        self.news: list[str] = []
        """Sentences for the end of its summary, on what followed from it. Every player may read them."""
        self.rolling = False
        """Whether it is being done for real. A preview leaves out what is secret from its member."""
        self.in_secret = False
        """Whether the GM asked for it to be done in secret."""
        self._stored_pins = dict(pins or {})
        self._pins: dict[str, Any] = {}
        self._adapters: dict[str, TypeAdapter[Any]] = {}
        self._before: dict[tuple[Store[Any], str], Any] = {}
        self.by_gm = self.pin("by-gm", bool, lambda: member.is_gm)
        """Whether a GM began this, whoever answers its questions."""
        table.believing = not (self.by_gm and member.is_gm)

    @property
    def actor(self) -> Character:
        return self.characters[self.actor_key]

    def pin(self, name: str, kind: type[S], find: Callable[[], S]) -> S:
        """Returns what `find` returned when the action first ran. That must hold keys, never ids."""
        if name not in self._pins:
            stored = self._stored_pins
            self.set_pin(
                name,
                kind,
                _adapter(cast(Any, kind)).validate_python(stored[name]) if name in stored else find(),
            )
        return cast(S, self._pins[name])

    def set_pin(self, name: str, kind: type[S], value: S) -> None:
        """Sets what `pin` returns from now on, and when the action goes on after waiting."""
        self._pins[name], self._adapters[name] = value, _adapter(cast(Any, kind))

    def pins(self) -> dict[str, Any]:
        """Returns all that is pinned, as JSON."""
        new = {
            name: self._adapters[name].dump_python(value, mode="json") for name, value in self._pins.items()
        }
        return self._stored_pins | new

    def options(self, system: str) -> Any:
        return self.pin(
            f"options:{system}", options.of_system(system), lambda: self.campaign.options_for(system)
        )

    def sheet(self, store: SheetStore[S], key: str = "") -> S:
        """Returns the actor's sheet, or that of the character with this key."""
        key = key or self.actor_key
        if found := self.states(store, [key]):
            return found[key]
        raise no_sheet(self.name_of(key), self.campaign.games[store.kind])

    def target(self, character_id: int) -> Character:
        """Returns a character that the request names, who must be in play."""

        def find() -> str:
            character = self.character(character_id)
            require_in_play(character)
            return character.key

        key = self.pin(f"character:{character_id}", str, find)
        self.used.add(key)
        return self.characters[key]

    def targets(self, character_ids: Iterable[int]) -> list[Character]:
        """Returns each of these characters once, however often the request names them."""
        return [self.target(pk) for pk in dict.fromkeys(character_ids)]

    def spell(self, spell_id: int, system: str) -> Entry:
        """Returns a spell that the request names, at the revision in force when the action began."""

        def find() -> tuple[str, str]:
            entry = self.look_up_spell(spell_id)
            if entry is None:
                raise NotFound("spell")
            if entry.spell.system != system:
                raise Refusal("wrong-system", f"{entry.name} isn’t a {self.campaign.games[system]} spell.")
            return entry.key, entry.revision.key

        key, revision = self.pin(f"spell:{spell_id}", tuple[str, str], find)
        entry = self.spells([key]).get(key)
        if entry is None:
            raise NotFound("spell")
        self.used.add(key)
        return entry if entry.revision.key == revision else entries.at_revision(entry.spell, revision)

    def put(self, store: Store[S], key: str, state: S | None) -> None:
        """Sets a state, which the journal stores if the action succeeds. None removes it."""
        self._before.setdefault((store, key), self.states(store, [key]).get(key))
        self._states[store, key] = state

    def put_all(self, store: Store[S], states: Mapping[str, S]) -> None:
        for key, state in states.items():
            self.put(store, key, state)

    def changes(self) -> Iterator[Change]:
        for (store, key), before in self._before.items():
            if before != self._states[store, key]:
                yield Change(store, key, before, self._states[store, key])


def no_sheet(name: str, game: str) -> Refusal:
    return Refusal("no-sheet", f"{name} has no sheet for {game}.")


def require_in_play(character: Character) -> None:
    if character.archived:
        raise Refusal("archived", f"{character.name} is archived. Bring them back first.")
    if character.arriving:
        raise Refusal("not-approved", f"{character.name} can play once the GM has approved them.")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
