"""Making accounts and setting their passwords, for pages, the API and the command line alike."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign import log, name_keys, text
from campaign.errors import BadInput, Conflict
from campaign.models import LoginAttempt, OneTimeLink, User
from campaign.models.accounts import digest
from rulebook import limits

SHORTEST_PASSWORD = 8


def create_account(name: str, password: str, *, host: bool = False) -> User:
    name = text.one_line(name)
    if not text.folded(name) or len(name) > limits.NAME:
        raise BadInput(f"A name needs 1 to {limits.NAME} characters.", "bad-name")
    user = User(name=name, is_host=host)
    user.set_password(_valid_password(password))
    taken = Conflict("name-taken", f"There is already an account called {name}.")
    if User.objects.filter(name_keys.called(name)).exists():
        raise taken
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    return user


def set_password(user: User, password: str, *, keep_tokens: bool = False) -> None:
    """Sets the password, and closes every other way in: browsers, one-time links and API tokens."""
    user.set_password(_valid_password(password))
    user.password_changed = timezone.now()
    with transaction.atomic():
        user.save(update_fields=["password", "password_changed"])
        if not keep_tokens:
            user.tokens.all().delete()
        OneTimeLink.objects.filter(user=user).delete()
        LoginAttempt.objects.filter(account=digest(text.folded(user.name))).delete()
        transaction.on_commit(lambda: log.tick_all(user))


def has_host() -> bool:
    return User.objects.filter(is_host=True).exists()


def _valid_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise BadInput(f"A password needs at least {SHORTEST_PASSWORD} characters.", "bad-password")
    try:
        password.encode()
    except UnicodeEncodeError:
        raise BadInput("This password isn’t valid Unicode text.", "bad-password") from None
    return password
