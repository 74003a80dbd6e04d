import re
import socket
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Receipt
from gamenight.discord import discord as client
from gamenight.discord import sending
from gamenight.discord.models import Webhook
from spellwright.errors import CommandError
from spellwright.installation import environment
from tests.characters.factories import at, blast, damage, hero
from tests.characters.sheets.effects.spells import Invented, modify
from tests.factories import CampaignFactory
from tests.gamenight.discord.stand_in import ADDRESS, HANG_UP, ID, TOKEN, send_all
from tests.rolls import MISS


@pytest.fixture
def link(group, discord):
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS})
    return f"{group.url}/discord"


@pytest.fixture
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def roll(group, *labels):
    for label in labels:
        group.player.post(f"{group.url}/roll", {"label": str(label)})


def labels(discord):
    return re.findall(r"rolls 2d6 for (\w+):", discord.text)


def held_for():
    """Returns the seconds until the next try, and lets them pass."""
    seconds = (Webhook.objects.earliest("not_before").not_before - timezone.now()).total_seconds()
    Webhook.objects.update(not_before=timezone.now())
    return seconds


def test_the_tests_and_a_demo_cannot_send_to_discord(group, settings, monkeypatch):
    assert settings.DISCORD_API == ""
    assert group.gm.post(f"{group.url}/discord", {"url": ADDRESS}, 422)["code"] == "discord-off"
    monkeypatch.setenv("SPELLWRIGHT_DISCORD_API", "discord.com")
    with pytest.raises(CommandError, match="SPELLWRIGHT_DISCORD_API"):
        environment.discord_api()
    monkeypatch.setenv("SPELLWRIGHT_DISCORD_API", "")
    assert environment.discord_api() == "https://discord.com/api/v10"
    monkeypatch.setenv("SPELLWRIGHT_DEMO", "1")
    assert environment.discord_api() == ""


def test_only_a_webhooks_address_is_taken_and_only_its_parts_are_used(group, discord):
    link, tail = f"{group.url}/discord", f"/api/webhooks/{ID}/{TOKEN}"
    hosts = (
        "http://discord.com",
        "https://discord.com.example",
        "https://discord.com@x.example",
        "https://discord.com:1",
    )
    endings = ("/../x", "/slack", "?thread_id=1&x=y", "\nHost: x", "é", "%2f")
    for url in ("", *(host + tail for host in hosts), *(ADDRESS + ending for ending in endings)):
        refusal = group.gm.post(link, {"url": url}, 422)
        assert refusal["code"] == "not-a-webhook"
        assert TOKEN not in refusal["message"]
    roll(group, "earlier")
    url = f" https://canary.discordapp.com/api/v9/webhooks/{ID}/{TOKEN}?thread_id=77 "
    sends = ["requests", "rolls", "recaps"]
    assert group.gm.post(link, {"url": url}) == {
        "connected": True,
        "sends": sends,
        "waiting": 0,
        "problem": None,
    }
    roll(group, "later")
    send_all()
    assert discord.paths == [f"/api/v10/webhooks/{ID}/{TOKEN}?wait=true&thread_id=77"]
    assert labels(discord) == ["later"]


def test_the_page_connects_greets_and_never_shows_the_address(group, discord, caplog):
    link = f"{group.url}/discord"
    refused = group.gm.submit(link, {"url": f"{ADDRESS}/x", "once": "a"}, 422)
    assert "isn’t a Discord webhook’s address" in refused
    group.gm.submit(link, {"url": ADDRESS, "sends": ["rolls"], "once": "a"})
    group.gm.submit(link, {"sends": ["recaps"]})
    send_all()
    assert discord.text == "gm says hello to Discord from Test table."
    assert "gm connects Discord. It gets rolls." in group.player.page(f"{group.url}/log")
    answers = [
        group.gm.call("get", each).getvalue() for each in (link, f"{group.url}/export", f"{group.url}/events")
    ]
    everything = repr([refused, group.gm.page(link), answers, list(Receipt.objects.values()), caplog.text])
    assert TOKEN not in everything
    assert ID not in everything
    assert group.gm.get(link)["sends"] == ["recaps"]
    group.gm.submit(f"{link}/disconnect")
    assert not Webhook.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["requests", "rolls"])
