"""Who sits at a campaign, and as what. It always keeps a GM."""

from typing import Any, Literal

from django.db.models import QuerySet

from campaign import log
from campaign.errors import NotFound
from campaign.membership import access
from campaign.models import Departure, Member
from campaign.web.schemas import Body
from rulebook.refusal import Refusal

KIND = "people"


class RoleChange(Body):
    role: Literal["gm", "player"]


def of(member: Member) -> QuerySet[Member]:
    """GMs first, and then by name."""
    return member.campaign.members.select_related("user").order_by("role", "user__name_key")


def find(member: Member, account_id: int) -> Member:
    if seat := of(member).filter(user_id=account_id).first():
        return seat
    raise NotFound("member")


def set_role(member: Member, account_id: int, role: str) -> Member:
    with log.locked(member):
        access.require_gm(member, "say who is a GM")
        seat = find(member, account_id)
        if seat.role != role:
            _require_another_gm(seat)
            seat.role = role
            seat.save(update_fields=["role"])
            made = f"makes {seat.user.name} a {'GM' if seat.is_gm else 'player'}"
            log.record(member, KIND, f"{member.user.name} {'steps down as GM' if seat == member else made}.")
        return seat


def removable(member: Member, account_id: int) -> Member:
    """The seat, if this member may empty it: their own, or as a GM anyone's."""
    if account_id != member.user_id:
        access.require_gm(member, "remove someone")
    seat = find(member, account_id)
    _require_another_gm(seat)
    return seat


def delete(member: Member, seat: Member, changes: list[dict[str, Any]]) -> None:
    """The last step of `characters.actions.ownership.remove`, which holds the lock and has passed on what they had."""
    deed = "leaves" if seat == member else f"removes {seat.user.name} from"
    event = log.record(member, KIND, f"{member.user.name} {deed} the campaign.", changes=changes)
    Departure.objects.update_or_create(campaign=member.campaign, user=seat.user, defaults={"seq": event.seq})
    seat.delete()


def _require_another_gm(seat: Member) -> None:
    if seat.is_gm and not seat.campaign.members.filter(role=Member.Role.GM).exclude(pk=seat.pk).exists():
        raise Refusal("last-gm", "A campaign always keeps a GM. Make someone else a GM first.")
