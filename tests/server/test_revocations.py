"""A restore brings back play, and lets nobody back in."""

import pytest

from tests.server.processes import PASSWORD, Visitor

pytestmark = pytest.mark.slow

NEW = "a much newer password"
WEBHOOK = "from gamenight.discord.models import Webhook\n"


def works(server, token):
    return (
        server.request("GET", "/api/v1/account", headers={"Authorization": f"Bearer {token}"}).status == 200
    )


def test_what_was_revoked_or_changed_after_the_backup_stays_so(club, tmp_path):
    server = club.serve()
    url = f"/campaigns/{server.post('gm', '/campaigns', {'name': 'Friday'})['id']}"
    leaked, open_invite = (server.post("gm", f"{url}/invites") for _ in range(2))
    ann, bob = (server.get(name, "/account")["id"] for name in ("ann", "bob"))
    for name in ("ann", "bob"):
        server.post(name, f"/invites/{open_invite['token']}/accept")
    mika = server.post("bob", f"{url}/characters", {"name": "Mika", "sorcery": {}})["id"]
    server.call("gm", "PATCH", f"{url}/members/{ann}", {"role": "gm"})
    server.call("gm", "PATCH", "/host", {"open_sign_up": True})
    stolen = server.post("gm", "/account/tokens")
    link = "/reset/" + server.post("gm", f"/host/accounts/{ann}/reset-link")["url"].rsplit("/", 1)[1]
    club.script(WEBHOOK + "Webhook.objects.create(campaign_id=1, discord_id='1', token='t', sent_seq=0)")
    server.post("gm", f"{url}/table-view")
    club.run("backup", tmp_path / "yesterday")

    server.post("gm", f"{url}/table-view")
    for path in (
        f"/account/tokens/{stolen['id']}",
        f"{url}/invites/{leaked['id']}",
        f"{url}/members/{bob}",
        f"{url}/discord",
    ):
        assert server.call("gm", "DELETE", path).status == 204
    server.call("gm", "PATCH", f"{url}/members/{ann}", {"role": "player"})
    server.call("gm", "PATCH", "/host", {"open_sign_up": False})
    replacement = server.post("gm", "/account/tokens")["token"]
    assert Visitor(server).submit(link, password=NEW).status == 302
    server.call("gm", "PATCH", url, {"name": "A mistake"})
    server.kill()

    for _ in range(2):
        printed = club.run("restore", tmp_path / "yesterday")
        assert "bob had left Friday" in printed
    server = club.serve()
    assert server.get("gm", url)["name"] == "Friday"
    assert server.get("gm", f"{url}/table-view")["url"] is None
    tokens = (stolen["token"], club.tokens["ann"], replacement, club.tokens["bob"])
    assert [works(server, token) for token in tokens] == [False, False, True, True]
    assert [Visitor(server).sign_in("ann", password).status for password in (PASSWORD, NEW)] == [422, 302]
    assert [each["id"] for each in server.get("gm", f"{url}/invites")["items"]] == [open_invite["id"]]
    assert {each["name"]: each["role"] for each in server.get("gm", f"{url}/members")["items"]} == {
        "gm": "gm",
        "ann": "player",
    }
    assert server.call("bob", "POST", f"/invites/{open_invite['token']}/accept", {}).status == 403
    assert server.get("gm", f"/characters/{mika}")["owner"] is None
    assert server.request("GET", link).status == 404
    assert not server.get("gm", "/host")["open_sign_up"]
    assert not server.get("gm", f"{url}/discord")["connected"]


def test_what_discord_has_been_sent_since_the_backup_isnt_sent_again(laptop, tmp_path):
    connect = "Webhook.objects.create(campaign_id=1, discord_id='1', token='t', sent_seq=0)"
    laptop.script(f"{WEBHOOK}from spellwright import demo; demo.build(); {connect}")
    laptop.run("backup", tmp_path / "backup")
    laptop.script(f"{WEBHOOK}Campaign.objects.update(seq=9_000); Webhook.objects.update(sent_seq=9_000)")
    laptop.run("restore", tmp_path / "backup")
    sent, last = laptop.script(
        f"{WEBHOOK}print(Webhook.objects.get().sent_seq, Campaign.objects.get().seq)"
    ).split()
    assert sent == last != "9000"


def test_a_later_backup_restored_after_an_earlier_one_brings_back_no_token_either(laptop, tmp_path):
    laptop.run("backup", tmp_path / "monday")
    revoked, kept = (laptop.run("token", "ann").strip() for _ in range(2))
    laptop.run("backup", tmp_path / "tuesday")
    laptop.script("Token.objects.order_by('-pk')[1].delete()")
    for day in ("monday", "tuesday"):
        laptop.run("restore", tmp_path / day)
    server = laptop.serve()
    assert [works(server, token) for token in (revoked, kept)] == [False, True]


def test_moving_back_to_a_database_that_was_left_behind_keeps_what_happened_elsewhere(
    laptop, fresh, tmp_path
):
    laptop.run("backup", tmp_path / "leaving")
    fresh.run("restore", tmp_path / "leaving")
    fresh.run("passwd", "ann", "--password-stdin", stdin=NEW)
    newer = fresh.run("token", "ann").strip()
    fresh.run("backup", tmp_path / "returning")
    laptop.run("restore", tmp_path / "returning")
    server = laptop.serve()
    assert [works(server, token) for token in (laptop.tokens["ann"], newer)] == [False, True]
    assert Visitor(server).sign_in("ann", NEW).status == 302


def test_another_installations_accounts_change_nothing_in_a_backup(laptop, fresh, tmp_path):
    laptop.run("backup", tmp_path / "backup")
    fresh.run("adduser", "gm", "--password-stdin", stdin=NEW)
    stranger = fresh.run("token", "gm").strip()
    fresh.run("restore", tmp_path / "backup")
    server = fresh.serve()
    assert [works(server, token) for token in (laptop.tokens["gm"], stranger)] == [True, False]
    assert Visitor(server).sign_in("gm").status == 302
