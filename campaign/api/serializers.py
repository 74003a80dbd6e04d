"""A campaign in the API."""

from campaign import options
from campaign.models import Member
from campaign.web.pagination import Json


def campaign(member: Member) -> Json:
    campaign = member.campaign
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "role": member.role,
        "systems": campaign.systems,
        "options": options.in_force(campaign.systems, campaign.options),
        "clock": {"rounds": campaign.rounds, "scene": campaign.scene},
        "seq": campaign.seq,
    }
