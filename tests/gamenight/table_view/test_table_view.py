"""The TV's link, and what its page shows."""

import json
import logging
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from campaign.models import Invite, Receipt
from campaign.web.secret_links import LeaveOut
from tests.characters.factories import SORCERY, at, damage, hero
from tests.characters.sheets.portraits.factories import give_portrait
from tests.factories import id_of
from tests.rolls import HIT


def new_link(group):
    return urlsplit(group.gm.post(f"{group.url}/table-view")["url"]).path


@pytest.fixture
def tv(group):
    return new_link(group)


def watch(address):
    response = Client().get(address)
    assert response.status_code == 200
    return " ".join(response.content.decode().split())


@pytest.mark.slow
def test_a_link_needs_no_account_and_ends_when_it_is_replaced_or_revoked(group, tv):
    mika = group.character(group.player, sorcery=SORCERY)
    give_portrait(group.player, mika)

    def statuses(link):
        paths = ("", "/pulse", f"/portraits/{id_of(mika)}.jpg")
        return {Client().get(link + path).status_code for path in paths}

    assert statuses(tv) == {200}
    second = new_link(group)
    assert (statuses(tv), statuses(second)) == ({404}, {200})
    assert group.gm.get(f"{group.url}/table-view")["url"].endswith(second)
    group.gm.delete(f"{group.url}/table-view", 204)
    assert (statuses(second), group.gm.get(f"{group.url}/table-view")["url"]) == ({404}, None)


@pytest.mark.slow
def test_the_page_is_the_same_for_everyone_and_can_change_nothing(group, tv):
    hero(group, group.player)
    response = group.gm.browser.get(tv)
    assert response.content == Client().get(tv).content
    assert (b"<form" in response.content, b"<a " in response.content, list(response.cookies)) == (
        False,
        False,
        [],
    )
    assert (response["Referrer-Policy"], response["Cache-Control"]) == ("no-referrer", "no-store")
    assert Client().post(tv).status_code == 405


def test_the_link_is_in_no_export_log_receipt_or_output(group):
    url = group.gm.call("post", f"{group.url}/table-view", {}, **{"Idempotency-Key": "1"}).json()["url"]
    token = url.rsplit("/", 1)[1]
    kept = [json.dumps(group.gm.get(f"{group.url}/export")), bytes(Receipt.objects.get().content).decode()]
    assert [token in text for text in kept] == [False, False]
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (f"/tv/{token}/pulse",)})
    assert LeaveOut().filter(record)
    assert record.getMessage() == "Internal Server Error: /tv/…/pulse"


@pytest.mark.slow
def test_it_has_no_portrait_of_the_hidden_or_of_another_campaign(group, tv):
    spy = group.character(group.gm, "Spy", visibility="hidden")
    elsewhere = group.outsider.post("/campaigns", {"name": "Other"})["id"]
    stranger = (
        f"/characters/{group.outsider.post(f'/campaigns/{elsewhere}/characters', {'name': 'Ash'})['id']}"
    )
    for person, character in ((group.gm, spy), (group.outsider, stranger)):
        give_portrait(person, character)
        assert person.browser.get(f"{tv}/portraits/{id_of(character)}.jpg").status_code == 404


def test_a_note_is_on_it_only_while_it_is_shared(group, tv):
    url, notes = f"{group.url}/table-view", f"{group.url}/notes"
    plot = group.gm.post(notes, {"title": "Plot"})["id"]
    assert group.gm.patch(url, {"note": plot}, 422)["code"] == "not-shared"
    for take_away in (lambda note: group.gm.patch(note, {"audience": "gms"}), group.gm.delete):
        note = group.gm.post(notes, {"title": "Riddle", "text": "A *red* <door>", "audience": "everyone"})[
            "id"
        ]
        group.gm.submit(f"{url}/show", {"note": note})
        assert "A <em>red</em> &lt;door&gt;" in watch(tv)
        take_away(f"/notes/{note}")
        assert ("Riddle" in watch(tv), group.gm.get(url)["note"]) == (False, None)


