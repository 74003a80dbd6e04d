"""A campaign in the API."""

from campaign import options
from campaign.models import Member
from campaign.web.pagination import Json


def campaign(member: Member) -> Json:
    table = member.campaign
    return {
        "id": table.pk,
        "name": table.name,
        "role": member.role,
        "systems": table.systems,
        "options": options.in_force(table.systems, table.options),
        "clock": {"rounds": table.rounds, "scene": table.scene},
        "seq": table.seq,
    }
