"""A campaign as one member sees it. Pages, the API and refusals all ask here what is secret."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from django.utils.functional import cached_property

from campaign.errors import Forbidden, NotFound
from campaign.models import Campaign, Member
from characters.engine.characters import Characters
from characters.models import Character
from spells import entries
from spells.entries import Entry

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
SECRET_SPELL = "a secret spell"
UNSEEN = "someone unseen"


class Source(Protocol[S_co]):
    """What a world needs from a `Store` in order to load its states."""

    kind: str

    def fetch(self, world: "World", keys: Sequence[str]) -> Mapping[str, S_co]: ...


class World:
    """The characters, sheets and spells of one request. Each is loaded once, in batches."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.seq = member.campaign.seq
        """The campaign's `seq` before anything was loaded. While that stands, so does all that was loaded."""
        self._states: dict[tuple[Source[Any], str], Any] = {}
        self._spells: dict[str, Entry | None] = {}
        self._seen_spells: dict[int, Entry] = {}
        self._listed: dict[str, dict[str, Entry | None]] = {}

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign

    def borrow(self, other: "World") -> None:
        """Shares all that `other` has loaded. Whatever is `put` here will be in `other` too."""
        self._seen_spells = other._seen_spells
        self.characters, self._states, self._spells = other.characters, other._states, other._spells

    def copy(self) -> "World":
        """Returns a world that has loaded the same, and that an action can `borrow` and change."""
        copied = World(self.member)
        copied.characters = self.characters.copy()
        copied._states, copied._spells = dict(self._states), dict(self._spells)
        copied._seen_spells = dict(self._seen_spells)
        return copied

    def options(self, system: str) -> Any:
        return self.campaign.options_for(system)

    @cached_property
    def characters(self) -> Characters:
        return Characters(self.campaign.pk)

    @cached_property
    def fight_key(self) -> str:
        """The key of the running fight, or "". The action that starts one sets it."""
        return self.campaign.fight

    def controls(self, character: Character) -> bool:
        return character.is_controlled_by(self.member)

    def knows_of(self, character: Character) -> bool:
        return character.is_known_to(self.member)

    def sees_numbers(self, character: Character) -> bool:
        return character.shows_numbers_to(self.member)

    def may_act(self, character: Character) -> bool:
        return self.controls(character) and not character.archived and not character.arriving

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            raise Forbidden(f"{character.name} isn’t your character.", "not-your-character")

    def require_numbers(self, character: Character) -> None:
        if not self.sees_numbers(character):
            raise Forbidden(f"The GM keeps {character.name}’s numbers to themselves.")

    def character(self, character_id: int) -> Character:
        character = self.characters.with_id(character_id)
        if character is None or not self.knows_of(character):
            raise NotFound("character")
        return character

    def party(self, system: str = "") -> list[Character]:
        """Returns the characters in the scene whom this member knows of, or only those with a `system` sheet."""
        return [
            each
            for each in self.characters.active
            if self.knows_of(each) and each.present and (not system or system in each.systems)
        ]

    def approved(self, system: str = "") -> list[Character]:
        """Returns those of the `party` whom the GM has approved, and whom an action can therefore name."""
        return [each for each in self.party(system) if not each.arriving]

    def player_characters(self, system: str) -> list[Character]:
        """Returns the approved characters that players own: the default for what the GM does to the party."""
        return [each for each in self.approved(system) if each.owner_id]

    def systems_of(self, character: Character) -> list[str]:
        return [system for system in self.campaign.games if system in character.systems]

    def name_of(self, key: str) -> str:
        character = self.characters[key]
        return character.name if self.knows_of(character) else UNSEEN

    def states(self, store: Source[S], keys: Iterable[str]) -> dict[str, S]:
        """Returns the stored states for those of these keys that have one."""
        keys = list(keys)
        if missing := [key for key in keys if (store, key) not in self._states]:
            loaded = store.fetch(self, missing)
            self._states.update({(store, key): loaded.get(key) for key in missing})
        return {key: state for key in keys if (state := self._states[store, key]) is not None}

    def state(self, store: Source[S], key: str) -> S:
        return self.states(store, [key])[key]

    def sheets_in_reach(self, store: Source[S]) -> dict[str, S]:
        """Returns one system's sheets by character key: those at hand, and any others that have been asked for."""
        return self.states(store, (each.key for each in self.characters.loaded if store.kind in each.systems))

    def spells(self, keys: Iterable[str]) -> dict[str, Entry]:
        """Returns spells by key, secret ones too. Ask for all that a page needs at once."""
        keys = list(keys)
        if missing := [key for key in keys if key not in self._spells]:
            self._spells.update(dict.fromkeys(missing))
            self.remember(entries.read(entries.of_campaign(self.campaign.pk).filter(key__in=missing)))
        return {key: entry for key in keys if (entry := self._spells[key])}

    def look_up_spell(self, spell_id: int) -> Entry | None:
        """Returns the spell with this id, if this member may see it."""
        if spell_id not in self._seen_spells and (
            entry := self._public(spell_id) or entries.look_up(self.member, spell_id)
        ):
            [self._seen_spells[spell_id]] = self.remember([entry])
        return self._seen_spells.get(spell_id)

    def _public(self, spell_id: int) -> Entry | None:
        """Returns the spell with this id, if it has been loaded and everyone may see it."""
        for entry in self._spells.values():
            if entry and entry.id == spell_id and entries.is_public(self.campaign, entry.spell):
                return entry
        return None

    def remember(self, found: list[Entry]) -> list[Entry]:
        self._spells.update({entry.key: entry for entry in found})
        return found

    def listed(self, system: str, names: Collection[str]) -> Mapping[str, Entry | None]:
        """Returns the approved spell, if any, that has each of these names. Ask for all that are needed at once."""
        known = self._listed.setdefault(system, {})
        if missing := set(names) - known.keys():
            approved = entries.catalogue(self.member, system).filter(current__isnull=False)
            known |= entries.each_named(approved, missing)
        return {name: known[name] for name in names}

    def sees_spell(self, key: str) -> bool:
        entry = self.spells([key]).get(key)
        return entry is not None and (
            not entry.spell.secret or self.member.is_gm or key in self._readable_secret_spells
        )

    @property
    def sees_secret_casts(self) -> bool:
        return self.member.is_gm

    def spell_id(self, key: str | None) -> int | None:
        """Returns the spell's id for the API, or None if it is secret from this member."""
        return self.spells([key])[key].id if key and self.sees_spell(key) else None

    def spell_name(self, key: str) -> str:
        return self.spells([key])[key].name if self.sees_spell(key) else SECRET_SPELL

    @cached_property
    def _readable_secret_spells(self) -> set[str]:
        return set(entries.visible(self.member).filter(secret=True).values_list("key", flat=True))
