"""Notes in a campaign's file. Accounts don't travel, so a private note waits for a GM to hand it over."""

from campaign.web.schemas import Body, Name, Text
from gamenight.notes.store import NOTES, Audience, NoteState
from transfer.features import RowFiles
from transfer.formats import Count, Moment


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
    row_body = NotePart


FILES = NoteFiles()
