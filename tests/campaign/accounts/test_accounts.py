"""Signing in and up, one-time links, passwords, tokens and the host's powers."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from campaign.accounts import one_time_links, users
from campaign.models import LoginAttempt, OneTimeLink, Receipt, User
from campaign.web.links import Link, visitor_address
from rulebook.refusal import Refusal
from tests.factories import PASSWORD, Person

pytestmark = pytest.mark.django_db
NEW = "a brand new password"


@pytest.fixture
def ada():
    return Person("Ada")


@pytest.fixture
def host():
    return Person("Hosta").made_host()


def login(name="Ada", password=PASSWORD, path="/login", client=None, **more):
    return (client or Client()).post(path, {"username": name, "password": password}, **more)


def signed_in_as(client):
    return getattr(get_user(client), "name", None)


def receipts():
    return b"".join(bytes(receipt.content) for receipt in Receipt.objects.all()).decode()


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("  ADA ", PASSWORD, "name-taken"),
        (" \x00", PASSWORD, "bad-name"),
        ("x" * 121, PASSWORD, "bad-name"),
        ("Bo", "1234567", "bad-password"),
        ("Bo", "1234567\ud800", "bad-password"),
    ],
)
def test_a_bad_account_is_refused_with_its_cause(ada, name, password, code):
    with pytest.raises(Refusal) as refused:
        users.create_account(name, password)
    assert (refused.value.code, User.objects.count()) == (code, 1)


def test_any_eight_characters_are_a_password():
    users.create_account("Émile", " " * 8)
    assert login("éMILE", " " * 8).status_code == 302


def test_signing_in_lasts_a_year(ada):
    assert login().cookies["sessionid"]["max-age"] == 365 * 24 * 3600


def test_signing_out_takes_a_post(ada):
    ada.page("/logout", 405)
    ada.browser.post("/logout")
    assert ada.browser.get("/").url == "/login?next=/"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/account", "/account"),
        ("//example.com", "/"),
        ("https://example.com", "/"),
        ("/\\example.com", "/"),
        ("logout", "/"),
        ("/a%0Ab", "/"),
        ("/" + "é" * 3000, "/"),
    ],
    ids=range(7),
)
def test_next_leads_only_to_our_own_pages(ada, wanted, reached):
    assert login(path=f"/login?next={wanted}").url == reached


def test_someone_signed_in_is_not_asked_again(ada):
    assert ada.browser.get("/login?next=/account").url == "/account"


def test_a_fresh_installation_says_how_to_begin(client):
    assert "no accounts yet" in client.get("/login").text
    Person("Ada")
    assert "no accounts yet" not in client.get("/login").text


def test_ten_failures_stop_one_account_from_one_address_for_five_minutes(ada, host):
    assert [login("ADA", "wrong").status_code for _ in range(10)] == [422] * 10
    stopped = login()
    assert (stopped.status_code, "10 wrong passwords for this account in 5 minutes" in stopped.text) == (
        429,
        True,
    )
    assert login(REMOTE_ADDR="192.0.2.7").status_code == login("Hosta").status_code == 302
    LoginAttempt.objects.update(at=F("at") - timedelta(minutes=4, seconds=30))
    assert "Try again in 1 minute." in login().text
    LoginAttempt.objects.update(at=F("at") - timedelta(seconds=30))
    assert login().status_code == 302


def test_the_tenth_try_may_still_succeed_and_clears_the_count(ada):
    for _ in range(2):
        assert [login(password=each).status_code for each in ["wrong"] * 9 + [PASSWORD]][-1] == 302


@pytest.mark.slow
def test_guesses_count_wherever_a_password_is_asked_for(ada, host):
    host.patch("/host", {"open_sign_up": True})
    for n in range(3):
        host.browser.post("/login", {"username": "Ada", "password": "wrong", "once": n})
        login(password="wrong", path="/sign-up")
        ada.call(
            "post",
            "/account/password",
            {"current_password": "no", "new_password": NEW},
            Idempotency_Key=f"{n}",
        )
    ada.browser.post("/account", {"current_password": "wrong", "new_password": NEW})
    assert login().status_code == 429


@pytest.mark.parametrize(
    ("public_url", "address"), [("", "127.0.0.1"), ("https://table.example", "192.0.2.2")]
)
def test_a_forwarded_address_counts_only_behind_a_proxy(rf, settings, public_url, address):
    settings.PUBLIC_URL = public_url
    assert visitor_address(rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})) == address
    assert visitor_address(rf.get("/")) == "127.0.0.1"


def test_links_that_no_phone_can_open_are_known():
    hosts = ["localhost", "a.localhost", "127.0.0.2", "[::1]", "0.0.0.0", "192.168.1.5", "notlocalhost"]
    assert [Link(f"http://{host}:8000/x").is_local for host in hosts] == [True] * 5 + [False] * 2


def test_the_first_account_is_the_hosts_and_there_is_only_one(client):
    path, spare = one_time_links.first_account_path(), one_time_links.first_account_path()
    assert client.get(path).status_code == 200
    assert login("Hosta", "short", path, client).status_code == 422
    assert login("Hosta", PASSWORD, path, client).url == "/"
    assert client.get("/host").status_code == 200
    assert [login("Late", PASSWORD, each).status_code for each in (path, spare)] == [404, 404]
    assert one_time_links.first_account_path() is None


@pytest.mark.slow
def test_an_account_from_the_command_line_becomes_host_with_its_password(ada):
    path = one_time_links.first_account_path()
    assert login(password="not her password", path=path).status_code == 409
    assert login(path=path).status_code == 302
    assert ada.get("/account")["host"]


def test_a_sign_in_link_survives_a_look_and_works_once(ada, client):
    path, spare = one_time_links.sign_in_path(ada.user), one_time_links.sign_in_path(ada.user)
    assert path.rsplit("/", 1)[1] not in str(list(OneTimeLink.objects.values()))
    assert (client.get(path).status_code, signed_in_as(client)) == (200, None)
    client.post(path)
    assert signed_in_as(client) == "Ada"
    assert [Client().post(each).status_code for each in (path, spare)] == [404, 302]


def test_a_link_expires_after_a_day(ada, client):
    path = one_time_links.sign_in_path(ada.user)
    OneTimeLink.objects.update(expires=F("expires") - timedelta(hours=24))
    assert client.post(path).status_code == 404


def test_a_link_serves_only_its_own_purpose(ada, client):
    path = one_time_links.sign_in_path(ada.user).replace("/sign-in/", "/reset/")
    assert client.post(path, {"password": NEW}).status_code == 404


def test_sign_up_needs_an_invite_unless_the_host_opens_it(host):
    assert login("Bo", path="/sign-up").status_code == 403
    host.submit("/host/sign-up", {"open": "yes"})
    assert host.patch("/host", {}) == {"open_sign_up": True}
    assert login("Bo", path="/sign-up").status_code == 302
    host.submit("/host/sign-up")
    assert login("Cy", path="/sign-up").status_code == 403
    assert [(each["name"], each["host"]) for each in host.get("/host/accounts")["items"]] == [
        ("Bo", False),
        ("Hosta", True),
    ]


def test_a_reset_link_sets_a_password_once_and_ends_other_sessions(ada, host, client):
    earlier, url = (host.post(f"/host/accounts/{ada.user.pk}/reset-link")["url"] for _ in range(2))
    for _ in range(10):
        login(password="forgotten")
    assert client.get(earlier).status_code == 404
    assert [client.post(url, {"password": each}).status_code for each in ("short", NEW, NEW)] == [
        422,
        302,
        404,
    ]
    assert (signed_in_as(client), signed_in_as(ada.browser)) == ("Ada", None)
    assert [login(password=each).status_code for each in (PASSWORD, NEW)] == [422, 302]


@pytest.mark.parametrize(("ticked", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_a_reset_revokes_the_accounts_tokens_unless_they_are_kept(ada, host, client, ticked, status):
    url = host.post(f"/host/accounts/{ada.user.pk}/reset-link")["url"]
    assert "Keep my API tokens working" in client.get(url).text
    assert client.post(url, {"password": NEW, **ticked}).status_code == 302
    ada.get("/account", status)
    host.get("/account")


@pytest.mark.parametrize(("kept", "status"), [({}, 401), ({"keep_tokens": True}, 200)])
def test_a_change_of_password_revokes_tokens_unless_they_are_kept(ada, host, kept, status):
    change = {"current_password": PASSWORD, "new_password": NEW, **kept}
    assert ada.browser.post("/account", change).status_code == 302
    host.post("/account/password", change)
    ada.get("/account", status)
    host.get("/account", status)


def test_a_gm_has_no_power_over_accounts(group):
    gm, reset = group.gm, f"/host/accounts/{group.player.user.pk}/reset-link"
    gm.page("/host", 403)
    gm.submit(reset, status=403)
    gm.submit("/host/sign-up", {"open": "yes"}, 403)
    gm.get("/host/accounts", 403)
    gm.patch("/host", {"open_sign_up": True}, 403)
    assert gm.post(reset, status=403)["code"] == "host-only"
    assert not OneTimeLink.objects.exists()


def test_the_host_has_no_seat_at_other_peoples_campaigns(group, host):
    assert host.get(f"{group.url}/members", 404)["code"] == "not-found"


def test_changing_a_password_keeps_this_browser_and_signs_out_the_rest(ada, client):
    login(client=client)
    ada.submit("/account", {"current_password": "wrong", "new_password": NEW}, 422)
    ada.submit("/account", {"current_password": PASSWORD, "new_password": NEW})
    assert (signed_in_as(ada.browser), signed_in_as(client)) == ("Ada", None)
    assert login(password=NEW).status_code == 302


def test_the_api_changes_a_password_given_the_current_one(ada):
    for current in ("wrong", "\ud800", "\x00"):
        ada.post("/account/password", {"current_password": current, "new_password": NEW}, 422)
    ada.post("/account/password", {"current_password": PASSWORD, "new_password": NEW})
    assert login(password=NEW).status_code == 302


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(ada, host):
    secret = re.search(r"sw_[\w-]+", ada.submit("/account/tokens", {"label": "Dice bot"}))[0]
    bot = Client(headers={"Authorization": f"Bearer {secret}"})
    newest = ada.get("/account/tokens")["items"][0]
    assert newest["label"] == "Dice bot"
    assert secret not in ada.page("/account") + str(newest) + receipts()
    host.delete(f"/account/tokens/{newest['id']}", 404)
    assert bot.get("/api/v1/account").json()["name"] == "Ada"
    ada.delete(f"/account/tokens/{newest['id']}", 204)
    assert bot.get("/api/v1/account").status_code == 401


def test_a_repeated_request_makes_no_second_token_and_no_receipt_holds_the_first(ada):
    first, again = (ada.call("post", "/account/tokens", Idempotency_Key="k").json() for _ in range(2))
    assert again == {**first, "token": ""}
    assert first["token"] not in receipts()
    assert ada.get("/account/tokens")["count"] == 2


def test_no_receipt_holds_a_reset_link(ada, host, client):
    route = f"/host/accounts/{ada.user.pk}/reset-link"
    first, _ = (host.call("post", route, Idempotency_Key="k").json() for _ in range(2))
    assert first["url"].rsplit("/", 1)[1] not in receipts()
    assert client.get(first["url"]).status_code == 200


def mint_in(html):
    return re.findall(r'name="mint" value="([^"]+)"', html)[0]


def test_a_double_tap_makes_one_token_and_shows_it_both_times(ada):
    form = {"label": "Dice bot", "mint": mint_in(ada.page("/account"))}
    answers = [ada.submit("/account/tokens", form) for _ in range(2)]
    [secret] = {re.search(r"sw_[\w-]+", answer)[0] for answer in answers}
    bot = Client(headers={"Authorization": f"Bearer {secret}"})
    [made] = [token for token in ada.get("/account/tokens")["items"] if token["label"] == "Dice bot"]
    assert bot.get("/api/v1/account").status_code == 200
    ada.delete(f"/account/tokens/{made['id']}")
    ada.submit("/account/tokens", form)
    assert bot.get("/api/v1/account").status_code == 401
    assert secret not in ada.submit("/account/tokens", form | {"mint": mint_in(answers[1])})


def test_a_double_tap_makes_one_reset_link_and_the_next_tap_another(ada, host, client):
    def tap(mint):
        answer = host.submit(f"/host/accounts/{ada.user.pk}/reset-link", {"mint": mint})
        return re.search(r"/reset/[\w-]+", answer)[0], mint_in(answer)

    mint = mint_in(host.page("/host"))
    (first, _), (again, fresh) = tap(mint), tap(mint)
    assert (again, client.get(first).status_code) == (first, 200)
    later, _ = tap(fresh)
    assert [client.get(link).status_code for link in (first, later)] == [404, 200]
