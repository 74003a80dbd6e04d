"""Who is asking, and whether they are a member of this campaign."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, Subquery
from django.http import HttpRequest

from campaign.errors import Forbidden, NotFound, Unauthorized
from campaign.models import Member, User

View = TypeVar("View", bound=Callable[..., Any])


def public(view: View) -> View:
    """Opens a page to people who aren't signed in. Every other page needs an account."""
    view.public = True  # type: ignore[attr-defined]
    return view


def account(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Unauthorized
    return request.user


def member(request: HttpRequest, campaign_id: int) -> Member:
    """Returns the caller's membership, or raises NotFound: to an outsider, the campaign doesn't exist."""
    return _find_member(request, campaign_id, "campaign")


def member_with(request: HttpRequest, model: type[Model], pk: int, what: str) -> Member:
    """Returns the caller's membership of the campaign that a row belongs to."""
    campaign_id = Subquery(model._default_manager.filter(pk=pk).values("campaign_id"))
    return _find_member(request, campaign_id, what)


def playing(request: HttpRequest, campaign_id: int, system: str) -> Member:
    """Returns the caller's membership, or raises NotFound unless the campaign plays this game."""
    caller = member(request, campaign_id)
    require_system(caller, system)
    return caller


def gm(request: HttpRequest, campaign_id: int) -> Member:
    caller = member(request, campaign_id)
    require_gm(caller)
    return caller


def require_gm(seat: Member, doing: str = "do this") -> None:
    if not seat.is_gm:
        raise Forbidden(f"Only the GM can {doing}.", "gm-only")


def require_system(seat: Member, system: str) -> None:
    if system not in seat.campaign.games:
        raise NotFound("game")


def _find_member(request: HttpRequest, campaign_id: Any, what: str) -> Member:
    user = account(request)
    try:
        found = Member.objects.select_related("campaign").get(user_id=user.pk, campaign_id=campaign_id)
    except Member.DoesNotExist:
        raise NotFound(what) from None
    found.user = user
    return found
