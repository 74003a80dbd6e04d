from django.urls import path

from campaign.views import account, entrance, host, people, rules

urlpatterns = [
    path("", account.home, name="home"),
    path("login", entrance.login, name="login"),
    path("logout", entrance.logout, name="logout"),
    path("sign-up", entrance.sign_up, name="sign-up"),
    path("first-account/<secret>", entrance.first_account, name="first-account"),
    path("reset/<secret>", entrance.reset, name="reset"),
    path("sign-in/<secret>", entrance.sign_in_by_link, name="sign-in-by-link"),
    path("join/<token>", people.join, name="join"),
    path("account", account.account, name="account"),
    path("account/tokens", account.create_token, name="new-token"),
    path("account/tokens/<id:token_id>/revoke", account.revoke_token, name="revoke-token"),
    path("host", host.host, name="host"),
    path("host/sign-up", host.allow_sign_up, name="allow-sign-up"),
    path("host/accounts/<id:account_id>/reset-link", host.reset_link, name="reset-link"),
    path("campaigns/<id:campaign_id>/invites", people.create_invite, name="new-invite"),
    path(
        "campaigns/<id:campaign_id>/invites/<id:invite_id>/revoke", people.revoke_invite, name="revoke-invite"
    ),
    path("campaigns/<id:campaign_id>/people/<id:account_id>/role", people.set_role, name="set-role"),
    path("campaigns/<id:campaign_id>/rules", rules.rules, name="rules"),
]
