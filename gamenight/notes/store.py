"""A note as undoable state."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from campaign.models import Event, Mention
from campaign.text import searchable
from characters.engine.row_store import RowStore
from characters.engine.stores import LogLine, Readout
from characters.engine.world import World
from gamenight.notes.models import Note

Audience = Literal["everyone", "gms", "private"]


@dataclass(frozen=True)
class NoteState:
    title: str
    text: str
    audience: Audience
    written_by: str
    edited: datetime
    archived: bool = False
    version: int = 0
    pinned: bool = False

    @property
    def is_shared(self) -> bool:
        return self.audience == "everyone"


class NoteStore(RowStore[NoteState]):
    kind = "note"
    state = NoteState
    model = Note

    def derived(self, state: NoteState) -> dict[str, Any]:
        return {"search": searchable(f"{state.title}\n{state.text}")}

    def write(self, world: World, key: str, before: NoteState | None, after: NoteState | None) -> None:
        super().write(world, key, before, after)
        if before and after and before.audience != after.audience and not after.is_shared:
            # Its earlier events give its title, so they leave the log of whoever can no longer read it.
            filed = Mention.objects.filter(campaign_id=world.campaign.pk, subject=key)
            events = Event.objects.filter(pk__in=filed.values("event_id"))
            events.update(audience=Event.Audience.GM)
            private = self.rows(world.campaign.pk).filter(key=key, audience="private", author__isnull=False)
            events.exclude(insider__in=private.values("author")).update(insider=None)

    def undone(self, now: Any, part: Mapping[str, Any], keeping: Container[str] = ()) -> Any:
        """Undoes the writing of a note by removing it, so that it can be brought back."""
        if now and part["before"] is None:
            return replace(now, archived=True, version=now.version + 1)
        return super().undone(now, part, keeping)

    def readout(self, world: World, state: NoteState) -> Readout:
        return {
            "Title": LogLine(state.title, secret=state.audience == "gms"),
            "Words": len(state.text.split()),
            "Readers": Note.Audience(state.audience).label,
            "Author": state.written_by,
            **({"House rule": "yes"} if state.pinned else {}),
        }


NOTES = NoteStore()
