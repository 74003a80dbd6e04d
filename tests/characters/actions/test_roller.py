"""The table's roller."""


def test_a_player_enters_their_own_dice_and_no_other_player_can(table):
    table.options(manual_rolls=True)
    waiting = table.player.post(f"{table.url}/roll", {"dice": "2d6", "by_hand": True})["event"]
    answer, faces = f"/events/{waiting['id']}/answer", {"rolls": {"roll": [3, 4]}}
    table.other.post(answer, faces, 403)
    assert table.player.post(answer, faces)["event"]["result"]["total"] == 7


def test_the_roller_offers_real_dice_to_those_who_may_use_them(table):
    roller, box = f"{table.url}/roll", 'name="by_hand"'
    table.options(manual_rolls=False)
    assert box in table.gm.page(roller)
    assert box not in table.player.page(roller)
    table.options(manual_rolls=True)
    assert box in table.player.page(roller)
    assert 'aria-label="Die 2"' in table.player.submit(roller, {"dice": "2d6", "by_hand": "on"})
