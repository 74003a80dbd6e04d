from tests.cast import id_of
from tests.characters.bridge.helpers import ATTRIBUTES, WORKED, WREN, piles
from tests.reading import filled_in


def save(table, name, **fields):
    return table.gm.post(f"{table.url}/spells", {"system": "bridge", "name": name, **fields})["id"]


def test_a_sheet_with_many_saved_spells_takes_few_queries(table, wren, django_assert_max_num_queries):
    for number in range(12):
        save(table, f"Spell {number}")
    table.player.page(wren)
    with django_assert_max_num_queries(12):
        assert table.player.page(wren).count('aria-label="Cast Spell') == 12


def test_saved_spells_are_searched_from_the_sheet(table, wren):
    save(table, "Wardsight", description="Finds hidden runes.")
    save(table, "Gust")
    found = table.player.page(f"{wren}/bridge/spells?q=RUNES")
    assert ("Wardsight" in found, "Gust" in found) == (True, False)


def test_another_player_reads_the_sheet_but_has_no_buttons(table, wren):
    page = table.other.page(wren)
    assert ("9 of clubs" in page, "/do/bridge/" in page) == (True, False)


def test_the_gms_own_cast_takes_the_suggestion_without_waiting(table, wren):
    table.gm.submit(f"{wren}/do/bridge/cast", {"phrase": "control mind", "far": "on"})
    event = table.events(table.gm)[-1]
    assert (event["status"], event["result"]["needed"], event["result"]["noun"]) == ("done", 4, "mind")


def test_a_player_enters_a_spoken_ruling_on_the_page(table, wren):
    table.options(bridge_spoken_rulings=True)
    assert 'name="needed"' in table.player.page(f"{wren}/do/bridge/cast")
    assert "3 needed" in table.player.submit(f"{wren}/do/bridge/cast", {"phrase": "sense body", "needed": 3})


def test_the_edit_panel_saves_every_field_and_keeps_a_mistyped_card(table, wren):
    table.options(manual_rolls=True)
    address = f"{wren}/edit/bridge"
    typed = filled_in(table.player.page(address)) | ATTRIBUTES
    typed |= {"wis": "two of hearts", "temple": "titans", "patron": "AS", "real_deck": "on"}
    refused = table.player.submit(address, typed | {"cha": "joker"}, 422)
    assert ("“joker” isn’t a card" in refused, "two of hearts" in refused) == (True, True)
    table.player.submit(address, typed)
    saved = {"attributes": ATTRIBUTES | {"wis": "2H"}, "temple": "titans", "patron": "AS", "real_deck": True}
    sheet = table.player.get(wren)["bridge"]
    assert sheet == sheet | saved


def test_the_paper_form_takes_the_size_of_the_draw_pile(table):
    typed = {"bridge-int": "9C", "bridge-temple": "exo", "bridge-draw_count": 17}
    table.player.submit(
        f"{table.url}/characters/from-paper", {"name": "Old Wren", "games": "bridge", **typed}
    )
    [made] = table.gm.get(f"{table.url}/characters")["items"]
    assert (piles(made), made["bridge"]["attributes"]["int"]) == ((17, 35), "9C")


def test_the_gm_rests_those_chosen_and_sets_a_piles_size_from_panels(table, wren):
    moss = table.character(table.other, "Moss", bridge=WREN)
    for each in (wren, moss):
        table.gm.submit(f"{each}/do/bridge/set-piles", {"draw_count": 3})
    table.gm.submit(f"{table.url}/do/bridge/rest-decks", {"characters": [id_of(moss)], "long": "on"})
    assert (piles(table.gm.get(wren)), piles(table.gm.get(moss))) == ((3, 49), (52, 0))


def test_a_casts_cards_lie_on_the_sheet_unless_it_was_secret_or_undone(table, wren):
    cast = table.gm.post(f"{wren}/bridge/cast", WORKED)["event"]
    assert "2 successes, 2 needed" in table.other.page(wren)
    table.gm.post(f"/events/{cast['id']}/undo")
    assert "On the table" not in table.player.page(wren)
    table.gm.post(f"{wren}/bridge/cast", WORKED | {"secret": True})
    assert "On the table" in table.gm.page(wren)
    assert "On the table" not in table.player.page(wren)
