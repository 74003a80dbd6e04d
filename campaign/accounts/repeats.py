"""A second tap on the form of a one-time link, which arrives when the first has spent the link.

A browser shows only the second answer, and may never get the first one's cookie. So spending a link leaves a
receipt, and for a moment the same form signs the same account in again.
"""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from campaign.accounts import signing_in
from campaign.models import Receipt, User
from campaign.models.accounts import digest
from campaign.web.links import visitor_address

GRACE = timedelta(minutes=1)


def remember(request: HttpRequest, user: User) -> None:
    """Notes that this form has spent its link. Call it in the transaction that spends the link."""
    Receipt.objects.get_or_create(user_id=user.pk, key=_key(request))


def repeating_account(request: HttpRequest, *, has_password: bool) -> User | None:
    """Returns the account that this very form has just signed in, if any."""
    if not request.POST.get("mint"):
        return None
    receipt = Receipt.objects.filter(key=_key(request), at__gt=timezone.now() - GRACE).first()
    if receipt is None:
        return None
    if has_password:
        password = request.POST.get("password", "")
        return signing_in.check_password(receipt.user.name, password, visitor_address(request))
    return receipt.user


def _key(request: HttpRequest) -> str:
    return digest(repr((request.path, request.POST.get("mint"))))
