"""The table's roller."""


def test_a_player_enters_their_own_dice_and_no_other_player_can(table):
    table.options(manual_rolls=True)
    waiting = table.player.post(f"{table.url}/roll", {"dice": "2d6", "by_hand": True})["event"]
    answer, faces = f"/events/{waiting['id']}/answer", {"rolls": {"roll": [3, 4]}}
    table.other.post(answer, faces, 403)
    assert table.player.post(answer, faces)["event"]["result"]["total"] == 7
