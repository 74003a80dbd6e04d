"""Signing in, signing up and changing a password, all within the limit on wrong guesses."""

from collections.abc import Callable
from datetime import timedelta
from math import ceil

from django.contrib.auth import authenticate
from django.db import transaction
from django.utils import timezone

from campaign import name_keys
from campaign.accounts import one_time_links, users
from campaign.errors import BadInput, Conflict, TooMany
from campaign.models import LoginAttempt, OneTimeLink, User
from campaign.models.accounts import digest
from campaign.text import folded, one_line
from rulebook import words

MOST_FAILURES, MINUTES = 10, 5
WINDOW = timedelta(minutes=MINUTES)


def check_password(name: str, password: str, address: str) -> User | None:
    """Returns the account if this is its password. Call it outside any transaction that a refusal rolls back."""
    now = timezone.now()
    guesser = {"account": digest(folded(name)), "address": address[:64]}
    LoginAttempt.objects.filter(at__lte=now - WINDOW).delete()
    # Written before the check, so that guesses sent at the same moment are all counted.
    attempt = LoginAttempt.objects.create(at=now, **guesser)
    attempts = LoginAttempt.objects.filter(**guesser)
    times = list(attempts.order_by("at").values_list("at", flat=True))
    if len(times) > MOST_FAILURES:
        attempt.delete()
        wait = min(MINUTES, ceil((times[0] + WINDOW - now) / timedelta(minutes=1)))
        raise TooMany(
            f"There have been {MOST_FAILURES} wrong passwords for this account in {MINUTES} minutes. "
            f"Try again in {words.count(wait, 'minute')}."
        )
    user = authenticate(username=name, password=password)
    if not isinstance(user, User):
        return None
    attempts.delete()
    return user


def sign_in(name: str, password: str, address: str) -> User:
    if user := check_password(name, password, address):
        return user
    raise BadInput("That name and password don’t match an account.", "wrong-password")


def sign_up(name: str, password: str, address: str) -> User:
    """Creates an account, or returns the one with this name and password, so that a double tap does no harm."""
    return _existing_account(name, password, address) or users.create_account(name, password)


def become_host(
    link: OneTimeLink, name: str, password: str, address: str, on_spent: Callable[[User], None]
) -> User:
    """Makes this account the host, and creates it first unless it was made on the command line.

    `on_spent` is called with the host, in the transaction that spends the link.
    """
    user = _existing_account(name, password, address)
    with transaction.atomic():
        one_time_links.spend(link)
        if user is None:
            user = users.create_account(name, password, host=True)
        else:
            user.is_host = True
            user.save(update_fields=["is_host"])
        on_spent(user)
        return user


def change_password(user: User, current: str, new: str, address: str, *, keep_tokens: bool) -> None:
    if check_password(user.name, current, address) is None:
        raise BadInput("That isn’t your current password.", "wrong-password")
    users.set_password(user, new, keep_tokens=keep_tokens)


def _existing_account(name: str, password: str, address: str) -> User | None:
    if not User.objects.filter(name_keys.called(name)).exists():
        return None
    if user := check_password(name, password, address):
        return user
    raise Conflict(
        "name-taken",
        f"There is already an account called {one_line(name)}, with another password. "
        "If it isn’t yours, choose another name.",
    )
