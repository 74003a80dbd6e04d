"""Covers the name of a character or a spell in the events that named it before it was hidden or made secret.

The log is never rewritten, so showing it again brings the name back. A name is covered only in events that are
filed under its key. Otherwise a player could type a guess at a name, and see whether it was covered.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.lookups import Contains
from django.utils.functional import cached_property

from campaign import log
from campaign.models import Event, Viewer
from characters.engine.secrecy import UNDO, secret_mentions
from characters.engine.world import SECRET_SPELL, UNSEEN
from characters.models import Character
from spells import entries
from spells.models import Revision, Spell

UNFILED = ("award-gp", "refill", "rest-decks", "end-scene")


class Veil:
    """What one viewer is not to read in some events. It takes the same few queries however many they are."""

    def __init__(self, viewer: Viewer, events: Sequence[Event]) -> None:
        self.viewer = viewer
        self.events = events

    def summary(self, event: Event) -> str:
        return self.text(event, event.summary)

    def text(self, event: Event, text: str) -> str:
        """Returns some of the event's text with "someone unseen" or "a secret spell" for each covered name."""
        covers = {name: SECRET_SPELL for name in self._spells_in(event) if name in text}
        covers |= {name: UNSEEN for name in self._names_in(event) if name in text and self.hides(event, name)}
        if not covers:
            return text

        def shown(found: re.Match[str]) -> str:
            if found[0] not in covers:
                return found[0]
            return covers[found[0]].capitalize() if found.start() == 0 else covers[found[0]]

        # The longest name wins, so that a hidden Guard leaves an open Guard Captain whole.
        return _pattern(covers.keys() | self._known_names).sub(shown, text)

    def line(self, event: Event, text: str) -> str:
        """Does as `text` does for a line of working. One about a secret spell is left out, numbers and all."""
        spells = self._spells_in(event)
        return "" if spells and _pattern(spells).search(text) else self.text(event, text)

    def json(self, event: Event, value: Any) -> Any:
        """Returns some of the event's JSON with its text covered, and None for each secret key."""
        if isinstance(value, dict):
            return {name: self.json(event, item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.json(event, item) for item in value]
        if isinstance(value, str):
            return None if self._is_secret_key(event, value) else self.text(event, value)
        return value

    def hides(self, event: Event, name: str) -> bool:
        """Returns whether this is a hidden character's name in this event, and no known character's."""
        return name in self._names_in(event) and name not in self._known_names

    def _names_in(self, event: Event) -> set[str]:
        names = {name for key in self._keys_in(event) for name in self._character_names[key]}
        return names | self._unfiled_names if _may_be_unfiled(event) else names

    def _spells_in(self, event: Event) -> set[str]:
        return {name for key in self._keys_in(event) for name in self._spell_names[key]}

    def _is_secret_key(self, event: Event, value: str) -> bool:
        if value not in self._keys_in(event):
            return False
        return bool(self._character_names[value] or self._spell_names[value])

    def _keys_in(self, event: Event) -> set[str]:
        return self._filed[event.seq]

    @cached_property
    def _filed(self) -> defaultdict[int, set[str]]:
        """The hidden characters and secret spells that each event is filed under, by its seq."""
        filed: defaultdict[int, set[str]] = defaultdict(set)
        suspects = [each for each in self.events if each.kind == UNDO or getattr(each, "may_be_veiled", True)]
        if self.viewer.is_gm or not suspects:
            return filed
        undos = [each.pk for each in suspects if each.kind == UNDO]
        undone = log.links(undos) if undos else {}
        mentions = secret_mentions(self.viewer.campaign_id)
        if undone:
            seqs = [*(each.seq for each in suspects), *undone.values()]
            mentions = mentions.filter(event__campaign_id=self.viewer.campaign_id, event__seq__in=seqs)
        else:
            mentions = mentions.filter(event__in=[each.pk for each in suspects])
        for seq, key in mentions.values_list("seq", "subject"):
            filed[seq].add(key)
        # An undo quotes the event that it undid.
        for undo, seq in undone.items():
            filed[undo] |= filed[seq]
        return filed

    @cached_property
    def _keys(self) -> set[str]:
        return {key for keys in self._filed.values() for key in keys}

    @cached_property
    def _character_names(self) -> defaultdict[str, set[str]]:
        return _names_by_key(_names_ever(self.viewer, _hidden(self.viewer).filter(key__in=self._keys)))

    @cached_property
    def _spell_names(self) -> defaultdict[str, set[str]]:
        spells = _secret_spells(self.viewer).filter(key__in=self._keys)
        return _names_by_key(Revision.objects.filter(spell__in=spells).values_list("spell__key", "name"))

    @cached_property
    def _unfiled_names(self) -> set[str]:
        """The hidden names that could be in the events that `_may_be_unfiled`."""
        if self.viewer.is_gm:
            return set()
        summaries = " ".join(event.summary for event in self.events if _may_be_unfiled(event))
        active = _names_ever(self.viewer, _hidden(self.viewer).filter(archived=False))
        archived = _hidden(self.viewer).filter(Contains(Value(summaries), F("name")), archived=True)
        return {name for _, name in active if name} | set(archived.values_list("name", flat=True).distinct())

    @cached_property
    def _known_names(self) -> set[str]:
        """The names of characters whom the viewer knows of, where they hold a name that would be covered."""
        covered = set().union(*self._character_names.values(), *self._spell_names.values())
        if any(map(_may_be_unfiled, self.events)):
            covered |= self._unfiled_names
        everyone = Character.objects.filter(campaign_id=self.viewer.campaign_id)
        known = everyone.exclude(Character.hidden_from(self.viewer))
        return set(known.filter(name__regex=any_of(covered)).values_list("name", flat=True).distinct())


def marked(viewer: Viewer, events: QuerySet[Event]) -> QuerySet[Event]:
    """Notes on each of `secrecy.visible_events` whether it could need covering, which spares most lists a query."""
    return events if viewer.is_gm else events.annotate(may_be_veiled=F("is_filed_under_a_secret"))


def covered_names(viewer: Viewer) -> set[str]:
    """Returns every name that could be covered for this viewer, in any event."""
    if viewer.is_gm:
        return set()
    spells = Revision.objects.filter(spell__in=_secret_spells(viewer)).values_list("name", flat=True)
    return {*spells, *(name for _, name in _names_ever(viewer, _hidden(viewer)) if name)}


def any_of(names: Iterable[str]) -> str:
    """Returns a regular expression for any of these names, the longest first."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{any_of(names)})(?!\w)")


def _hidden(viewer: Viewer) -> QuerySet[Character]:
    """Returns the characters whose names are covered. An NPC who is only absent stays in the log."""
    unknown = Character.objects.filter(Character.hidden_from(viewer), campaign_id=viewer.campaign_id)
    return unknown.filter(visibility=Character.Visibility.HIDDEN)


def _secret_spells(viewer: Viewer) -> QuerySet[Spell]:
    """Returns the secret spells that the viewer has not been let in on."""
    secret = Spell.objects.filter(campaign_id=viewer.campaign_id, secret=True)
    return secret.exclude(Exists(entries.visible(viewer).filter(pk=OuterRef("pk"))))


def _names_ever(viewer: Viewer, characters: QuerySet[Character]) -> Iterable[tuple[str, str]]:
    """Returns the keys of these characters, with each name that they have had."""
    own_events = Event.objects.filter(
        campaign_id=viewer.campaign_id, status__in=Event.Status.values, subject__in=characters.values("key")
    )
    return characters.values_list("key", "name").union(own_events.values_list("subject", "subject_name"))


def _names_by_key(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, set[str]]:
    names = defaultdict(set)
    for key, name in pairs:
        if name:
            names[key].add(name)
    return names


def _may_be_unfiled(event: Event) -> bool:
    """Returns whether version 0.1 could have named a character in this event without filing it under them."""
    return event.kind in UNFILED or (event.kind == UNDO and bool(event.system) and not event.subject)
