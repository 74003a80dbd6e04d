"""A campaign's characters, loaded as they are needed. Most are archived, or absent NPCs."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy

from django.db.models import F, Q, QuerySet

from characters.models import AT_HAND, Character

_ROWS = Character.objects.annotate(player=F("owner__name")).defer("notes", "gear", "gm_notes")


class Characters(Mapping[str, Character]):
    """Every character by key, hidden and archived ones too.

    Those who are `AT_HAND` are loaded together, and any other when it is asked for. Iterating loads
    them all, which suits an export. A page or an action goes through `active` instead.
    """

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self._loaded: dict[str, Character] = {}
        self._unknown: set[str] = set()
        self._has_all = False
        self.where(AT_HAND)

    def __getitem__(self, key: str) -> Character:
        return self._loaded.get(key) or self.among([key])[key]

    def __setitem__(self, key: str, character: Character) -> None:
        """Adds a character who has just been made."""
        self._loaded[key] = character

    def __iter__(self) -> Iterator[str]:
        if not self._has_all:
            self.where(Q())
            self._has_all = True
        return (each.key for each in self.loaded)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def copy(self) -> "Characters":
        """Returns the same characters as other objects, which an action can change."""
        copied = copy(self)
        copied._loaded = {key: copy(each) for key, each in self._loaded.items()}
        copied._unknown = set()
        return copied

    @property
    def active(self) -> list[Character]:
        """Those of the `loaded` who aren't archived. Most absent NPCs aren't among them."""
        return [each for each in self.loaded if not each.archived]

    @property
    def loaded(self) -> list[Character]:
        """Those at hand, and any others that have been asked for, oldest first."""
        return sorted(self._loaded.values(), key=lambda each: each.pk)

    def among(self, keys: Iterable[str]) -> dict[str, Character]:
        """Returns the characters that have these keys, in one query at most. Any other key is passed over."""
        keys = [key for key in keys if key]
        missing = {key for key in keys if key not in self._loaded and key not in self._unknown}
        if missing and not self._has_all:
            self.where(Q(key__in=missing))
            self._unknown |= missing - self._loaded.keys()
        return {key: self._loaded[key] for key in keys if key in self._loaded}

    def with_id(self, character_id: int) -> Character | None:
        for character in self._loaded.values():
            if character.pk == character_id:
                return character
        return next(iter(self.where(Q(pk=character_id))), None)

    def where(self, condition: Q) -> list[Character]:
        """Returns the characters that meet a condition, archived or not, oldest first."""
        rows = sorted(self.rows().filter(condition), key=lambda row: row.pk)
        return self.keep(rows)

    def rows(self) -> QuerySet[Character]:
        return _ROWS.filter(campaign_id=self.campaign_id)

    def keep(self, rows: Iterable[Character]) -> list[Character]:
        """Keeps some of `rows()`. A character who is loaded already stays the same object."""
        return [self._loaded.setdefault(row.key, row) for row in rows]
