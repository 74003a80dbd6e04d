import pytest

from tests.characters.bridge.helpers import ATTRIBUTES, WREN, draw_order, piles


def test_an_empty_sheet_is_dealt_six_cards_and_a_whole_deck(group):
    made = group.player.get(group.character(group.player, bridge={}))
    assert list(made["bridge"]["attributes"]) == list(ATTRIBUTES)
    assert len(set(made["bridge"]["attributes"].values())) == 6
    assert (piles(made), made["bridge"]["exhausted"]) == ((52, 0), False)


def test_cards_can_be_written_in_any_way(group):
    written = {"str": "9♣", "dex": "9 of clubs", "con": "10h", "int": "TH"}
    sheet = group.player.get(group.character(group.player, bridge={"attributes": written, "patron": "7♣"}))
    assert list(sheet["bridge"]["attributes"].values())[:4] == ["9C", "9C", "10H", "10H"]
    assert sheet["bridge"]["patron"] == "7C"


@pytest.mark.parametrize(
    "sheet",
    [{"attributes": {"int": "1C"}}, {"attributes": {"luck": "9C"}}, {"temple": "moon"}, {"patron": 7}],
)
def test_nonsense_on_a_sheet_is_refused(group, sheet):
    group.player.post(f"{group.url}/characters", {"name": "Wren", "bridge": sheet}, 422)
    assert group.gm.get(f"{group.url}/characters")["count"] == 0


def test_a_patch_changes_only_what_it_names_and_is_logged(group, wren):
    order = draw_order(wren)
    sheet = group.player.patch(wren, {"bridge": {"attributes": {"int": "QS"}, "temple": "exo"}})["bridge"]
    assert (sheet["attributes"], sheet["temple"], sheet["patron"]) == (
        ATTRIBUTES | {"int": "QS"},
        "exo",
        "7C",
    )
    assert draw_order(wren) == order
    changes = group.events(group.player)[-1]["changes"]
    assert [line["text"] for line in changes] == ["INT 9♣ → Q♠", "Temple Gods → Exo"]


def test_a_duplicate_has_the_same_pile_sizes_and_a_deck_of_its_own(group, wren):
    group.player.post(f"{wren}/bridge/damage", {"amount": 7})
    copy = group.player.post(f"{wren}/duplicate")
    address = f"/characters/{copy['id']}"
    assert piles(copy) == (45, 7)
    assert draw_order(address) != draw_order(wren)
    group.player.post(f"{address}/bridge/rest", {"long": True})
    assert len(set(draw_order(address))) == 52


def test_a_veteran_arrives_with_pile_sizes_and_a_warning_for_an_impossible_deal(group):
    sheet = {**WREN, "attributes": ATTRIBUTES | {"con": "QS"}, "draw_count": 31}
    answer = group.player.post(f"{group.url}/veterans", {"name": "Old Wren", "bridge": sheet})
    assert piles(answer) == (31, 21)
    [warning] = answer["event"]["result"]["warnings"]
    assert warning.startswith("DEX and CON are both face cards")


def test_a_real_deck_needs_hand_entered_rolls(group, wren):
    group.player.patch(wren, {"bridge": {"real_deck": True}}, 403)
    group.options(manual_rolls=True)
    group.player.patch(wren, {"bridge": {"real_deck": True}})
    group.options(manual_rolls=False)
    assert group.player.post(f"{wren}/bridge/check", {"attribute": "str"}, 422)["code"] == "no-manual-rolls"
    group.player.patch(wren, {"bridge": {"real_deck": False}})
    assert piles(group.player.post(f"{wren}/bridge/check", {"attribute": "str"})) == (51, 1)


def test_a_real_deck_is_only_counted_and_asks_for_its_cards(group):
    group.options(manual_rolls=True)
    wren = group.character(group.player, bridge={**WREN, "real_deck": True})
    group.player.post(f"{wren}/bridge/damage", {"amount": 49})
    for left in (2, 1):
        asked = group.player.post(f"{wren}/bridge/check", {"attribute": "int"})["event"]
        assert asked["question"]["call"] == {"name": "draw", "count": 1, "sides": 0}
        answer = group.player.post(f"/events/{asked['id']}/answer", {"rolls": {"draw": ["9C"]}})
        assert (answer["event"]["result"]["critical"], piles(answer)) == (True, (left, 52 - left))
    assert "discard" not in group.gm.get(wren)["bridge"]
    assert group.gm.post(f"{wren}/bridge/set-piles", {"discard": ["2C"]}, 422)["code"] == "real-deck"