def test_only_the_chosen_topic_is_sent(group, discord, topic):
    mika = hero(group, group.player)
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS, "sends": [topic]})
    asked = group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 2})
    rejected = group.gm.post(f"/requests/{asked['id']}/reject", {"note": "Not yet"})["event"]
    cast = blast(group, group.player, mika)["event"]
    group.player.post(f"{mika}/sorcery/rest")
    send_all()
    expected = {
        "requests": f"Mika asks for 2 GP.\n{rejected['summary']}\n> Not yet",
        "rolls": f"{cast['summary']}\n> {' '.join(step['text'] for step in cast['steps'])}",
    }
    assert discord.text == expected[topic]


@pytest.mark.slow
def test_a_cast_is_sent_once_when_it_is_finished_and_its_undoing_is_told(group, discord, link):
    group.options(manual_rolls=True)
    mika = hero(group, group.player)
    send_all()
    discord.messages.clear()
    event = damage(group, group.player, mika, rolls=MISS)["event"]
    send_all()
    assert (event["status"], discord.messages) == ("waiting", [])
    event = group.player.post(f"/events/{event['id']}/answer", {"pay": False})["event"]
    send_all()
    group.gm.post(f"/events/{event['id']}/undo")
    send_all()
    firsts = [line for line in discord.text.splitlines() if not line.startswith(">")]
    assert firsts == [event["summary"], f"gm undoes: {event['summary']}"]


@pytest.mark.slow
def test_a_cast_is_sent_with_what_its_parts_did(group, discord, link):
    mika = hero(group, group.player)
    Invented(group, "cosmos", modify("dex", 3), {"kind": "telekinesis", "amount": 100}).cast(mika)
    send_all()
    assert "Raises DEX by 3" in discord.text
    assert "Lifts up to 100 kg" in discord.text


@pytest.mark.slow
def test_secrecy_is_judged_as_a_message_leaves(group, discord):
    mika, spy = hero(group, group.player), hero(group, group.gm, "Xspy")
    spell = group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Xhex", "pp": 1})["id"]
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS})
    group.gm.post(f"{mika}/sorcery/learn", {"spell": spell})
    blast(group, group.gm, spy)
    blast(group, group.player, mika, targets=[at(spy)])
    assert group.gm.get(f"{group.url}/discord")["waiting"] == 3
    group.gm.patch(spy, {"visibility": "hidden"})
    group.gm.patch(f"/spells/{spell}", {"secret": True})
    assert group.gm.get(f"{group.url}/discord")["waiting"] == 1
    send_all()
    assert "someone unseen" in discord.text
    assert not re.search("Xspy|Xhex", discord.text)


@pytest.mark.slow
def test_a_recap_is_sent_in_its_place_once_it_is_published_and_only_while_it_is(group, discord, link):
    def night(**body):
        group.gm.post(f"{group.url}/nights/start")
        group.gm.post(f"{group.url}/nights/end", body)
        return f"/nights/{max(each['id'] for each in group.gm.get(f'{group.url}/nights')['items'])}"

    first, second = night(title="The *Vault*", recap="We **won**.\n\n- @here"), night(recap="Xdraft")
    roll(group, "a")
    for address, published in ((first, True), (first, False), (first, True), (second, True), (second, False)):
        group.gm.patch(address, {"published": published})
    roll(group, "b")
    night(title="_" * 120, recap="2*3 " * 5000, published=True)
    send_all()
    _, recap, _, long = discord.messages
    assert recap["embeds"] == [{"title": r"Night 1: The \*Vault\*", "description": "We won.\n• @\u200bhere"}]
    assert long["embeds"][0]["description"].endswith("…")
    assert labels(discord) == ["a", "b"]


@pytest.mark.slow
def test_a_recap_that_is_published_empty_is_sent_once_it_is_written(group, discord, link):
    group.gm.post(f"{group.url}/nights/start")
    night = f"/nights/{group.gm.post(f'{group.url}/nights/end')['id']}"
    for change in ({"published": True}, {"recap": "We won."}, {"recap": "We won, just."}):
        group.gm.patch(night, change)
        send_all()
    assert discord.text == "Night 1\nWe won."


def test_an_error_page_does_not_hand_the_address_back(group):
    answer = group.player.browser.post(f"{group.url}/discord", {"url": ADDRESS})
    assert (answer.status_code, TOKEN in answer.text) == (403, False)


