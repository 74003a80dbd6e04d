"""What one player can pile up in a campaign. Each limit binds new things only."""

import pytest
from django.db.models import Sum
from django.db.models.functions import Length

from campaign.models import Receipt
from characters.models import Request
from rulebook import limits
from tests.characters.approvals.factories import pending
from tests.factories import id_of


def test_the_limits_are_those_that_the_manual_states():
    stated = (limits.PLAYERS_REQUESTS, limits.PLAYERS_CHARACTERS, limits.PLAYERS_NOTES, limits.PLAYERS_DRAFTS)
    assert stated == (100, 50, 500, 500)


def pile_up(group, character, count):
    """Stores requests as an earlier version could, past the limit."""
    asked = {
        "system": "sorcery",
        "kind": "gp",
        "amount": 1,
        "asked_by": "player",
        "character_id": id_of(character),
    }
    Request.objects.bulk_create(
        Request(campaign_id=group.id, title=f"Gift {n}.", **asked) for n in range(count)
    )


def test_a_player_with_too_many_requests_is_refused_and_stops_nobody_else(group):
    mika, rin = (group.character(person, sorcery={}) for person in (group.player, group.other))
    pile_up(group, mika, 99)
    last = group.player.post(f"{mika}/requests", {"kind": "gp"})
    assert "at most 100 requests" in group.player.post(f"{mika}/requests", {"kind": "gp"}, 422)["message"]
    group.other.post(f"{rin}/requests", {"kind": "gp"})
    group.gm.post(f"{mika}/requests", {"kind": "gp"})
    group.player.post(f"/requests/{last['id']}/withdraw")
    group.player.post(f"{mika}/requests", {"kind": "gp"})


@pytest.mark.slow
def test_long_lists_of_requests_are_paged_and_removing_their_player_withdraws_them(group):
    mika, rin = (group.character(person, sorcery={}) for person in (group.player, group.other))
    pile_up(group, mika, 120)
    spell = group.other.post(f"{group.url}/spells", {"system": "sorcery", "name": "Hex"})["id"]
    kept = group.other.post(f"/spells/{spell}/submit")["event"]["result"]["request"]
    pages = (f"{group.url}/screen", f"{group.url}/queue", f"{group.url}/queue?page=3", mika)
    assert [group.gm.page(page).count("<strong>Gift") for page in pages] == [10, 50, 20, 20]
    assert "All 121 in the queue" in group.gm.page(pages[0])
    assert group.player.page(pages[1]).count("<strong>Gift") == 50

    group.gm.delete(f"{group.url}/members/{group.player.user.pk}")
    assert pending(group) == [kept]
    group.other.post(f"{rin}/sorcery/buy-level", {"level": 3})
    picks = group.gm.get(rin)["sorcery"]["free_picks"]
    group.other.post(f"{rin}/sorcery/learn", {"spell": group.spell("Minor Blast")})
    assert group.gm.get(rin)["sorcery"]["free_picks"] != picks
    group.other.delete(f"{group.url}/members/{group.other.user.pk}")
    assert pending(group) == []
    assert group.gm.get(rin)["sorcery"]["free_picks"] == picks
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))


@pytest.mark.parametrize("way", ["new", "paper", "copy", "file", "back"])
def test_a_player_has_only_so_many_characters_in_play(group, monkeypatch, way):
    player, url = group.player, group.url
    old, mika = (group.character(player, name, sorcery={}) for name in ("Old", "Mika"))
    player.patch(old, {"archived": True})
    monkeypatch.setattr(limits, "PLAYERS_CHARACTERS", 1)
    method, path, body = {
        "new": ("post", f"{url}/characters", {"name": "Rin"}),
        "paper": ("post", f"{url}/veterans", {"name": "Rin", "sorcery": {}}),
        "copy": ("post", f"{mika}/duplicate", {}),
        "file": ("post", f"{url}/characters/import", player.get(f"{mika}/export")),
        "back": ("patch", old, {"archived": False}),
    }[way]
    assert player.call(method, path, body).json()["code"] == "too-many-characters"
    assert group.gm.call(method, path, body).status_code < 300
    player.patch(mika, {"notes": "Still playable"})


def test_a_player_has_only_so_many_drafts(group, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_DRAFTS", 1)
    spells, paper = f"{group.url}/spells", {"name": "Bea", "sorcery": {"spells": [{"name": "Jinx", "gp": 1}]}}
    first = group.player.post(spells, {"system": "sorcery", "name": "Hex"})
    assert group.player.post(spells, {"system": "cosmos", "name": "Jinx"}, 422)["code"] == "too-many-drafts"
    assert group.player.post(f"{group.url}/veterans", paper, 422)["code"] == "too-many-drafts"
    group.other.post(spells, {"system": "cosmos", "name": "Jinx"})
    paper["sorcery"]["spells"].append({"name": "Whammy", "gp": 1})
    group.gm.post(f"{group.url}/veterans", paper)
    group.player.delete(f"/spells/{first['id']}")
    group.player.post(spells, {"system": "cosmos", "name": "Jinx"})


@pytest.mark.slow
def test_an_account_keeps_five_megabytes_of_answers_and_an_older_key_still_does_nothing(group):
    long = "火" * 20_000
    mika = group.character(group.player, sorcery={}, notes=long, gear=long)

    def rest(number):
        return group.player.call("post", f"{mika}/sorcery/rest", {}, **{"Idempotency-Key": str(number)})

    answers = [rest(number) for number in range(30)]
    assert sum(len(each.content) for each in answers) > 7_000_000
    assert Receipt.objects.aggregate(size=Sum(Length("content")))["size"] <= 5 * 2**20
    events = len(group.events(group.gm))
    assert (rest(0).status_code, rest(0).json()["code"]) == (409, "already-done")
    assert rest(29).content == answers[29].content
    assert len(group.events(group.gm)) == events
