"""The form that writes or edits a note."""

from typing import Any

from django import forms

from campaign.models import Member
from campaign.web.markdown_form import MarkdownForm
from gamenight.notes.models import Note
from gamenight.notes.schemas import NewNote, NotePatch


class NoteForm(MarkdownForm):
    long_field = "text"

    def __init__(self, data: Any, member: Member, note: Note | None, values: dict[str, Any]) -> None:
        initial = {"title": "", "audience": "gms" if member.is_gm else "private"} | values
        super().__init__(data, body_type=NotePatch if note else NewNote, initial=initial)
        self.fields.pop("pinned", None)
        if note is None or note.is_controlled_by(member):
            self.fields["audience"] = forms.ChoiceField(
                label="Who reads it", choices=_audiences(member, note), widget=forms.RadioSelect
            )
        if note and member.is_gm and initial["audience"] == Note.Audience.PRIVATE:
            self.fields["author"] = forms.TypedChoiceField(
                label="Whose it is",
                choices=_authors(member, note, initial["author"]),
                coerce=int,
                empty_value=None,
                required=False,
            )


def _audiences(member: Member, note: Note | None) -> list[tuple[str, str]]:
    shared = ("everyone", "Everyone, and they can edit it too")
    if not member.is_gm:
        return [("private", "You and the GMs"), shared]
    private = [("private", f"{note.written_by} and the GMs")] if note else []
    return [("gms", "GMs only"), *private, shared]


def _authors(member: Member, note: Note, present: int | None) -> list[tuple[Any, str]]:
    """Returns the members, after the present author if that is none of them: a browser would pick the first."""
    members = dict(member.campaign.members.order_by("pk").values_list("user_id", "user__name"))
    if present in members:
        return list(members.items())
    outsider = (present, f"{note.written_by}, who has left") if present else ("", "Nobody yet")
    return [outsider, *members.items()]
