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


class Copying(Import):
    def __init__(self, member: Member, source: Member, selection: Selection, choices: Choices) -> None:
        if source.campaign_id == member.campaign_id:
            raise BadInput("from: Choose another campaign than this one.")
        made = making.Made(source, selection)
        super().__init__(member, contents.check(made.parts), choices)
        self.doing, self.left_out = f"copies from {source.campaign.name}", made.left_out
