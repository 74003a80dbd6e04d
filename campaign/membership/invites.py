"""Making, revoking and accepting a campaign's invites. The log tells of each, and never holds a token."""

from datetime import timedelta
from typing import Annotated

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from pydantic import Field

from campaign import log, text
from campaign.errors import Ended, Forbidden, NotFound
from campaign.membership import access
from campaign.membership.members import KIND
from campaign.models import Campaign, Departure, Invite, Member, User
from campaign.web import links
from campaign.web.schemas import Body
from rulebook import limits


class NewInvite(Body):
    days: Annotated[int, Field(ge=1, le=limits.AMOUNT)] | None = Field(
        14,
        title="Days until it ends",
        description="Leave it empty for a link that works until it is revoked.",
    )


def of(member: Member) -> QuerySet[Invite]:
    """Returns the campaign's invites that still work, newest first. Only a GM may ask."""
    access.require_gm(member, "see the invites")
    return working().filter(campaign_id=member.campaign_id).order_by("-pk")


def link(request: HttpRequest, invite: Invite) -> links.Link:
    return links.shareable(request, reverse("join", args=[invite.token]))


def create(member: Member, body: NewInvite) -> Invite:
    expires = None if body.days is None else timezone.now() + timedelta(days=body.days)
    with log.locked(member) as campaign:
        access.require_gm(member, "invite people")
        event = log.record(member, KIND, f"{member.user.name} makes an invite.")
        return campaign.invites.create(seq=event.seq, expires=expires)


def revoke(member: Member, invite_id: int) -> None:
    with log.locked(member) as campaign:
        access.require_gm(member, "revoke an invite")
        revoked, _ = campaign.invites.filter(pk=invite_id).delete()
        if not revoked:
            raise NotFound("invite")
        log.record(member, KIND, f"{member.user.name} revokes an invite.")


def find(token: str) -> Invite:
    if invite := working().select_related("campaign").filter(token=text.clean(token)).first():
        return invite
    raise Ended("This invite has ended, was revoked, or is mistyped.")


def require_welcome(user: User, invite: Invite) -> None:
    if Departure.objects.filter(campaign_id=invite.campaign_id, user=user, seq__gt=invite.seq).exists():
        raise Forbidden(
            "This invite was made before you left the campaign. Ask the GM for a new one.", "old-invite"
        )


@transaction.atomic
def accept(user: User, token: str) -> Member:
    """Makes the account a player, unless it is a member already, and returns its membership."""
    campaign = Campaign.objects.select_for_update(no_key=True).get(pk=find(token).campaign_id)
    # Read again, as it may have been revoked while this waited for the lock.
    invite = find(token)
    if member := campaign.members.filter(user=user).first():
        return member
    require_welcome(user, invite)
    member = campaign.members.create(user=user)
    log.record(member, KIND, f"{user.name} joins the campaign.")
    return member


def working() -> QuerySet[Invite]:
    return Invite.objects.exclude(expires__lte=timezone.now())
