"""The host's page."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts import hosting, one_time_links
from campaign.models import User
from campaign.web import links, responses


@require_safe
def host(request: HttpRequest) -> HttpResponse:
    hosting.host(request)
    context = {
        "title": "Hosting",
        "open_sign_up": hosting.sign_up_is_open(),
        "sign_up": links.shareable(request, reverse("sign-up")),
        "accounts": User.objects.order_by("sort_key"),
    }
    return responses.page(request, None, "campaign/host.html", context)


@require_POST
def allow_sign_up(request: HttpRequest) -> HttpResponse:
    hosting.host(request)
    allowed = "open" in request.POST
    hosting.allow_sign_up(allowed)
    message = "Anyone can sign up." if allowed else "Sign-up needs an invite."
    return responses.go(request, reverse("host"), message)


@require_POST
def reset_link(request: HttpRequest, account_id: int) -> HttpResponse:
    user, link = hosting.reset_link(request, account_id)
    context = {
        "eyebrow": "Password reset",
        "title": user.name,
        "link": link,
        "hours": one_time_links.LINK_HOURS,
    }
    return responses.panel(request, None, "campaign/_reset_link.html", context | {"account_id": user.pk})
