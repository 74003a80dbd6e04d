"""Invites, roles, and leaving a campaign."""

import json

import pytest
from django.test import Client

from campaign.models import Event, User
from spells.models import Spell
from tests.cast import PASSWORD, id_of


def invite(table):
    return table.gm.post(f"{table.url}/invites", status=201)


def accept(person, made, status=200):
    return person.post(f"/invites/{made['token']}/accept", status=status)


def seat(table, person):
    return f"{table.url}/members/{person.user.pk}"


def roles(table):
    return {each["name"]: each["role"] for each in table.other.get(f"{table.url}/members")["items"]}


def summaries(table):
    return list(Event.objects.filter(kind="people").order_by("seq").values_list("summary", flat=True))


def test_accepting_twice_makes_one_player(table):
    made = invite(table)
    for _ in range(2):
        joined = accept(table.outsider, made)
        assert (joined["id"], joined["role"]) == (table.id, "player")
    assert summaries(table) == ["gm makes an invite.", "outsider joins the campaign."]


def test_accepting_never_demotes_a_gm(table):
    assert accept(table.gm, invite(table))["role"] == "gm"


def test_only_a_gm_sees_makes_or_revokes_invites(table):
    made = invite(table)
    for person, status in ((table.player, 403), (table.outsider, 404)):
        person.get(f"{table.url}/invites", status)
        person.post(f"{table.url}/invites", status=status)
        person.delete(f"{table.url}/invites/{made['id']}", status)
    assert made["url"] in table.gm.page(f"{table.url}/people")
    assert made["token"] not in table.player.page(f"{table.url}/people") + str(list(Event.objects.values()))


def test_a_gm_cannot_revoke_another_campaigns_invite(table):
    made, own = invite(table), table.outsider.post("/campaigns", {"name": "Elsewhere"})
    table.outsider.delete(f"/campaigns/{own['id']}/invites/{made['id']}", 404)
    assert table.gm.get(f"{table.url}/invites")["items"] == [made]


def test_a_revoked_invite_admits_nobody(table, client):
    made = invite(table)
    table.gm.delete(f"{table.url}/invites/{made['id']}", 204)
    accept(table.outsider, made, 404)
    assert client.post(made["url"], {"username": "Bo", "password": PASSWORD}).status_code == 404
    assert not User.objects.filter(name="Bo").exists()


@pytest.mark.parametrize("token", ["nonsense", "%00", "é" * 99])
def test_a_mistyped_invite_says_so(table, token):
    assert "mistyped" in accept(table.outsider, {"token": token}, 404)["message"]


def test_an_unknown_field_is_refused(table):
    assert "role" in table.gm.post(f"{table.url}/invites", {"role": "gm"}, 422)["message"]


def test_invites_carry_the_address_that_phones_need(table, settings):
    made = invite(table)
    assert made["url"] == f"http://testserver/join/{made['token']}"
    for address, warned in (("http://192.168.1.5:8000/", False), ("http://localhost:8000/", True)):
        settings.INVITE_URL = address
        page = table.gm.page(f"{table.url}/people")
        assert f"{address}join/{made['token']}" in page
        assert ("works only on this computer" in page) == warned


def test_one_form_signs_up_and_joins_even_if_sent_twice(table):
    url = invite(table)["url"]
    for phone in (Client(), Client()):
        assert phone.post(url, {"username": "Bo", "password": PASSWORD}).url == table.url
        assert phone.get(table.url).status_code == 200
    assert (roles(table)["Bo"], summaries(table).count("Bo joins the campaign.")) == ("player", 1)


def test_a_taken_name_is_refused_and_kept_in_the_form(table, client):
    refused = client.post(invite(table)["url"], {"username": "GM", "password": "something else"})
    assert (refused.status_code, 'value="GM"' in refused.text) == (409, True)
    assert client.get(table.url).status_code == 302


def test_signing_in_to_join_never_makes_an_account(table, client):
    url = invite(table)["url"] + "?returning"
    assert client.post(url, {"username": "outsidre", "password": PASSWORD}).status_code == 422
    assert client.post(url, {"username": "outsider", "password": PASSWORD}).url == table.url
    assert list(roles(table)) == ["gm", "other", "outsider", "player"]


def test_opening_an_invite_joins_nobody_until_they_say_so(table):
    url = invite(table)["url"]
    assert "Join as outsider" in table.outsider.page(url)
    assert "outsider" not in roles(table)
    table.outsider.submit(url)
    assert table.outsider.browser.get(url).url == table.url


