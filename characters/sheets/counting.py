"""Counts what waits for one member, for the navigation, the tab's title and the list of campaigns."""

from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from campaign.caching import until_next_change
from campaign.models import Campaign, Event, Member
from characters.approvals import requests
from characters.engine import secrecy
from characters.engine.systems import all_systems
from characters.models import Request
from characters.sheets.effects import waiting as waiting_damage


def count(member: Member) -> int:
    """Returns how many things wait for this member. It takes one query, and none until the campaign changes."""
    campaign = member.campaign
    rows = _query(campaign.pk, tuple(campaign.systems), member.user_id, member.role)
    return until_next_change(member, "waiting", lambda: len(rows.all()))


# Only the query is kept, never its rows. It takes longer to build than to run.
@lru_cache(maxsize=1_024)
def _query(campaign_id: int, systems: tuple[str, ...], user_id: int, role: str) -> QuerySet[Any]:
    member = Member(campaign=Campaign(pk=campaign_id, systems=list(systems)), user_id=user_id, role=role)
    return _for_a_gm(member) if member.is_gm else _for_a_player(member)


def _for_a_gm(member: Member) -> QuerySet[Any]:
    """Returns a row for each request, question and loose end that waits for the GM."""
    asked = requests.visible(member).filter(status=Request.Status.PENDING).values("pk")
    waiting = secrecy.waiting_on_gm(member.campaign_id)
    attackers = waiting_damage.attackers(member.campaign_id)
    loose = (all_systems()[name].loose_end_rows(member) for name in member.campaign.games)
    others = [rows.values("pk") for rows in (waiting, attackers, *loose) if rows is not None]
    return asked.union(*others, all=True)


def _for_a_player(member: Member) -> QuerySet[Any]:
    """Returns a row for each question that a player has to answer, and each answer that they have yet to read."""
    questions = Event.objects.filter(
        campaign_id=member.campaign_id,
        status=Event.Status.WAITING,
        insider_id=member.user_id,
        pause__question__who="player",
    )
    answers = requests.own(member).filter(unread=True)
    return questions.values("pk").union(answers.values("pk"), all=True)
