"""The count of what waits for a member, in the tab's title, on the list of campaigns and in the API."""

import re

import pytest

from tests.characters.factories import at, damage, hero
from tests.html_parsing import words_of
from tests.rolls import MISS
from tests.routes.discovery import as_if_committed


def counts(group, person):
    with as_if_committed():
        in_title = re.search(r"<title>\s*(?:\((\d+)\))?", person.page(group.url))[1]
        in_list = re.search(r"(\d+) waiting for you|$", words_of(person.page("/")))[1]
        return {int(in_title or 0), int(in_list or 0), person.get("/campaigns")["items"][0]["waiting"]}


@pytest.mark.slow
def test_each_member_is_told_of_only_what_waits_for_them(group):
    mika, people = hero(group, group.player), (group.gm, group.player, group.other)
    assert [counts(group, person) for person in people] == [{0}, {0}, {0}]
    first, _ = (group.player.post(f"{mika}/requests", {"kind": "gp"})["id"] for _ in range(2))
    cast = damage(group, group.gm, mika, rolls=MISS)
    assert [counts(group, person) for person in people] == [{2}, {1}, {0}]
    group.gm.post(f"/requests/{first}/reject")
    assert [counts(group, person) for person in people] == [{1}, {2}, {0}]
    group.player.post(f"/requests/{first}/read")
    group.player.post(f"/events/{cast['event']['id']}/answer", {"pay": False})
    assert counts(group, group.player) == {0}
    damage(group, group.gm, mika, rolls=MISS, secret=True)
    assert [counts(group, person) for person in people] == [{2}, {0}, {0}]


def test_the_title_has_the_count_and_the_turn_together(group):
    mika = hero(group, group.player)
    fight = group.gm.post(f"{group.url}/fights", {"fighters": [at(mika)]})["id"]
    group.gm.post(f"/fights/{fight}/start")
    damage(group, group.gm, mika, rolls=MISS)
    assert "<title>(1) Your turn · Mika · Test table</title>" in group.player.page(mika)
