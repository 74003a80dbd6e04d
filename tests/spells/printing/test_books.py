import re

import pytest

from spells.printing import documents
from tests.pdf_parsing import Printed, add_spell, squeezed


@pytest.mark.slow
def test_the_contents_give_each_spells_page(group):
    add_spell(group, name="A Long One", description="words and words " * 600)
    add_spell(group, "bridge", name="Tug", description="Pulls.")
    printed = Printed(group.player, f"{group.url}/spells.pdf")
    contents = "".join(page for page in printed.pages if "Contents" in page)
    found_by = {"A Long One": "Spell Name A Long One", "Time Shift": "Spell Name Time Shift", "Tug": "Pulls."}
    for name, text in found_by.items():
        ending = {"A Long One": "asdescribed", "Time Shift": "pointofpower", "Tug": "needs1success"}[name]
        listed = re.search(rf"{squeezed(name)}.*?{ending}(\d+)", contents)
        assert listed[1].startswith(str(printed.page_of(text)))


def test_a_selection_holds_just_the_spells_chosen_or_found(group):
    damage, shift = group.spell("Damage 1"), group.spell("Time Shift")
    chosen = Printed(group.player, f"{group.url}/spells.pdf?spell={shift}&spell={damage}")
    assert [chosen.page_of(f"Spell Name {name}") for name in ("Damage 1", "Time Shift")] == [2, 3]
    assert len(chosen.pages) == 3
    found = Printed(group.player, f"{group.url}/spells.pdf?system=cosmos&q=baggage")
    assert len(found.pages) == 2
    assert "Spell Name Time Shift" in found


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cards_are_nine_to_a_page(group, paper):
    for number in range(10):
        add_spell(group, "bridge", name=f"Charm {number}")
    printed = Printed(group.gm, f"{group.url}/spells.pdf?system=bridge&layout=cards&paper={paper}")
    assert [page.count("Charm") for page in printed.pages] == [9, 1]


@pytest.mark.slow
def test_the_standard_spells_each_fit_a_card_but_time_shift_which_follows_in_full(group):
    group.gm.post(f"{group.url}/spells/remove-house", {"system": "cosmos"})
    printed = Printed(group.gm, f"{group.url}/spells.pdf?system=cosmos&layout=cards")
    cards, in_full = printed.pages
    assert cards.count("Infullafterthecards") == in_full.count("TimeShift") == 1
    assert printed.page_of("A second 66 ends the traveller’s existence.") == 2


@pytest.mark.parametrize("layout", ["cards", "book"])
def test_a_spell_too_long_for_its_place_is_still_printed_whole(group, layout):
    spell = add_spell(group, "sorcery", name="Saga", description="on and on " * 1200 + "the-end")
    printed = Printed(group.gm, f"{group.url}/spells.pdf?spell={spell}&layout={layout}")
    last = printed.page_of("the-end")
    assert last > 2
    assert "Saga" in printed.pages[last - 1]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["cards", "book"])
def test_a_secret_spell_is_in_the_gms_print_and_no_players(group, layout):
    secret = add_spell(group, name="Doom Knell", secret=True)
    path = f"{group.url}/spells.pdf?system=cosmos&layout={layout}&secrets=true"
    assert "Doom Knell" in Printed(group.gm, path)
    assert "Doom Knell" not in Printed(group.player, path)
    group.player.get(f"{path}&spell={secret}", 404)
    assert "Doom Knell" not in group.player.page(f"{group.url}/spells/cosmos/print")


def test_too_many_spells_or_none_are_refused(group, monkeypatch):
    assert group.gm.get(f"{group.url}/spells.pdf?system=bridge&layout=cards", 422)["code"] == "no-spells"
    monkeypatch.setattr(documents, "MOST_SPELLS", 5)
    assert "5 spells" in group.gm.get(f"{group.url}/spells.pdf?system=cosmos", 413)["message"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("system", "chart"), [("cosmos", "Fumble table"), ("sorcery", "Metamagic"), ("bridge", "Moving cards")]
)
def test_each_games_reference_and_blanks_take_one_page(group, system, chart, paper):
    reference, *blanks = (
        Printed(group.player, f"{group.url}/{name}.pdf?system={system}&paper={paper}")
        for name in ("reference", "blank-sheet", "blank-form")
    )
    assert chart in reference
    assert [len(printed.pages) for printed in (reference, *blanks)] == [1, 1, 1]


@pytest.mark.slow
def test_the_reference_says_where_this_table_differs(group):
    path = f"{group.url}/reference.pdf?system=bridge&paper=letter"
    assert "At this table" not in Printed(group.gm, path)
    group.options(bridge_ace="high")
    printed = Printed(group.gm, path)
    assert "At this table" in printed
    assert len(printed.pages) == 1


def test_a_blank_needs_its_game_named(group):
    assert "system" in group.gm.get(f"{group.url}/blank-form.pdf", 422)["message"]
    group.outsider.get(f"{group.url}/blank-form.pdf?system=cosmos", 404)


def test_the_bridge_hack_prints_in_the_campaigns_own_words(group):
    add_spell(group, "bridge", name="Peek", verb="sense", noun="magic", far=True, needed=2)
    words = {
        "verbs": {"sense": {"name": "Scry", "suggests": 2}},
        "nouns": {"magic": {"name": "Weave"}},
        "far": 2,
    }
    group.gm.patch(f"{group.url}/bridge/vocabulary", words)
    group.gm.patch(f"{group.url}/bridge/temples/gods", {"suit": "D"})
    contents = Printed(group.player, f"{group.url}/spells.pdf?system=bridge").pages[0]
    assert squeezed("Peek Scry Weave · Far-Away · needs 2 successes") in contents
    reference = Printed(group.player, f"{group.url}/reference.pdf?system=bridge")
    assert len(reference.pages) == 1
    for row in ("Scry 2 4", "Control 3 4", "Weave", "Gods ♦ diamonds"):
        assert row in reference
    assert "Sense" not in reference


def test_a_file_of_too_many_lines_is_refused_and_its_spell_can_still_be_had_as_text(group):
    spell = add_spell(
        group, name="Litany", **dict.fromkeys(("description", "clean", "critical"), "a\n" * 9_000)
    )
    for path in (f"/spells/{spell}/form.pdf", f"{group.url}/spells.pdf?spell={spell}&layout=cards"):
        assert "25,000 line breaks" in group.gm.get(path, 413)["message"]
    assert "Plain text" in group.gm.page(f"/spells/{spell}/print")
    assert group.gm.call("get", f"/spells/{spell}/form.txt").status_code == 200


def test_a_backslash_before_an_n_is_no_line_break(group):
    spell = add_spell(
        group, name="Paths", **dict.fromkeys(("description", "clean", "critical"), "\\n" * 9_000)
    )
    assert group.gm.get(f"/spells/{spell}/form.pdf?check=true")["undrawable"] == []


def test_a_spell_of_many_short_lines_begins_on_its_card_and_follows_in_full(group):
    lines = "\n".join(f"L{number}." for number in range(200))
    spell = add_spell(group, "sorcery", name="Litany", description=lines)
    printed = Printed(group.gm, f"{group.url}/spells.pdf?spell={spell}&layout=cards")
    assert printed.page_of("L0.") == printed.page_of("In full after the cards") == 1
    assert printed.page_of("L199.") > 1
