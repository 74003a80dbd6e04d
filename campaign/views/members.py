"""Joining a campaign, and the GM's buttons for invites and roles."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts import signing_in
from campaign.membership import access, invites, members
from campaign.models import Member, User
from campaign.views.credentials import SignInForm, SignUpForm, admit, answer, takes_a_form
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.links import visitor_address
from campaign.web.wording import PlainForm


@access.public
@takes_a_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite, returning = invites.find(token), "returning" in request.GET
    party = reverse("party", args=[invite.campaign_id])

    def accept(user: User) -> HttpResponse:
        invites.accept(user, token)
        return responses.go(request, party, f"Welcome to {invite.campaign.name}.")

    def on_valid(username: str, password: str) -> HttpResponse:
        find = signing_in.sign_in if returning else signing_in.sign_up
        user = find(username, password, visitor_address(request))
        response = accept(user)
        admit(request, user)
        return response

    gms = invite.campaign.members.filter(role=Member.Role.GM).order_by("pk")
    context = {
        "eyebrow": "You are invited",
        "title": f"Join {invite.campaign.name}",
        "games": invite.campaign.games,
        "gms": gms.values_list("user__name", flat=True),
        "returning": returning,
    }
    if not isinstance(request.user, User):
        context["button"] = "Sign in and join" if returning else "Sign up and join"
        return answer(
            request, SignInForm if returning else SignUpForm, on_valid, "campaign/join.html", context
        )
    if request.method == "POST":
        return accept(request.user)
    if invite.campaign.members.filter(user=request.user).exists():
        return redirect(party)
    invites.require_welcome(request.user, invite)
    context["button"] = f"Join as {request.user.name}"
    return responses.page(request, None, "campaign/join.html", context)


@responses.get_or_post
def create_invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    form = BodyForm(responses.posted(request), body_type=invites.NewInvite)
    if form.is_valid():
        # The first invite is one button, with no field.
        invites.create(member, form.body if "days" in request.POST else invites.NewInvite())
        return responses.done(request, "The invite is ready.", reverse("people", args=[campaign_id]))
    context = {"title": "Make an invite", "button": "Make it", "form": form}
    return responses.panel(request, member, "_form_panel.html", context, form.status)


@require_POST
def revoke_invite(request: HttpRequest, campaign_id: int, invite_id: int) -> HttpResponse:
    invites.revoke(access.member(request, campaign_id), invite_id)
    return responses.done(request, "That link no longer works.", reverse("people", args=[campaign_id]))


@require_POST
def set_role(request: HttpRequest, campaign_id: int, account_id: int) -> HttpResponse:
    member = access.gm(request, campaign_id)
    body = members.RoleChange.read({"role": request.POST.get("role")})
    target = members.set_role(member, account_id, body.role)
    text = f"{target.user.name} is now a {'GM' if target.is_gm else 'player'}."
    back = reverse("people", args=[campaign_id])
    return responses.go(request, back, text) if target == member else responses.done(request, text, back)


class DiceForm(PlainForm):
    real_dice = forms.BooleanField(
        label="Use real dice or cards",
        help_text="Whenever something is rolled or drawn for you in this campaign, you are asked what came up.",
        required=False,
    )


@responses.get_or_post
def real_dice(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = DiceForm(responses.posted(request), initial={"real_dice": member.real_dice})
    if form.is_valid():
        real = form.cleaned_data["real_dice"]
        members.set_real_dice(member, real)
        text = "You will be asked for your own dice and cards." if real else "Spellwright will roll for you."
        return responses.done(request, text, reverse("party", args=[campaign_id]))
    return responses.panel(request, member, "_form_panel.html", {"title": "Real dice", "form": form})
