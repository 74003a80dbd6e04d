from characters.bridge.models import Card
from tests.characters.bridge.helpers import SENSE, WREN, draw_order, piles
from tests.factories import id_of


def test_a_check_turns_up_the_top_card(group, wren):
    top = draw_order(wren)[0]
    answer = group.player.post(f"{wren}/bridge/check", {"attribute": "dex"})
    assert (answer["event"]["result"]["cards"], piles(answer)) == ([top], (51, 1))
    assert answer["event"]["result"]["works"] == (top == "KD" or top[0] != "K")


def test_five_damage_with_three_cards_left_exhausts_until_healed(group, wren):
    group.player.post(f"{wren}/bridge/damage", {"amount": 49})
    hurt = group.player.post(f"{wren}/bridge/damage", {"amount": 5})
    assert (hurt["event"]["result"], hurt["character"]["bridge"]["exhausted"]) == ({"moved": 3}, True)
    assert hurt["event"]["summary"] == "Wren takes 5 damage and is exhausted."
    assert group.player.post(f"{wren}/bridge/check", {"attribute": "str"}, 422)["code"] == "exhausted"
    assert group.player.post(f"{wren}/bridge/cast", SENSE, 422)["code"] == "exhausted"
    assert group.player.post(f"{wren}/bridge/damage", {"amount": 1})["event"]["result"] == {"moved": 0}
    healed = group.player.post(f"{wren}/bridge/heal", {"amount": 2})
    assert (piles(healed), healed["character"]["bridge"]["exhausted"]) == ((2, 50), False)


def test_the_gm_can_make_an_exhausted_character_act(group, wren):
    group.gm.post(f"{wren}/bridge/damage", {"amount": 52})
    event = group.gm.post(f"{wren}/bridge/check", {"attribute": "con", "overrule": "Last gasp."})["event"]
    assert (len(event["result"]["cards"]), len(event["forced"]["refusals"])) == (1, 1)


def test_healed_cards_go_under_the_draw_pile(group, wren):
    order = draw_order(wren)
    group.player.post(f"{wren}/bridge/damage", {"amount": 12})
    assert group.player.post(f"{wren}/bridge/rest")["event"]["result"] == {"moved": 10}
    assert draw_order(wren)[:40] == order[12:]
    assert group.player.post(f"{wren}/bridge/rest", {"long": True})["event"]["result"] == {"moved": 2}


def test_only_the_gm_sets_the_piles(group, wren):
    group.player.post(f"{wren}/bridge/set-piles", {"draw_count": 52}, 403)
    group.gm.post(f"{wren}/bridge/set-piles", {}, 422)
    assert piles(group.gm.post(f"{wren}/bridge/set-piles", {"draw_count": 0})) == (0, 52)
    answer = group.gm.post(f"{wren}/bridge/set-piles", {"discard": ["KS", "2♣"]})
    assert (answer["character"]["bridge"]["discard"], piles(answer)) == (["2C", "KS"], (50, 2))


def test_the_party_rests_together_without_its_hidden_foe(group, wren):
    foe = group.character(group.gm, "Lurker", visibility="hidden", bridge=WREN)
    for each in (wren, foe):
        group.gm.post(f"{each}/bridge/damage", {"amount": 15})
    group.player.post(f"{group.url}/rest-decks", {}, 403)
    group.gm.post(f"{group.url}/rest-decks", {"characters": [id_of(foe)]}, 422)
    event = group.gm.post(f"{group.url}/rest-decks")["event"]
    assert event["result"] == {"rested": [{"character": id_of(wren), "moved": 10}]}
    assert (piles(group.gm.get(wren)), piles(group.gm.get(foe))) == ((47, 5), (37, 15))


def test_the_log_marks_the_gms_direct_edit_and_not_damage(group, wren):
    group.gm.post(f"{wren}/bridge/damage", {"amount": 2})
    assert "GM’s edit" not in group.player.page(f"{group.url}/log")
    group.gm.post(f"{wren}/bridge/set-piles", {"draw_count": 40})
    assert [event["direct"] for event in group.events(group.player)[-2:]] == [False, True]
    assert group.player.page(f"{group.url}/log").count("GM’s edit") == 1


def test_drawing_cards_leaves_the_other_rows_alone_and_keeps_their_order(group, wren):
    order, rows = list(draw_order(wren)), set(Card.objects.values_list("pk", "code", "place"))
    group.player.post(f"{wren}/bridge/damage", {"amount": 3})
    changed = set(Card.objects.values_list("pk", "code", "place")) - rows
    assert {(code, place) for _, code, place in changed} == {(code, None) for code in order[:3]}
    assert list(draw_order(wren)) == order[3:]