@pytest.mark.slow
def test_long_and_loud_text_fits_and_does_nothing(group, discord, link):
    mika = group.character(group.player, "@everyone **" + "_" * 100, sorcery={})
    for _ in range(3):
        asked = group.player.post(f"{mika}/requests", {"kind": "gp"})
        group.gm.post(f"/requests/{asked['id']}/reject", {"note": "😀*\n" * 6000})
    send_all()
    assert discord.text.count("rejects") == 3
    assert not any(re.search(r"@everyone|(?<!\\)[*_]", each["content"]) for each in discord.messages)


@pytest.mark.slow
def test_an_evening_offline_loses_nothing_and_play_does_no_work_for_it(group, discord, settings, closed_port):
    def queries(label):
        with CaptureQueriesContext(connection) as made:
            roll(group, label)
        return len(made)

    before, link = queries("unsent"), f"{group.url}/discord"
    group.gm.post(link, {"url": ADDRESS})
    assert queries(0) == before
    roll(group, *range(1, 25))
    redirect = (307, {}, {"Location": f"{discord.api}/elsewhere"})
    discord.script = [HANG_UP, (502, "<html>", {}), redirect, (403, "", {})]
    for seconds in (1, 3, 7, 15, 30, 30):
        if not discord.script:
            settings.DISCORD_API = f"http://127.0.0.1:{closed_port}/api/v10"
        assert sending.send_due()
        assert Webhook.objects.get().not_before - Webhook.objects.get().claimed_until == pytest.approx(
            timedelta(seconds=seconds), abs=timedelta(seconds=0.9)
        )
        held_for()
    status = group.gm.get(link)
    assert (status["waiting"], "can’t be reached" in status["problem"]) == (25, True)
    settings.DISCORD_API = discord.api
    send_all()
    assert labels(discord) == [str(each) for each in range(25)]
    assert len(set(discord.paths)) == 1
    assert (group.gm.get(link)["waiting"], group.gm.get(link)["problem"]) == (0, None)


@pytest.mark.parametrize(
    ("answer", "seconds", "others"),
    [
        ((429, {"retry_after": 500.5, "global": True}, {}), 500, True),
        ((429, "", {"Retry-After": 900}), 900, False),
        ((429, {"retry_after": "soon"}, {}), 60, False),
        ((200, {"id": "1"}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 300}), 300, False),
    ],
)
def test_a_rate_limit_is_obeyed(group, discord, link, answer, seconds, others):
    second = CampaignFactory(name="Second", systems=["bridge"], gm=group.gm.user).pk
    group.gm.post(f"/campaigns/{second}/discord", {"url": ADDRESS.replace(ID, "5")})
    discord.script = [answer]
    roll(group, "a")
    send_all()
    roll(group, "b")
    send_all()
    assert len(discord.paths) == 1
    assert (Webhook.objects.get(campaign=second).not_before > timezone.now()) == others
    Webhook.objects.filter(campaign=second).delete()
    assert held_for() == pytest.approx(seconds, abs=30)
    send_all()
    assert labels(discord) == (["b"] if answer[0] == 200 else ["a", "b"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "code", "words"), [(404, 10015, "deleted"), (401, 50027, "deleted"), (400, 220001, "forum")]
)
def test_a_dead_webhook_is_turned_off_and_the_gm_is_told(group, discord, link, status, code, words):
    discord.script = [(status, {"code": code, "message": TOKEN}, {})]
    for label in "ab":
        roll(group, label)
        send_all()
    assert len(discord.paths) == 1
    found = group.gm.get(link)
    assert (found["connected"], found["waiting"], words in found["problem"]) == (False, 0, True)
    for page in (link, f"{group.url}/screen"):
        assert "Discord has been turned off" in group.gm.page(page)
    assert "turned off" not in group.player.page(f"{group.url}/log")
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    assert group.gm.post(link, {"url": ADDRESS})["problem"] is None
    roll(group, "c")
    send_all()
    assert labels(discord) == ["c"]


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 200000), (403, 200000), (403, 240000)])
def test_a_refused_message_takes_no_other_with_it(group, discord, link, status, code):
    discord.refuses, discord.refusal = "rude", (status, {"code": code})
    roll(group, "a", "rude", "b")
    send_all()
    assert labels(discord) == ["a", "b"]
    assert "It was left out" in group.gm.page(f"{group.url}/log")


