"""The TV's own page, which its link opens, and the GM's page for that link."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.membership import access, invites
from campaign.models import AnyPlayer
from campaign.snapshots import snapshot
from campaign.web import pulses, responses
from characters.sheets.portraits import keeping
from gamenight.notes import queries as notes
from gamenight.table_view import context, linking

UNLISTED = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow"}


@access.public
@require_safe
@snapshot()
def tv(request: HttpRequest, tv_token: str) -> HttpResponse:
    view = linking.find(tv_token)
    world, invite = context.world_of(view.campaign), linking.invite_on(view)
    drawn = {
        "campaign": view.campaign,
        "token": view.token,
        "world": world,
        "order": context.order(world),
        "note": linking.note_on(view),
        "invite": invite,
        "invite_link": invites.link(request, invite) if invite else None,
        **context.party(world),
        **context.stage(world),
    }
    # Rendered without the request, so that nothing can depend on who is signed in.
    return HttpResponse(render_to_string("gamenight/table_view/tv.html", drawn), headers=UNLISTED)


@access.public
@require_safe
def pulse(request: HttpRequest, tv_token: str) -> HttpResponse:
    return pulses.answer(request, linking.find(tv_token).campaign)


@access.public
@require_safe
@snapshot()
def portrait(request: HttpRequest, tv_token: str, character_id: int) -> HttpResponse:
    world = context.world_of(linking.find(tv_token).campaign)
    response = keeping.download(world.character(character_id))
    response["Cache-Control"] = "private, max-age=3600"
    return response


@require_safe
def set_up(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    view = linking.of(member)
    drawn = view and {
        "link": linking.link(request, view),
        "token": view.token,
        "note": linking.note_on(view),
        "invite": linking.invite_on(view),
        "newest_invite": invites.of(member).first(),
        "notes": notes.notes(AnyPlayer(member.campaign)).order_by("-edited").values_list("pk", "title"),
    }
    return responses.page(request, member, "gamenight/table_view/set_up.html", drawn or {})


@require_POST
def new_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    linking.create(access.member(request, campaign_id))
    return responses.done(request, "The link is ready.", reverse("table-view", args=[campaign_id]))


@require_POST
def revoke(request: HttpRequest, campaign_id: int) -> HttpResponse:
    linking.revoke(access.member(request, campaign_id))
    return responses.done(request, "That link no longer works.", reverse("table-view", args=[campaign_id]))


@require_POST
def exhibit(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, back = access.member(request, campaign_id), reverse("table-view", args=[campaign_id])
    if not linking.of(member):
        return responses.go(request, back, "Make a link for the TV first.")
    chosen = {name: responses.number(request.POST.get(name)) for name in ("note", "invite")}
    linking.exhibit(member, linking.Exhibit.read(chosen))
    text = "It is on the TV." if any(chosen.values()) else "The TV shows the rolls again."
    return responses.done(request, text, back)
