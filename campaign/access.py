"""Who is asking, and whether they have a seat at this campaign."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, QuerySet, Subquery
from django.http import HttpRequest

from campaign.errors import Forbidden, NotFound, Unauthorized
from campaign.models import Campaign, Member, User
from campaign.prepared import prepared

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
    """The caller's seat. To an outsider, a campaign and all that is in it don't exist."""
    return _seat(request, Campaign, campaign_id, "campaign")


def member_with(request: HttpRequest, model: type[Model], pk: int, what: str) -> Member:
    """The caller's seat at the campaign that a row belongs to."""
    return _seat(request, model, pk, what)


def playing(request: HttpRequest, campaign_id: int, system: str) -> Member:
    """The caller's seat, at a campaign that plays this game."""
    seat = member(request, campaign_id)
    require_system(seat, system)
    return seat


def gm(request: HttpRequest, campaign_id: int) -> Member:
    seat = member(request, campaign_id)
    require_gm(seat)
    return seat


def require_gm(seat: Member, doing: str = "do this") -> None:
    if not seat.is_gm:
        raise Forbidden(f"Only the GM can {doing}.", "gm-only")


def require_system(seat: Member, system: str) -> None:
    if system not in seat.campaign.games:
        raise NotFound("game")


def _seat(request: HttpRequest, model: type[Model], pk: int, what: str) -> Member:
    user = account(request)
    for seat in _seats(user.pk, pk, model=model):
        seat.user = user
        return seat
    raise NotFound(what)


@prepared
def _seats(user_id: int, pk: int, *, model: type[Model]) -> QuerySet[Member]:
    campaign_id: Any = (
        pk if model is Campaign else Subquery(model._default_manager.filter(pk=pk).values("campaign_id"))
    )
    return Member.objects.select_related("campaign").filter(user_id=user_id, campaign_id=campaign_id)