def test_while_one_worker_sends_no_other_does_and_the_gm_can_change_the_address(
    group, discord, link, monkeypatch
):
    def post_slowly(webhook, body):
        monkeypatch.undo()
        assert not sending.send_due()
        group.gm.post(link, {"url": ADDRESS})
        return client.post(webhook, body)

    group.gm.post(link, {"url": f"{ADDRESS}old"})
    roll(group, "a")
    monkeypatch.setattr(client, "post", post_slowly)
    send_all()
    assert (len(discord.paths), labels(discord)) == (2, ["a"])


@pytest.mark.parametrize(
    ("status", "content"),
    [
        *((status, "<html>Sign in to the Wi-Fi</html>") for status in (200, 400, 401, 403, 404, 413)),
        (200, {"status": "sign in"}),
        (404, {"code": 0, "message": "404: Not Found"}),
        (403, {"code": 40333}),
        (400, {"code": 40004}),
        (503, {"code": 130000}),
    ],
)
def test_an_answer_that_is_not_about_the_message_or_the_webhook_loses_neither(
    group, discord, link, status, content
):
    discord.script = [(status, content, {})] * 3
    roll(group, "a")
    for _ in range(3):
        send_all()
        held_for()
    found = group.gm.get(link)
    assert (found["connected"], found["waiting"], "kept" in found["problem"]) == (True, 1, True)
    send_all()
    assert labels(discord) == ["a"]


@pytest.mark.slow
@pytest.mark.parametrize("silence", [HANG_UP, (200, '{"id": "1', {"Content-Type": "application/json"})])
def test_a_message_that_gets_no_answer_is_tried_only_once_more(group, discord, link, silence):
    discord.script = [silence] * 3
    for label in "ab":
        roll(group, label)
        send_all()
        held_for()
    for _ in range(3):
        send_all()
        held_for()
    tries = [re.findall(r"for (\w):", each["content"]) for each in discord.posts]
    assert tries == [["a"], ["a"], ["b"], ["b"]]
    assert group.gm.page(f"{group.url}/log").count("isn’t sent again") == 1
    assert (group.gm.get(link)["waiting"], group.gm.get(link)["problem"]) == (0, None)


def test_an_answer_that_comes_too_late_counts_as_none(group, discord, link, monkeypatch):
    monkeypatch.setattr(client, "SECONDS_TO_ANSWER", 0.05)
    roll(group, "a")
    with discord.lock:  # The stand-in takes each request, and can't answer it.
        for _ in range(4):
            send_all()
            held_for()
    assert group.gm.get(link)["waiting"] == 0
    assert group.gm.page(f"{group.url}/log").count("isn’t sent again") == 1


def test_no_other_worker_takes_over_while_an_answer_can_still_come():
    # Connecting, the TLS handshake and sending each get the first allowance.
    assert sending.CLAIM.total_seconds() > 3 * client.SECONDS_TO_CONNECT + client.SECONDS_TO_ANSWER


def test_a_recaps_links_keep_their_addresses(group, discord, link):
    recap = "See [the **map**](https://example.org/a_b?x=1) and <https://example.org/c>."
    group.gm.post(f"{group.url}/nights/start")
    group.gm.post(f"{group.url}/nights/end", {"recap": recap, "published": True})
    send_all()
    [embed] = discord.messages[-1]["embeds"]
    assert embed["description"] == "See the map <https://example.org/a_b?x=1> and <https://example.org/c>."


@pytest.mark.slow
def test_nothing_is_sent_of_what_is_done_to_the_unseen_or_with_a_spell_since_made_secret(group, discord):
    mika, warden = hero(group, group.player), hero(group, group.gm, "Warden", visibility="name-only")
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS})
    group.gm.post(f"{warden}/sorcery/learn", {"spell": group.spell("Lure")})
    group.gm.post(f"{warden}/cosmos/train")
    blast(group, group.player, mika)
    group.gm.post(f"/events/{blast(group, group.player, mika)['event']['id']}/undo")
    group.gm.patch(f"/spells/{group.spell('Minor Blast')}", {"secret": True})
    send_all()
    assert discord.posts == []
