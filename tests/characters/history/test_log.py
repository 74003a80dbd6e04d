"""What the log keeps, and what each person reads of it."""

from tests.cast import id_of
from tests.characters.heroes import SORCERY, at, blast, damage, hero
from tests.rolls import HIT, MISS

NOTE = "Not <b>indoors</b>"
NOTE_ON_A_PAGE = "Not &lt;b&gt;indoors&lt;/b&gt;"


def test_an_overruling_is_logged_with_its_reason(table):
    mika = hero(table, table.player)
    table.player.patch(mika, {"sorcery": {"pp": 0}})
    refusal = blast(table, table.gm, mika, 422)
    forced = blast(table, table.gm, mika, overrule="A last spark")
    assert refusal["message"] == "This cast costs 1 PP. You have 0."
    told = ["This cast costs 1 PP. The character has 0."]
    assert forced["event"]["forced"] == {"reason": "A last spark", "refusals": told}
    assert forced["character"]["sorcery"]["pp"] == 0
    assert table.events(table.player)[-1]["forced"]["reason"] == "A last spark"


def test_an_edit_is_logged_with_before_and_after(table):
    mika = table.character(table.player, sorcery=SORCERY, numbers={"Gold": 12})
    table.player.patch(mika, {"sorcery": {"hp": 15}, "numbers": {"Gold": 2}})
    assert {line["text"] for line in table.events(table.other)[-1]["changes"]} == {
        "HP 20 → 15",
        "Gold: 12 → 2",
    }


def test_the_log_filters_by_character_kind_and_text(table):
    mika, rin = hero(table, table.player), hero(table, table.other, "Рин")
    blast(table, table.player, mika, targets=[{"character": id_of(rin)}])
    table.other.post(f"{rin}/bridge/check", {"attribute": "int"})

    def kinds(query):
        return [event["kind"] for event in table.player.get(f"{table.url}/events?{query}")["items"]]

    assert kinds(f"character={id_of(rin)}")[-2:] == ["cast", "check"]
    assert kinds(f"character={id_of(mika)}")[-1] == "cast"
    assert kinds("kind=check") == ["check"]
    assert kinds("q=рИН+minor&kind=cast") == ["cast"]


def test_history_keeps_the_names_and_numbers_of_its_moment(table):
    cast = blast(table, table.player, hero(table, table.player))["event"]
    table.gm.patch(f"/spells/{table.spell('Minor Blast')}", {"name": "Spark", "pp": 4})
    assert table.player.get(f"/events/{cast['id']}") == cast


def news(table, person, after):
    return person.browser.get(f"{table.url}/pulse?after={after}").json()["news"]


def refused_cast(table, person, address):
    table.options(manual_rolls=True)
    event = damage(table, person, address, rolls=MISS)["event"]
    table.gm.submit(f"/events/{event['id']}/cancel", {"note": NOTE})
    return event["seq"]


def test_the_note_on_a_cancelled_cast_is_in_the_log_on_the_sheet_and_in_the_news(table):
    mika = hero(table, table.player)
    seq = refused_cast(table, table.player, mika)
    assert NOTE_ON_A_PAGE in table.player.page(f"{table.url}/log")
    assert NOTE_ON_A_PAGE in table.player.page(mika)
    [line] = news(table, table.player, seq)
    assert line.startswith("Cancelled: Mika casts Damage 1")
    assert line.endswith(f"{table.gm.user.name}: “{NOTE}”")


def test_the_note_on_a_concealed_characters_cast_stays_with_the_gm(table):
    seq = refused_cast(table, table.gm, hero(table, table.gm, "Shade", visibility="name-only"))
    assert NOTE_ON_A_PAGE in table.gm.page(f"{table.url}/log")
    assert "indoors" not in table.player.page(f"{table.url}/log")
    [line] = news(table, table.player, seq)
    assert "indoors" not in line


def test_a_hidden_attacker_changes_the_numbers_and_leaves_the_player_no_line(table):
    mika, shade = hero(table, table.player), hero(table, table.gm, "Shade", visibility="hidden")
    sheet, log = table.player.get(mika)["cosmos"], table.player.get(f"{table.url}/events")
    damage(table, table.gm, shade, target=at(mika), rolls={**HIT, "matrix": [1, 1], "damage": [3]})
    assert table.player.get(mika)["cosmos"] != sheet
    assert table.player.get(f"{table.url}/events") == log


def test_a_log_line_counts_the_dice_that_it_leaves_out(table):
    table.gm.post(f"{table.url}/roll", {"dice": "8d6"})
    assert " more</small>" not in table.gm.page(f"{table.url}/log")
    table.gm.post(f"{table.url}/roll", {"dice": "11d6"})
    assert "and 3 more" in table.gm.page(f"{table.url}/log")
