"""A shared note that is pinned to the Rules page."""

import pytest

from tests.html_parsing import filled_in
from tests.pdf_parsing import Printed


@pytest.fixture
def rule(group):
    """A player's note, which the GM has pinned."""
    written = {
        "title": "Lucky *coins*",
        "text": "Spend a **doubloon** to roll again.",
        "audience": "everyone",
    }
    address = f"/notes/{group.player.post(f'{group.url}/notes', written)['id']}"
    group.player.patch(address, {"text": "Spend a **doubloon** to reroll."})
    assert group.gm.patch(address, {"pinned": True})["pinned"]
    return address


def on_the_page(group, query=""):
    return "<strong>doubloon</strong>" in group.other.page(f"{group.url}/rules{query}")


def last_event(group, person):
    return f"/events/{max(group.events(person), key=lambda event: event['seq'])['id']}"


@pytest.mark.slow
def test_it_is_shown_searched_and_printed_with_the_rules(group, rule):
    assert all(on_the_page(group, query) for query in ("", "?system=bridge", "?q=lucky+doubloon"))
    assert not on_the_page(group, "?q=concentration")
    assert "No rule mentions" not in group.other.page(f"{group.url}/rules?q=doubloon")
    [hit] = group.other.get(f"{group.url}/search?q=doubloon")["items"]
    assert (hit["kind"], hit["url"]) == ("rule", rule)
    printed = Printed(group.other, f"{group.url}/reference.pdf?system=cosmos")
    assert all(words in printed for words in ("Table reference", "Lucky *coins*", "doubloon to reroll"))
    group.gm.post(f"{group.url}/notes", {"title": "Plot"})
    assert group.gm.get(f"{group.url}/notes?pinned=true")["count"] == 1


def test_only_a_gm_pins_a_note_or_changes_a_pinned_one(group, rule):
    edit = filled_in(group.gm.page(f"{rule}/edit"))
    for change in ({"text": "Always win."}, {"pinned": False}, {"audience": "private"}):
        assert group.player.patch(rule, change, 403)["code"] == "house-rule"
    group.player.delete(rule, 403)
    assert group.player.browser.get(f"{rule}/edit").status_code == 403
    own_edit = next(each for each in group.events(group.player) if "player edits" in each["summary"])
    assert group.player.call("post", f"/events/{own_edit['id']}/undo", {}).status_code in (403, 409)
    group.gm.browser.post(f"{rule}/edit", edit | {"title": "Coins"})
    assert [group.gm.get(rule)[name] for name in ("title", "pinned")] == ["Coins", True]
    group.gm.submit(f"{rule}/pin")
    group.player.patch(rule, {"pinned": True}, 403)
    group.player.patch(rule, {"text": "Mine again."})


def test_only_a_shared_note_is_pinned_and_only_so_many(group, rule, monkeypatch):
    plot = f"/notes/{group.gm.post(f'{group.url}/notes', {'title': 'Plot'})['id']}"
    assert group.gm.patch(plot, {"pinned": True}, 422)["code"] == "not-shared"
    monkeypatch.setattr("gamenight.notes.actions.MOST_HOUSE_RULES", 1)
    assert (
        group.gm.patch(plot, {"pinned": True, "audience": "everyone"}, 422)["code"] == "too-many-house-rules"
    )


@pytest.mark.parametrize("way", ["unpin", "unshare", "remove"])
def test_it_leaves_the_rules_and_an_undo_brings_it_back(group, rule, way):
    if way == "remove":
        group.gm.delete(rule)
    else:
        group.gm.patch(rule, {"pinned": False} if way == "unpin" else {"audience": "gms"})
    assert not on_the_page(group)
    group.gm.post(f"{last_event(group, group.gm)}/undo")
    assert on_the_page(group)


def test_sharing_it_again_or_bringing_it_back_doesnt_pin_it(group, rule):
    group.gm.patch(rule, {"audience": "private"})
    assert not group.player.patch(rule, {"audience": "everyone"})["pinned"]
    group.gm.patch(rule, {"pinned": True})
    group.gm.delete(rule)
    assert not group.player.post(f"{rule}/restore")["pinned"]


@pytest.mark.slow
def test_it_travels_in_the_campaigns_file(group, rule):
    copy = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))
    assert "<strong>doubloon</strong>" in group.gm.page(f"/campaigns/{copy['id']}/rules")
