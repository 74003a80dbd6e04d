"""What writing and editing a note take."""

from pydantic import Field

from campaign.hidden_text import Choice as HiddenText
from campaign.web.schemas import Body, Id, Name, Text
from gamenight.notes.store import Audience

UNTITLED = "Untitled"


class NewNote(Body):
    title: Name = UNTITLED
    text: Text = ""
    audience: Audience | None = Field(
        None, description="Without it, `gms` for a GM and `private` for a player."
    )
    hidden_text: HiddenText = None


class NotePatch(Body):
    title: Name = UNTITLED
    text: Text = ""
    audience: Audience = "private"
    author: Id | None = Field(None, description="For a GM: the member whose note it is to be.")
    pinned: bool = Field(
        False, description="For a GM: whether a shared note is a house rule, on the Rules page."
    )
    version: Id | None = None
    hidden_text: HiddenText = None
