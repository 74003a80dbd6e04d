"""Listing, promoting and removing a campaign's members. A campaign always keeps a GM."""

from typing import Any, Literal

from django.db.models import QuerySet

from campaign import log
from campaign.errors import Forbidden, or_404
from campaign.membership import access
from campaign.models import Departure, Member
from campaign.web.schemas import Body
from rulebook.refusal import Refusal

KIND = "people"


class RoleChange(Body):
    role: Literal["gm", "player"]


def of(member: Member) -> QuerySet[Member]:
    """Returns the members of this member's campaign: GMs first, and then by name."""
    return member.campaign.members.select_related("user").order_by("role", "user__sort_key")


def find(member: Member, account_id: int) -> Member:
    return or_404(of(member).filter(user_id=account_id).first(), "member")


def set_role(member: Member, account_id: int, role: str) -> Member:
    with log.locked(member):
        access.require_gm(member, "say who is a GM")
        target = find(member, account_id)
        if target.role != role:
            _require_another_gm(target)
            target.role = role
            target.save(update_fields=["role"])
            title = "GM" if target.is_gm else "player"
            deed = "steps down as GM" if target == member else f"makes {target.user.name} a {title}"
            log.record(member, KIND, f"{member.user.name} {deed}.")
        return target


def removable(member: Member, account_id: int) -> Member:
    """Returns the member to remove, if this member may: anyone can leave, and a GM can remove anyone."""
    if account_id != member.user_id:
        access.require_gm(member, "remove someone")
    target = find(member, account_id)
    _require_another_gm(target)
    return target


def set_real_dice(member: Member, real_dice: bool) -> None:
    """Remembers whether the pages are to ask this member for their own dice and cards."""
    with log.locked(member) as campaign:
        if real_dice and not member.may_enter_rolls:
            raise Forbidden(
                "In this campaign the server rolls. The GM can allow real dice.", "no-manual-rolls"
            )
        Member.objects.filter(pk=member.pk).update(real_dice=real_dice)
        log.tick(campaign)


def delete(member: Member, seat: Member, changes: list[dict[str, Any]]) -> None:
    """Deletes the membership `seat` and logs it. The caller, `ownership.remove`, holds the campaign's lock."""
    deed = "leaves" if seat == member else f"removes {seat.user.name} from"
    event = log.record(member, KIND, f"{member.user.name} {deed} the campaign.", changes=changes)
    Departure.objects.update_or_create(campaign=member.campaign, user=seat.user, defaults={"seq": event.seq})
    seat.delete()


def _require_another_gm(target: Member) -> None:
    if (
        target.is_gm
        and not target.campaign.members.filter(role=Member.Role.GM).exclude(pk=target.pk).exists()
    ):
        raise Refusal("last-gm", "A campaign always keeps a GM. Make someone else a GM first.")
