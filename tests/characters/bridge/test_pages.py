import pytest

from tests.characters.bridge.helpers import ATTRIBUTES, WORKED, WREN, piles
from tests.factories import id_of
from tests.html_parsing import filled_in


def save(group, name, **fields):
    return group.gm.post(f"{group.url}/spells", {"system": "bridge", "name": name, **fields})["id"]


@pytest.mark.slow
def test_a_sheet_with_many_saved_spells_takes_few_queries(group, wren, django_assert_max_num_queries):
    for number in range(12):
        save(group, f"Spell {number}")
    group.player.page(wren)
    with django_assert_max_num_queries(12):
        assert group.player.page(wren).count('aria-label="Cast Spell') == 12


def test_saved_spells_are_searched_from_the_sheet(group, wren):
    save(group, "Wardsight", description="Finds hidden runes.")
    save(group, "Gust")
    found = group.player.page(f"{wren}/bridge/spells?q=RUNES")
    assert ("Wardsight" in found, "Gust" in found) == (True, False)
    assert 'value="RUNES"' in found
    assert f'hx-get="{wren}/bridge/spells"' in found


def test_another_player_reads_the_sheet_but_has_no_buttons(group, wren):
    page = group.other.page(wren)
    assert ("9 of clubs" in page, "/do/bridge/" in page) == (True, False)


def test_the_gms_own_cast_takes_the_suggestion_without_waiting(group, wren):
    group.gm.submit(f"{wren}/do/bridge/cast", {"phrase": "control mind", "far": "on"})
    event = group.events(group.gm)[-1]
    assert (event["status"], event["result"]["needed"], event["result"]["noun"]) == ("done", 4, "mind")


def test_a_player_enters_a_spoken_ruling_on_the_page(group, wren):
    group.options(bridge_spoken_rulings=True)
    assert 'name="needed"' in group.player.page(f"{wren}/do/bridge/cast")
    assert "3 needed" in group.player.submit(f"{wren}/do/bridge/cast", {"phrase": "sense body", "needed": 3})


def test_the_edit_panel_saves_every_field_and_keeps_a_mistyped_card(group, wren):
    group.options(manual_rolls=True)
    address = f"{wren}/edit/bridge"
    typed = filled_in(group.player.page(address)) | ATTRIBUTES
    typed |= {"wis": "two of hearts", "temple": "titans", "patron": "AS", "real_deck": "on"}
    refused = group.player.submit(address, typed | {"cha": "joker"}, 422)
    assert ("“joker” isn’t a card" in refused, "two of hearts" in refused) == (True, True)
    group.player.submit(address, typed)
    saved = {"attributes": ATTRIBUTES | {"wis": "2H"}, "temple": "titans", "patron": "AS", "real_deck": True}
    sheet = group.player.get(wren)["bridge"]
    assert sheet == sheet | saved


def test_the_paper_form_takes_the_size_of_the_draw_pile(group):
    typed = {"bridge-int": "9C", "bridge-temple": "exo", "bridge-draw_count": 17}
    url = f"{group.url}/characters/from-paper"
    group.player.submit(
        url, filled_in(group.player.page(url)) | {"name": "Old Wren", "games": "bridge", **typed}
    )
    [made] = group.gm.get(f"{group.url}/characters")["items"]
    assert (piles(made), made["bridge"]["attributes"]["int"]) == ((17, 35), "9C")


def test_the_gm_rests_those_chosen_and_sets_a_piles_size_from_panels(group, wren):
    moss = group.character(group.other, "Moss", bridge=WREN)
    for each in (wren, moss):
        group.gm.submit(f"{each}/do/bridge/set-piles", {"draw_count": 3})
    group.gm.submit(f"{group.url}/do/bridge/rest-decks", {"characters": [id_of(moss)], "long": "on"})
    assert (piles(group.gm.get(wren)), piles(group.gm.get(moss))) == ((3, 49), (52, 0))


@pytest.mark.slow
def test_a_casts_cards_lie_on_the_sheet_unless_it_was_secret_or_undone(group, wren):
    cast = group.gm.post(f"{wren}/bridge/cast", WORKED)["event"]
    assert "2 successes, 2 needed" in group.other.page(wren)
    group.gm.post(f"/events/{cast['id']}/undo")
    assert "On the table" not in group.player.page(wren)
    group.gm.post(f"{wren}/bridge/cast", WORKED | {"secret": True})
    assert "On the table" in group.gm.page(wren)
    assert "On the table" not in group.player.page(wren)


def test_saving_a_ruling_says_whether_it_will_be_secret(group, wren):
    for secret in (False, True):
        cast = {"verb": "sense", "noun": "magic", "needed": 1, "secret": secret}
        event = group.gm.post(f"{wren}/bridge/cast", cast)["event"]
        page = group.gm.page(f"/events/{event['id']}/save-spell")
        assert ("This cast was secret" in page, "Anyone can then cast it" in page) == (secret, not secret)


def test_a_long_rest_says_beforehand_and_afterwards_if_only_the_gm_can_undo_it(group):
    group.options(manual_rolls=True)
    for real in (False, True):
        wren = group.character(group.player, f"Wren {real}", bridge=WREN | {"real_deck": real})
        address = f"{wren}/do/bridge/rest?long=on"
        asking = group.player.page(address)
        answer = group.player.submit(address, filled_in(asking))
        assert "takes a long rest" in answer
        assert ["GM can undo" in each for each in (asking, answer)] == [not real, not real]
