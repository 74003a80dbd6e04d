"""Who is at the table and whom they play, and leaving it."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign.membership import access, invites, members
from campaign.web import responses
from characters.actions import ownership
from characters.engine.world import World


@require_safe
def people(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    party, seated = World(member).party(), list(members.of(member))
    open_invites = invites.of(member) if member.is_gm else []
    context = {
        "title": "People",
        "seats": [(seat, [each.name for each in party if each.owner_id == seat.user_id]) for seat in seated],
        "gms": sum(seat.is_gm for seat in seated),
        "invites": [(invite, invites.link(request, invite)) for invite in open_invites],
    }
    return responses.page(request, member, "campaign/people.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, campaign_id: int, account_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    themselves = account_id == member.user_id
    if request.method == "POST":
        seat = ownership.remove(member, account_id)
        if themselves:
            return responses.go(request, reverse("home"), f"You have left {member.campaign.name}.")
        return responses.done(request, f"{seat.user.name} is removed.", reverse("people", args=[campaign_id]))
    seat = members.removable(member, account_id)
    context = {
        "title": "Leave this campaign?" if themselves else f"Remove {seat.user.name}?",
        "button": "Leave" if themselves else "Remove",
        "danger": True,
        "themselves": themselves,
        "names": ownership.characters_of(seat).values_list("name", flat=True),
    }
    return responses.panel(request, member, "campaign/_leave.html", context)
