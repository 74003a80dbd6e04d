"""Keeps a hidden character's name out of the events that named them while they were in the open.

The log is never rewritten, so showing the character again brings the name back. A name is covered only in events
that are about its character. Otherwise a player could type a guess at a name, and see whether it was covered.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from campaign.models import Event, Mention, Viewer
from characters.engine.systems import all_systems
from characters.engine.world import UNSEEN, World
from characters.models import Character

UNDO = "undo"


class Veil:
    """What one viewer is not to read in some events. It takes the same few queries however many they are."""

    def __init__(self, viewer: Viewer, events: Sequence[Event], world: World | None = None) -> None:
        """`world` is the page's own, which has already loaded the characters."""
        self.world = world
        self.viewer = viewer
        self.events = events

    def summary(self, event: Event) -> str:
        return self.text(event, event.summary)

    def text(self, event: Event, text: str) -> str:
        """Returns some of the event's text with "someone unseen" for each hidden name."""
        covered = self.names_in(event)
        if not any(name in text for name in covered):
            return text
        # The longest name wins, so that a hidden Guard leaves an open Guard Captain whole.
        names = sorted(covered | self._open_names, key=len, reverse=True)

        def shown(found: re.Match[str]) -> str:
            if found[0] not in covered:
                return found[0]
            return UNSEEN.capitalize() if found.start() == 0 else UNSEEN

        return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", shown, text)

    def json(self, event: Event, value: Any) -> Any:
        """Returns some of the event's JSON with its text covered, and None for each hidden character's key."""
        if not self._hidden:
            return value
        if isinstance(value, dict):
            return {name: self.json(event, item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.json(event, item) for item in value]
        if isinstance(value, str):
            return None if value in self._hidden else self.text(event, value)
        return value

    def names_in(self, event: Event) -> set[str]:
        """Returns the names to cover in this event."""
        if not self._hidden:
            return set()
        keys = self._hidden if _is_for_the_party(event) else self._filed[event.seq]
        if event.kind == UNDO:  # It quotes the event that it undid, which comes just before it.
            keys = keys | self._filed[event.seq - 1]
        return {name for key in keys for name in self.names[key]}

    @cached_property
    def names(self) -> dict[str, set[str]]:
        """Every name that each hidden character has had, by key, apart from those that a known one has."""
        if not self._hidden:
            return {}
        names = {each.key: {each.name} for each in self._characters if each.key in self._hidden}
        own_events = Event.objects.filter(
            campaign_id=self.viewer.campaign_id, status__in=Event.Status.values, subject__in=self._hidden
        )
        for key, name in own_events.values_list("subject", "subject_name").distinct():
            names[key].add(name)
        return {key: each - self._open_names - {""} for key, each in names.items()}

    @cached_property
    def _characters(self) -> list[Character]:
        if self.viewer.is_gm:
            return []
        if self.world:
            return list(self.world.characters.values())
        rows = Character.objects.filter(campaign_id=self.viewer.campaign_id)
        return list(rows.only("key", "name", "visibility", "offstage", "owner"))

    @cached_property
    def _hidden(self) -> set[str]:
        return {each.key for each in self._characters if not each.is_known_to(self.viewer)}

    @cached_property
    def _open_names(self) -> set[str]:
        return {each.name for each in self._characters if each.key not in self._hidden}

    @cached_property
    def _filed(self) -> defaultdict[int, set[str]]:
        """The hidden characters that each event is filed under, by its seq."""
        seqs = [event.seq for event in self.events]
        mentions = Mention.objects.filter(
            campaign_id=self.viewer.campaign_id,
            subject__in=self._hidden,
            seq__range=(min(seqs) - 1, max(seqs)),
        )
        filed = defaultdict(set)
        for seq, key in mentions.values_list("seq", "subject"):
            filed[seq].add(key)
        return filed


def _is_for_the_party(event: Event) -> bool:
    """Returns whether this is a campaign action or its undo, which can name a character that it left unchanged."""
    system = all_systems().get(event.system)
    if event.subject or system is None:
        return False
    return event.kind == UNDO or any(action.name == event.kind for action in system.campaign_actions)
