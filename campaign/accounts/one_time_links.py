"""Links that work once: to make the first account, to sign in, or to reset a password."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaign.accounts.users import has_host
from campaign.errors import Problem
from campaign.models import OneTimeLink, User
from campaign.models.accounts import digest

LINK_HOURS = 24
Purpose = OneTimeLink.Purpose


class DeadLink(Problem):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            "dead-link", f"This link has been used or has expired. Each works once, for {LINK_HOURS} hours."
        )


def first_account_path() -> str | None:
    """Returns a fresh one-time link that makes the host's account, or None once there is a host."""
    return None if has_host() else _issue(Purpose.FIRST_ACCOUNT, None)


def sign_in_path(user: User) -> str:
    """Returns a fresh one-time link that signs this account in."""
    return _issue(Purpose.SIGN_IN, user)


@transaction.atomic
def reset_path(user: User, secret: str = "") -> str:
    """Returns a fresh one-time link that sets this account's password, and voids any earlier one."""
    OneTimeLink.objects.filter(purpose=Purpose.RESET, user=user).delete()
    return _issue(Purpose.RESET, user, secret)


def find_link(purpose: Purpose, secret: str) -> OneTimeLink:
    """Returns the live link or raises DeadLink. The link isn't spent, so a chat app's preview does no harm."""
    live = OneTimeLink.objects.filter(purpose=purpose, digest=digest(secret), expires__gt=timezone.now())
    link = live.select_related("user").first()
    if link is None or (purpose == Purpose.FIRST_ACCOUNT and has_host()):
        raise DeadLink
    return link


def owner_of(link: OneTimeLink) -> User:
    """Returns the account that a link is for. The link to the first account has none, and raises DeadLink."""
    if link.user is None:
        raise DeadLink
    return link.user


def spend(link: OneTimeLink) -> None:
    """Deletes a link, or every link to the first account. Of two requests that race, one gets DeadLink."""
    which = Q(purpose=link.purpose) if link.purpose == Purpose.FIRST_ACCOUNT else Q(pk=link.pk)
    spent, _ = OneTimeLink.objects.filter(which).delete()
    if not spent:
        raise DeadLink


def _issue(purpose: Purpose, user: User | None, secret: str = "") -> str:
    secret, now = secret or secrets.token_urlsafe(24), timezone.now()
    OneTimeLink.objects.filter(expires__lte=now).delete()
    expires = now + timedelta(hours=LINK_HOURS)
    OneTimeLink.objects.create(digest=digest(secret), purpose=purpose, user=user, expires=expires)
    return link_path(purpose, secret)


def link_path(purpose: Purpose, secret: str) -> str:
    return f"/{purpose.value}/{secret}"
