"""Copying from another campaign, which is making a pack there and importing it here."""

from django.db.models import QuerySet

from campaign.errors import BadInput
from campaign.models import Member
from transfer.packs import contents, making
from transfer.packs.importing import Choices, Import
from transfer.packs.making import Selection


def sources(member: Member) -> QuerySet[Member]:
    """Returns the member's seats as a GM of other campaigns."""
    seats = member.user.seats.filter(role=Member.Role.GM).exclude(pk=member.pk)
    return seats.select_related("campaign").order_by("campaign_id")


def plan(member: Member, source: Member, selection: Selection, choices: Choices) -> tuple[Import, list[str]]:
    """Returns the import, and a sentence on each kind of thing that the selection leaves out."""
    if source.campaign_id == member.campaign_id:
        raise BadInput("from: Choose another campaign than this one.")
    made = making.make(source, selection)
    return Import(member, contents.check(made.parts), choices), made.left_out


def deed(job: Import, source: Member) -> str:
    return f"copies from {source.campaign.name}, which {job.tally}"
