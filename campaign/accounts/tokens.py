"""An account's own API tokens."""

from django.db.models import QuerySet

from campaign.errors import NotFound
from campaign.models import Token, User
from campaign.models.accounts import digest
from campaign.web.schemas import Body, Line


class NewToken(Body):
    label: Line = ""


def of(user: User) -> QuerySet[Token]:
    return user.tokens.order_by("-pk")


def issue(user: User, body: NewToken) -> tuple[Token, str]:
    """Creates a token, and returns its row and its secret, which can never be read again."""
    secret = Token.issue(user, body.label)
    return user.tokens.get(digest=digest(secret)), secret


def revoke(user: User, token_id: int) -> None:
    revoked, _ = user.tokens.filter(pk=token_id).delete()
    if not revoked:
        raise NotFound("token")
