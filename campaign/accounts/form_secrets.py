"""Secrets that a form makes once, however often it is sent.

A receipt never keeps a secret, so it can't answer a double tap with one, and a browser without JavaScript
shows only the second answer. So these forms carry a random seed, in the field `mint`, and the secret is
derived from it each time.
"""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaign.membership import access
from campaign.models import Receipt
from campaign.models.accounts import digest


def secret_for_form(request: HttpRequest, keep: Callable[[str], object], *typed: str) -> str:
    """Returns the secret for this form and what was `typed` in it, and calls `keep` with it the first time."""
    user = access.account(request)
    form = repr((user.pk, request.path, typed, request.POST.get("mint") or secrets.token_urlsafe()))
    secret = urlsafe_b64encode(salted_hmac(__name__, form, algorithm="sha256").digest()).decode().rstrip("=")
    with transaction.atomic():
        _, is_new = Receipt.objects.get_or_create(user_id=user.pk, key=digest(form))
        if is_new:
            keep(secret)
    return secret
