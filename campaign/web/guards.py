"""Puts the CSRF token and the idempotency key into each form as its page is sent.

`{% guard %}` leaves only a mark, so a cached fragment can hold a form and nothing of the person who first saw it.
"""

import secrets

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from campaign.web.middleware import Middleware
from campaign.web.responses import is_html

MARK = "<!--guard-->"
FIELDS = (
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="once" value="{}">'
)


class Guards(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if is_html(response) and MARK.encode() in response.content:
            fields = FIELDS.format(get_token(request), secrets.token_urlsafe(12))
            response.content = response.content.replace(MARK.encode(), fields.encode())
        return response