@pytest.mark.slow
def test_an_invite_is_on_it_only_while_it_works(group, tv):
    url = f"{group.url}/table-view"
    for end in (
        lambda pk: group.gm.delete(f"{group.url}/invites/{pk}"),
        lambda pk: Invite.objects.filter(pk=pk).update(expires=timezone.now() - timedelta(seconds=1)),
        lambda pk: group.gm.patch(url, {}),
    ):
        invite = group.gm.post(f"{group.url}/invites")
        assert invite["token"] not in watch(tv)
        assert group.gm.patch(url, {"invite": invite["id"]})["invite"] == invite["id"]
        assert invite["url"] in watch(tv)
        end(invite["id"])
        assert "Scan to join" not in watch(tv)
    elsewhere = group.outsider.post("/campaigns", {"name": "Other"})["id"]
    group.gm.patch(url, {"invite": group.outsider.post(f"/campaigns/{elsewhere}/invites")["id"]}, 404)


@pytest.mark.slow
def test_it_shows_the_latest_roll_that_stands_in_its_spells_colour(group, tv):
    mika = hero(group, group.player)
    group.gm.patch(f"/spells/{group.spell('Damage 1')}", {"color": "Deep crimson"})
    cast = damage(group, group.gm, mika, rolls=HIT)["event"]
    before = watch(tv)
    assert (cast["summary"] in before, "tint-red" in before) == (True, True)
    group.gm.post(f"{group.url}/roll", {"secret": True})
    assert watch(tv).split("<main")[1] == before.split("<main")[1]
    rolled = group.gm.post(f"{group.url}/roll", {"dice": "1d20", "rolls": {"roll": [17]}})["event"]
    assert ('"17 on a d20"' in watch(tv), "tint-red" in watch(tv)) == (True, False)
    group.gm.post(f"/events/{rolled['id']}/undo")
    assert cast["summary"] in watch(tv)


def test_a_calls_table_stays_until_the_next_roll_and_beside_it_while_unfinished(group, tv):
    mika, _ = hero(group, group.player), hero(group, group.other, "Rin")
    call = f"/calls/{group.gm.post(f'{group.url}/calls', {'action': 'roll'})['id']}"
    assert "0 of 2 rolled" in watch(tv)
    group.player.post(f"{call}/roll", at(mika))
    group.gm.post(f"{group.url}/roll", {"label": "weather"})
    assert ("1 of 2 rolled" in watch(tv), "weather" in watch(tv)) == (True, True)
    group.gm.post(f"{call}/close", {"roll_rest": True})
    assert ("2 of 2 rolled" in watch(tv), "weather" in watch(tv)) == (True, False)
    group.gm.post(f"{group.url}/roll")
    assert "of 2 rolled" not in watch(tv)


def test_a_long_order_starts_at_whoever_acts_and_leaves_no_gap_for_the_hidden(group, tv):
    spy = group.character(group.gm, "Spy", visibility="hidden")
    imps = [{"name": f"Imp {number}", "initiative": 50 - 2 * number} for number in range(1, 11)]
    fight = group.gm.post(f"{group.url}/fights", {"fighters": [*imps, at(spy) | {"initiative": 45}]})["id"]
    for step in ("start", "next", "next"):
        group.gm.post(f"/fights/{fight}/{step}")
    page = " ".join(strip_tags(watch(tv)).split())
    assert (
        page.index("The GM’s turn") < page.index("Imp 3") < page.index("Imp 10") < page.index("Then 2 more")
    )
    assert "Spy" not in page


@pytest.mark.slow
def test_it_takes_as_many_queries_for_a_large_party_as_for_a_small_one(group, tv):
    counts = []
    for names in ("A", "BCD"):
        for name in names:
            hero(group, group.player, name)
        call = group.gm.post(f"{group.url}/calls", {"action": "cosmos/save"})["id"]
        group.gm.post(f"/calls/{call}/roll-rest")
        with CaptureQueriesContext(connection) as queries:
            watch(tv)
        counts.append(len(queries))
    assert counts[0] == counts[1]