def test_a_campaign_always_keeps_a_gm(table):
    own = seat(table, table.gm)
    assert (
        table.gm.patch(own, {"role": "player"}, 422)["code"] == table.gm.delete(own, 422)["code"] == "last-gm"
    )
    table.gm.patch(seat(table, table.player), {"role": "gm"})
    table.gm.submit(f"{table.url}/people/{table.gm.user.pk}/role", {"role": "player"})
    table.player.delete(seat(table, table.player), 422)
    assert roles(table) == {"player": "gm", "gm": "player", "other": "player"}
    assert summaries(table) == ["gm makes player a GM.", "gm steps down as GM."]


def test_a_player_cannot_promote_or_remove_anyone(table):
    table.player.patch(seat(table, table.player), {"role": "gm"}, 403)
    table.player.delete(seat(table, table.other), 403)
    table.player.page(f"{table.url}/people/{table.other.user.pk}/remove", 403)
    assert roles(table) == {"gm": "gm", "other": "player", "player": "player"}


@pytest.mark.parametrize(
    ("who", "summary"),
    [("player", "player leaves the campaign."), ("gm", "gm removes player from the campaign.")],
)
def test_someone_who_goes_leaves_their_characters_and_needs_a_new_invite(table, who, summary):
    old, mika, kept = invite(table), table.character(table.player), table.character(table.other, "Kept")
    getattr(table, who).delete(seat(table, table.player), 204)
    assert summaries(table)[-1] == summary
    assert [table.gm.get(each)["owner"] for each in (mika, kept)] == [None, table.other.user.pk]
    table.player.get(mika, 404)
    assert accept(table.player, old, 403)["code"] == "old-invite"
    accept(table.outsider, old)
    accept(table.player, invite(table))
    table.player.patch(mika, {"notes": "Mine again"}, 403)


def test_leaving_one_campaign_changes_nothing_in_another(table):
    own = table.player.post("/campaigns", {"name": "Elsewhere"})["id"]
    there = table.player.post(f"/campaigns/{own}/characters", {"name": "Rook", "owner": table.player.user.pk})
    table.player.delete(seat(table, table.player))
    assert table.player.get(f"/characters/{there['id']}")["owner"] == table.player.user.pk


def test_a_hidden_character_stays_out_of_the_people_page_and_the_log_of_leaving(table):
    table.gm.post(
        f"{table.url}/characters", {"name": "Traitor", "owner": table.player.user.pk, "visibility": "hidden"}
    )
    assert "Traitor" not in table.other.page(f"{table.url}/people")
    table.player.delete(seat(table, table.player))
    assert "Traitor" in json.dumps(table.events(table.gm)[-1])
    assert "Traitor" not in json.dumps(table.events(table.other))


def test_a_returning_player_cannot_undo_what_their_old_character_did(table):
    mika = table.character(table.player)
    table.player.patch(mika, {"gear": "Rope"})
    edit = table.events(table.player)[-1]
    table.player.delete(seat(table, table.player))
    accept(table.player, invite(table))
    table.player.post(f"/events/{edit['id']}/undo", status=403)
    assert table.gm.get(mika)["gear"] == "Rope"


def test_a_waiting_cast_passes_to_the_gm_with_its_character(table):
    mika = table.character(table.player, bridge={})
    spell = {"verb": "sense", "noun": "mind", "description": "Who is there?"}
    cast = table.player.post(f"{mika}/bridge/cast", spell)["event"]
    assert cast["status"] == "waiting"
    table.player.delete(seat(table, table.player))
    accept(table.player, invite(table))
    table.player.post(f"/events/{cast['id']}/cancel", status=403)
    assert table.gm.post(f"/events/{cast['id']}/answer", {"needed": 1})["event"]["status"] == "done"


def test_a_secret_spell_is_closed_to_a_player_who_left_and_came_back(table):
    spell = f"/spells/{table.spell('Minor Blast')}"
    table.gm.patch(spell, {"secret": True})
    Spell.objects.get(pk=id_of(spell)).readers.add(table.player.user, table.other.user)
    table.player.get(spell, 200)
    table.player.delete(seat(table, table.player))
    accept(table.player, invite(table))
    table.player.get(spell, 404)
    table.other.get(spell, 200)
