"""The forms that take a password, and the page that each of them is answered with."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaign.accounts.one_time_links import DeadLink
from campaign.accounts.users import SHORTEST_PASSWORD
from campaign.models import User
from campaign.web import responses
from campaign.web.wording import PlainForm
from rulebook import limits

takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


def _name(help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false"})
    return forms.CharField(label="Name", max_length=limits.NAME, help_text=help_text, widget=widget)


def _password(label: str, *, new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text=f"At least {SHORTEST_PASSWORD} characters." if new else "",
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
    )


class SignInForm(PlainForm):
    username = _name()
    password = _password("Password")


class SignUpForm(PlainForm):
    username = _name("Your own, as the table knows you. No e-mail is needed.")
    password = _password("Password", new=True)


class NewPasswordForm(PlainForm):
    """A form that sets a password. It asks about API tokens only if the account has some."""

    keep_tokens = forms.BooleanField(
        label="Keep my API tokens working",
        required=False,
        help_text="Leave this off if someone else may have used the account.",
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not user.tokens.exists():
            del self.fields["keep_tokens"]


class ResetForm(NewPasswordForm):
    password = _password("New password", new=True)
    field_order = ["password"]


class PasswordChangeForm(NewPasswordForm):
    current_password = _password("Current password")
    new_password = _password("New password", new=True)
    field_order = ["current_password", "new_password"]


def answer(
    request: HttpRequest,
    form_type: Callable[..., PlainForm],
    act: Callable[..., HttpResponse],
    template: str,
    context: responses.Context,
) -> HttpResponse:
    """Calls `act` with the fields of a valid form. Otherwise shows the form, with the refusal if any."""
    form = form_type(responses.posted(request))
    if form.is_valid():
        with form.showing_refusal():
            return act(**form.cleaned_data)
    if isinstance(form.refusal, DeadLink):
        raise form.refusal
    return responses.page(request, None, template, {**context, "form": form}, form.status)


def admit(request: HttpRequest, user: User) -> None:
    """Signs this browser in for a year from now."""
    auth.login(request, user)
    request.session.clear_expired()
