"""The same game is played on two decks. Whatever a person is shown of both alike gives away neither."""

import re
from random import Random

import pytest
from django.db import transaction

from characters.engine import journal
from tests.characters.bridge.helpers import SENSE, WORKED, WREN, draw_order

CHANGES_EACH_TIME = re.compile(
    r'name="(csrfmiddlewaretoken|once)" value="[^"]*"|<time.*?</time>|"at": "[^"]*"'
)


def shown(group, person, wren):
    events = [f"/events/{event['id']}" for event in group.events(person)]
    pages = [f"{wren}/tab/bridge", group.url, f"{group.url}/log", f"{group.url}/pantheon", *events]
    pages += [f"{wren}/do/bridge/{name}" for name in ("cast", "check", "damage", "heal", "rest")]
    calls = [("get", path, None) for path in (wren, f"{group.url}/characters", f"{group.url}/events")]
    calls += [("post", f"{wren}/bridge/cast/odds", SENSE)]
    calls += [("post", f"{wren}/bridge/check/odds", {"attribute": "int"})]
    texts = [person.page(path) for path in pages] + [person.call(*call).content.decode() for call in calls]
    return [CHANGES_EACH_TIME.sub("", text) for text in texts]


@pytest.fixture
def twice(group, wren, monkeypatch):
    """Runs `play` from the same start under two seeds, and returns what a person was shown each time."""

    def run(person, play):
        views = []
        for seed in (1, 2):
            monkeypatch.setattr(journal, "CHANCE", Random(seed))
            with transaction.atomic():
                group.gm.post(f"{wren}/bridge/rest", {"long": True})
                play()
                ids = {str(event["id"]): str(place) for place, event in enumerate(group.events(group.gm))}
                views.append(
                    ([_renumbered(text, ids) for text in shown(group, person, wren)], draw_order(wren))
                )
                transaction.set_rollback(True)
        assert views[0][1] != views[1][1]
        return views[0][0], views[1][0]

    return run


def _renumbered(text, ids):
    """PostgreSQL never uses a rolled-back id again."""
    event_id = r'(?:(?<=/events/)|(?<=log-)|(?<=event-)|(?<=waiting-))\d+|(?<="id": )\d+(?=, "seq")'
    return re.sub(event_id, lambda found: ids[found[0]], text)


def lose_and_recover(group, wren):
    group.gm.post(f"{wren}/bridge/cast", WORKED)
    group.player.post(f"{wren}/bridge/damage", {"amount": 30})
    group.player.post(f"{wren}/bridge/heal", {"amount": 5})
    group.gm.post(f"{group.url}/rest-decks")
    group.gm.post(f"{wren}/bridge/set-piles", {"draw_count": 12})
    group.player.post(f"{wren}/bridge/cast", SENSE)


@pytest.mark.slow
def test_a_player_is_shown_nothing_that_depends_on_a_face_down_card(group, wren, twice):
    first, second = twice(group.player, lambda: lose_and_recover(group, wren))
    assert first == second


@pytest.mark.slow
def test_the_gm_is_shown_the_face_down_cards(group, wren, twice):
    first, second = twice(group.gm, lambda: group.player.post(f"{wren}/bridge/damage", {"amount": 9}))
    assert first != second


@pytest.mark.slow
def test_even_the_gm_is_shown_nothing_that_depends_on_the_order(group, wren, twice):
    def play():
        group.gm.post(f"{wren}/bridge/cast", WORKED | {"rolls": WORKED["rolls"] | {"recover": ["3H", "7C"]}})
        group.player.post(f"{wren}/bridge/cast", SENSE)

    first, second = twice(group.gm, play)
    assert first == second


def test_open_discards_give_players_the_gms_view(group, wren):
    group.options(bridge_open_discard=True)
    lost = draw_order(wren)[:3]
    answer = group.player.post(f"{wren}/bridge/damage", {"amount": 3})
    assert answer["event"]["rolls"][0]["values"] == lost
    assert set(answer["character"]["bridge"]["discard"]) == set(lost)
    odds = f"{wren}/bridge/cast/odds"
    assert group.player.post(odds, SENSE) == group.gm.post(odds, SENSE)


def test_the_pantheon_names_no_follower_whose_sheet_is_secret(group, wren):
    group.character(group.gm, "Lurker", visibility="name-only", bridge=WREN)
    page = f"{group.url}/pantheon"
    assert ("Wren" in group.other.page(page), "Lurker" in group.other.page(page)) == (True, False)
    assert "Lurker" in group.gm.page(page)
    luck = group.other.get(f"{group.url}/bridge/deities")["items"][6]
    assert (luck["title"], len(luck["followers"])) == ("God of Luck", 1)


def test_entering_a_real_card_gives_no_discard_away(group, wren):
    group.options(manual_rolls=True)
    group.gm.post(f"{wren}/bridge/damage", {"amount": 1, "rolls": {"draw": ["KH"]}})
    event = group.player.post(f"{wren}/bridge/check", {"attribute": "str", "by_hand": True})["event"]
    answer = group.player.post(f"/events/{event['id']}/answer", {"rolls": {"draw": ["KH"]}})
    assert (answer["event"]["result"]["cards"], answer["character"]["bridge"]["draw_count"]) == (["KH"], 50)
