"""Secrets that a form makes once, however often it is sent.

A receipt never keeps a secret, so it can't answer a double tap with one, and a browser without JavaScript
shows only the second answer. These forms carry a random `mint` instead, from which the secret is worked out again.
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
    """The secret for this form and what was `typed` in it. Only the first time is it given to `keep`."""
    user = access.account(request)
    form = repr((user.pk, request.path, typed, request.POST.get("mint") or secrets.token_urlsafe()))
    secret = urlsafe_b64encode(salted_hmac(__name__, form, algorithm="sha256").digest()).decode().rstrip("=")
    with transaction.atomic():
        if Receipt.objects.get_or_create(user_id=user.pk, key=digest(form))[1]:
            keep(secret)
    return secret
