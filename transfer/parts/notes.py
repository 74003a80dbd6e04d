"""Notes in a campaign's file. Accounts don't travel, so a private note waits for a GM to hand it over."""

from collections.abc import Iterable
from dataclasses import asdict

from campaign.web.schemas import Body, Name, Text
from characters.engine.world import World
from gamenight.notes.models import Note
from gamenight.notes.store import NOTES, Audience, NoteState
from transfer.features import RowFiles
from transfer.formats import Count, Moment
from transfer.part import Known
from transfer.reading import at


class NotePart(Body):
    title: Name
    text: Text
    audience: Audience
    written_by: Name
    edited: Moment
    archived: bool
    version: Count
    pinned: bool


class NoteFiles(RowFiles[NoteState]):
    name = "notes"
    store = NOTES
    models = (Note,)

    def keys(self, world: World) -> Iterable[str]:
        return NOTES.rows(world.campaign.pk).order_by("pk").values_list("key", flat=True)

    def check_state(self, key: str, state: NoteState, known: Known) -> None:
        with at():
            NotePart.model_validate(asdict(state))


FILES = NoteFiles()
