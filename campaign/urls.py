from django.urls import path

from campaign.views import account, auth, host, members

urlpatterns = [
    path("", account.home, name="home"),
    path("login", auth.login, name="login"),
    path("logout", auth.logout, name="logout"),
    path("sign-up", auth.sign_up, name="sign-up"),
    path("first-account/<secret>", auth.first_account, name="first-account"),
    path("reset/<secret>", auth.reset, name="reset"),
    path("sign-in/<secret>", auth.sign_in_by_link, name="sign-in-by-link"),
    path("join/<token>", members.join, name="join"),
    path("account", account.account, name="account"),
    path("account/tokens", account.create_token, name="new-token"),
    path("account/tokens/<id:token_id>/revoke", account.revoke_token, name="revoke-token"),
    path("host", host.host, name="host"),
    path("host/sign-up", host.allow_sign_up, name="allow-sign-up"),
    path("host/accounts/<id:account_id>/reset-link", host.reset_link, name="reset-link"),
    path("campaigns/<id:campaign_id>/invites", members.create_invite, name="new-invite"),
    path(
        "campaigns/<id:campaign_id>/invites/<id:invite_id>/revoke",
        members.revoke_invite,
        name="revoke-invite",
    ),
    path("campaigns/<id:campaign_id>/real-dice", members.real_dice, name="real-dice"),
    path("campaigns/<id:campaign_id>/people/<id:account_id>/role", members.set_role, name="set-role"),
]
