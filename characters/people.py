"""Leaving a campaign, or being removed from it, and what becomes of all that the person had there."""

from django.db.models import F, QuerySet

from campaign import log, people
from campaign.models import Member
from characters.models import Character
from spells.models import Spell


def characters_of(seat: Member) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=seat.campaign_id, owner_id=seat.user_id).order_by("pk")


def remove(member: Member, account_id: int) -> Member:
    """Their characters go to the GM, along with any question that waits, so that nothing is rolled again.

    They are no longer let in on any event or secret spell, which matters if they are invited back.
    """
    with log.locked(member) as campaign:
        seat = people.removable(member, account_id)
        changes = [
            {
                "who": each.name,
                "text": "Goes to the GM",
                "secret": each.visibility == Character.Visibility.HIDDEN,
            }
            for each in characters_of(seat)
        ]
        characters_of(seat).update(owner=None, version=F("version") + 1)
        campaign.events.filter(insider_id=account_id).update(insider=None)
        Spell.readers.through.objects.filter(spell__campaign=campaign, user_id=account_id).delete()
        people.unseat(member, seat, changes)
        return seat
