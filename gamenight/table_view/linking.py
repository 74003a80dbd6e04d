"""Making and ending the TV's link, and choosing what is put on it. The log never holds the link."""

from typing import Self

from django.http import HttpRequest
from django.urls import reverse
from pydantic import Field, model_validator

from campaign import log, text
from campaign.errors import Ended, or_404
from campaign.membership import access, invites
from campaign.models import AnyPlayer, Invite, Member
from campaign.web import links
from campaign.web.schemas import Body, Id
from gamenight.notes import queries as notes
from gamenight.notes.models import Note
from gamenight.table_view.models import TableView
from rulebook.refusal import Refusal

KIND = "table-view"


class Exhibit(Body):
    """What to put on the TV, in place of what is there. With neither field, it goes back to the rolls."""

    note: Id | None = Field(None, description="A shared note.")
    invite: Id | None = Field(None, description="An invite, which is shown as its QR code.")

    @model_validator(mode="after")
    def _one_at_a_time(self) -> Self:
        if self.note is not None and self.invite is not None:
            raise ValueError("The TV shows a note or an invite, not both")
        return self


def find(token: str) -> TableView:
    if view := TableView.objects.select_related("campaign").filter(token=text.clean(token)).first():
        return view
    raise Ended("This link for the TV has ended, or is mistyped.")


def of(member: Member) -> TableView | None:
    access.require_gm(member, "set up the TV")
    return TableView.objects.select_related("campaign").filter(campaign_id=member.campaign_id).first()


def link(request: HttpRequest, view: TableView) -> links.Link:
    return links.shareable(request, reverse("tv", args=[view.token]))


def create(member: Member) -> TableView:
    """Makes a link, and ends the one before it."""
    with log.locked(member) as campaign:
        if old := of(member):
            old.delete()
        log.record(member, KIND, f"{member.user.name} makes a {'new ' if old else ''}link for the TV.")
        return TableView.objects.create(campaign=campaign)


def revoke(member: Member) -> None:
    with log.locked(member):
        if view := of(member):
            view.delete()
            log.record(member, KIND, f"{member.user.name} ends the link for the TV.")


def exhibit(member: Member, body: Exhibit) -> TableView:
    with log.locked(member):
        view = or_404(of(member), "link for the TV")
        if (view.note_id, view.invite_id) == (body.note, body.invite):
            return view
        view.note, view.invite, deed = None, None, "puts the rolls back on the TV"
        if body.note is not None:
            view.note, deed = notes.get(member, body.note), "puts a note on the TV"
            if not note_on(view):
                raise Refusal("not-shared", "Only a note that is shared with everyone can go on the TV.")
        if body.invite is not None:
            view.invite = or_404(invites.of(member).filter(pk=body.invite).first(), "invite")
            deed = "puts an invite on the TV"
        view.save()
        log.record(member, KIND, f"{member.user.name} {deed}.")
        return view


def note_on(view: TableView) -> Note | None:
    """Returns the note that was put on the TV, for as long as every player may read it."""
    return notes.notes(AnyPlayer(view.campaign)).filter(pk=view.note_id).first() if view.note_id else None


def invite_on(view: TableView) -> Invite | None:
    """Returns the invite that was put on the TV, for as long as it works."""
    return invites.working().filter(pk=view.invite_id).first() if view.invite_id else None
