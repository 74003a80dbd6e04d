"""The pages for someone who isn't signed in yet."""

from collections.abc import Callable
from functools import partial, wraps

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign import log
from campaign.accounts import double_taps, hosting, one_time_links, signing_in, users
from campaign.accounts.one_time_links import Purpose
from campaign.errors import Forbidden
from campaign.membership.access import public
from campaign.models import User
from campaign.views.credentials import (
    ResetForm,
    SignInForm,
    SignUpForm,
    admit,
    answer,
    takes_a_form,
)
from campaign.web import responses
from campaign.web.links import visitor_address

LONGEST_NEXT = 2_000
LinkView = Callable[..., HttpResponse]


def _next_page(request: HttpRequest) -> str:
    """Returns the page that was wanted before signing in if it is one of ours, or else the home page."""
    wanted = request.GET.get("next", "")
    is_path = wanted.startswith("/") and wanted.isprintable() and len(iri_to_uri(wanted)) <= LONGEST_NEXT
    return wanted if is_path and url_has_allowed_host_and_scheme(wanted, None) else reverse("home")


def _sign_in(request: HttpRequest, user: User, text: str = "") -> HttpResponse:
    admit(request, user)
    return responses.go(request, _next_page(request), text)


def _forgives_a_double_tap(*, has_password: bool) -> Callable[[LinkView], LinkView]:
    """Lets the form that has just spent a one-time link be sent again, and signs the same account in."""

    def decorate(view: LinkView) -> LinkView:
        @wraps(view)
        def forgiving(request: HttpRequest, secret: str) -> HttpResponse:
            try:
                return view(request, secret)
            except one_time_links.DeadLink:
                user = double_taps.just_signed_in(request)
                if user and has_password:
                    password = request.POST.get("password", "")
                    user = signing_in.check_password(user.name, password, visitor_address(request))
                if user is None:
                    raise
                return _sign_in(request, user)

        return forgiving

    return decorate


@public
@takes_a_form
def login(request: HttpRequest) -> HttpResponse:
    def on_valid(username: str, password: str) -> HttpResponse:
        return _sign_in(request, signing_in.sign_in(username, password, visitor_address(request)))

    if request.user.is_authenticated and request.method != "POST":
        return responses.go(request, _next_page(request))
    context = {
        "title": "Sign in",
        "button": "Sign in",
        "has_host": users.has_host(),
        "has_accounts": User.objects.exists(),
        "open_sign_up": hosting.sign_up_is_open(),
    }
    return answer(request, SignInForm, on_valid, "campaign/login.html", context)


@public
@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    user = request.user
    auth.logout(request)
    if isinstance(user, User):
        log.tick_all(user)
    return responses.go(request, reverse("login"), "You are signed out.")


@public
@takes_a_form
def sign_up(request: HttpRequest) -> HttpResponse:
    def on_valid(username: str, password: str) -> HttpResponse:
        return _sign_in(request, signing_in.sign_up(username, password, visitor_address(request)))

    if not hosting.sign_up_is_open():
        raise Forbidden("Signing up here takes an invite. Ask your GM for the link.", "invite-needed")
    context = {"title": "Create an account", "button": "Create account", "offers_sign_in": True}
    return answer(request, SignUpForm, on_valid, "campaign/entrance.html", context)


@public
@takes_a_form
@_forgives_a_double_tap(has_password=True)
def first_account(request: HttpRequest, secret: str) -> HttpResponse:
    def on_valid(username: str, password: str) -> HttpResponse:
        remember = partial(double_taps.remember, request)
        host = signing_in.become_host(link, username, password, visitor_address(request), on_spent=remember)
        return _sign_in(request, host)

    link = one_time_links.find_link(Purpose.FIRST_ACCOUNT, secret)
    context = {
        "eyebrow": "The first account",
        "title": "Welcome, host",
        "lead": "This account looks after the installation, and helps anyone who forgets a password. "
        "It can run and play campaigns like any other.",
        "button": "Create account",
    }
    if User.objects.exists():
        context["notice"] = "To make an existing account the host, give its name and password."
    return answer(request, SignUpForm, on_valid, "campaign/entrance.html", context)


@public
@takes_a_form
@_forgives_a_double_tap(has_password=True)
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    def on_valid(password: str, keep_tokens: bool = False) -> HttpResponse:
        with transaction.atomic():
            one_time_links.spend(link)
            users.set_password(user, password, keep_tokens=keep_tokens)
            double_taps.remember(request, user)
        return _sign_in(request, user, "Your new password is set.")

    link = one_time_links.find_link(Purpose.RESET, secret)
    user = one_time_links.owner_of(link)
    lead = f"This is for the account {user.name}. Its other devices will be signed out, and its API tokens revoked."
    context = {"title": "Choose a new password", "lead": lead, "button": "Save and sign in"}
    return answer(request, partial(ResetForm, user=user), on_valid, "campaign/entrance.html", context)


@public
@takes_a_form
@_forgives_a_double_tap(has_password=False)
def sign_in_by_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = one_time_links.find_link(Purpose.SIGN_IN, secret)
    user = one_time_links.owner_of(link)
    if request.method == "POST":
        with transaction.atomic():
            one_time_links.spend(link)
            double_taps.remember(request, user)
        return _sign_in(request, user)
    lead = "This link signs you in without a password. It works once."
    context = {"title": "Your seat is ready", "lead": lead, "button": f"Sign in as {user.name}"}
    return responses.page(request, None, "campaign/entrance.html", context)
