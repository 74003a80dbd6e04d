"""The form that writes or edits a note."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.models import Member
from campaign.web.merging_form import MergingForm
from characters.notes.models import Note
from characters.notes.schemas import NewNote, NotePatch


class NoteForm(MergingForm):
    long_field = "text"
    omit = ("version", "audience", "author")

    def __init__(self, data: Any, member: Member, note: Note | None = None) -> None:
        initial: dict[str, Any] = {"title": "", "audience": "gms" if member.is_gm else "private"}
        if note:
            initial = {"title": note.title, "text": note.text, "audience": note.audience}
            initial["author"] = note.author_id
        super().__init__(data, body_type=NotePatch if note else NewNote, initial=initial)
        if note is None or note.is_controlled_by(member):
            self.fields["audience"] = forms.ChoiceField(
                label="Who reads it", choices=_audiences(member, note), widget=forms.RadioSelect
            )
        if note and member.is_gm and note.audience == Note.Audience.PRIVATE:
            people = member.campaign.members.order_by("pk").values_list("user_id", "user__name")
            nobody = [] if note.author_id else [("", "Nobody yet")]
            self.fields["author"] = forms.TypedChoiceField(
                label="Whose it is", choices=[*nobody, *people], coerce=int, empty_value=None, required=False
            )

    def has_more_readers(self, was: Mapping[str, Any]) -> bool:
        now, before = self.initial, {**self.initial, **was}
        if now["audience"] == Note.Audience.GMS or before["audience"] == Note.Audience.EVERYONE:
            return False
        return any(now.get(name) != before.get(name) for name in ("audience", "author"))


def _audiences(member: Member, note: Note | None) -> list[tuple[str, str]]:
    shared = ("everyone", "Everyone, and they can edit it too")
    if not member.is_gm:
        return [("private", "You and the GMs"), shared]
    private = [("private", f"{note.written_by} and the GMs")] if note else []
    return [("gms", "GMs only"), *private, shared]
