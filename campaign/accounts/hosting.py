"""What the host decides for the whole installation."""

from functools import partial

from django.http import HttpRequest

from campaign.accounts import one_time_links
from campaign.accounts.double_taps import secret_for_form
from campaign.errors import Forbidden, or_404
from campaign.membership import access
from campaign.models import Installation, OneTimeLink, User
from campaign.web import links


def host(request: HttpRequest) -> User:
    """Returns the caller, or raises Forbidden unless they are the host."""
    user = access.account(request)
    if not user.is_host:
        raise Forbidden("Only the host of this installation can do this.", "host-only")
    return user


def sign_up_is_open() -> bool:
    return Installation.objects.filter(open_sign_up=True).exists()


def allow_sign_up(allowed: bool) -> None:
    Installation.objects.update_or_create(pk=1, defaults={"open_sign_up": allowed})


def reset_link(request: HttpRequest, account_id: int) -> tuple[User, links.Link]:
    host(request)
    user = or_404(User.objects.filter(pk=account_id).first(), "account")
    secret = secret_for_form(request, partial(one_time_links.reset_path, user))
    return user, links.shareable(request, one_time_links.link_path(OneTimeLink.Purpose.RESET, secret))
