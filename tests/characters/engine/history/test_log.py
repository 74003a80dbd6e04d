"""What the log keeps, and what each person reads of it."""

import pytest

from tests.characters.factories import SORCERY, at, blast, damage, hero
from tests.factories import id_of
from tests.rolls import HIT, MISS

NOTE = "Not <b>indoors</b>"
NOTE_ON_A_PAGE = "Not &lt;b&gt;indoors&lt;/b&gt;"


def test_an_overruling_is_logged_with_its_reason(group):
    mika = hero(group, group.player)
    group.player.patch(mika, {"sorcery": {"pp": 0}})
    refusal = blast(group, group.gm, mika, 422)
    forced = blast(group, group.gm, mika, overrule="A last spark")
    assert refusal["message"] == "This cast costs 1 PP. You have 0."
    told = ["This cast costs 1 PP. The character has 0."]
    assert forced["event"]["forced"] == {"reason": "A last spark", "refusals": told}
    assert forced["character"]["sorcery"]["pp"] == 0
    assert group.events(group.player)[-1]["forced"]["reason"] == "A last spark"


def test_an_edit_is_logged_with_before_and_after(group):
    mika = group.character(group.player, sorcery=SORCERY, numbers={"Gold": 12})
    group.player.patch(mika, {"sorcery": {"hp": 15}, "numbers": {"Gold": 2}})
    assert {line["text"] for line in group.events(group.other)[-1]["changes"]} == {
        "HP 20 → 15",
        "Gold: 12 → 2",
    }


@pytest.mark.slow
def test_the_log_filters_by_character_kind_and_text(group):
    mika, rin = hero(group, group.player), hero(group, group.other, "Рин")
    blast(group, group.player, mika, targets=[{"character": id_of(rin)}])
    group.other.post(f"{rin}/bridge/check", {"attribute": "int"})

    def kinds(query):
        return [event["kind"] for event in group.player.get(f"{group.url}/events?{query}")["items"]]

    assert kinds(f"character={id_of(rin)}")[-2:] == ["cast", "check"]
    assert kinds(f"character={id_of(mika)}")[-1] == "cast"
    assert kinds("kind=check") == ["check"]
    assert kinds("q=рИН+minor&kind=cast") == ["cast"]


def test_history_keeps_the_names_and_numbers_of_its_moment(group):
    cast = blast(group, group.player, hero(group, group.player))["event"]
    group.gm.patch(f"/spells/{group.spell('Minor Blast')}", {"name": "Spark", "pp": 4})
    assert group.player.get(f"/events/{cast['id']}") == cast


def news(group, person, after):
    return person.browser.get(f"{group.url}/pulse?after={after}").json()["news"]


def refused_cast(group, person, address):
    group.options(manual_rolls=True)
    event = damage(group, person, address, rolls=MISS)["event"]
    group.gm.submit(f"/events/{event['id']}/cancel", {"note": NOTE})
    return event["seq"]


def test_the_note_on_a_cancelled_cast_is_in_the_log_on_the_sheet_and_in_the_news(group):
    mika = hero(group, group.player)
    seq = refused_cast(group, group.player, mika)
    assert NOTE_ON_A_PAGE in group.player.page(f"{group.url}/log")
    assert NOTE_ON_A_PAGE in group.player.page(mika)
    [line] = news(group, group.player, seq)
    assert line.startswith("Cancelled: Mika casts Damage 1")
    assert line.endswith(f"{group.gm.user.name}: “{NOTE}”")


def test_the_note_on_a_concealed_characters_cast_stays_with_the_gm(group):
    seq = refused_cast(group, group.gm, hero(group, group.gm, "Shade", visibility="name-only"))
    assert NOTE_ON_A_PAGE in group.gm.page(f"{group.url}/log")
    assert "indoors" not in group.player.page(f"{group.url}/log")
    [line] = news(group, group.player, seq)
    assert "indoors" not in line


def test_a_hidden_attacker_changes_the_numbers_and_leaves_the_player_no_line(group):
    mika, shade = hero(group, group.player), hero(group, group.gm, "Shade", visibility="hidden")
    sheet, log = group.player.get(mika)["cosmos"], group.player.get(f"{group.url}/events")
    damage(group, group.gm, shade, target=at(mika), rolls={**HIT, "matrix": [1, 1], "damage": [3]})
    assert group.player.get(mika)["cosmos"] != sheet
    assert group.player.get(f"{group.url}/events") == log


def test_a_log_line_counts_the_dice_that_it_leaves_out(group):
    group.gm.post(f"{group.url}/roll", {"dice": "8d6"})
    assert " more</small>" not in group.gm.page(f"{group.url}/log")
    group.gm.post(f"{group.url}/roll", {"dice": "11d6"})
    assert "and 3 more" in group.gm.page(f"{group.url}/log")


@pytest.mark.slow
def test_the_groups_share_out_the_whole_log(group):
    mika = hero(group, group.player)
    blast(group, group.player, mika)
    for action, body in (("sorcery/damage", {"amount": 1}), ("sorcery/end-turn", {}), ("cosmos/save", {})):
        group.player.post(f"{mika}/{action}", body)

    def kinds(name):
        return [each["kind"] for each in group.gm.get(f"{group.url}/events?group={name}")["items"]]

    found = {name: kinds(name) for name in ("spells", "health", "rolls", "time", "growth", "other")}
    assert [found[name][-1] for name in found] == ["cast", "damage", "save", "end-turn", "learn", "create"]
    assert sum(map(len, found.values())) == len(group.events(group.gm))
    group.gm.get(f"{group.url}/events?group=nonsense", 422)
    for query in ("group=health", "kind=damage"):
        page = group.player.page(f"{group.url}/log?{query}")
        assert ("takes 1 damage" in page, "casts Minor Blast" in page) == (True, False)


def test_turns_fold_unless_they_change_something(group):
    mika = hero(group, group.player)
    for _ in range(3):
        group.player.post(f"{mika}/sorcery/end-turn")
    group.player.post(f"{mika}/add-condition", {"name": "dazed", "turns": 1})
    group.player.post(f"{mika}/sorcery/end-turn")
    page = group.player.page(f"{group.url}/log")
    assert (page.count('class="log-turns"'), page.count("Mika ends their turn")) == (1, 4)
    assert "2 more" in page
