import pytest

from tests.pdf_parsing import Printed, add_spell

MEDIUM = {"profile": "777A98", "for_max": 9, "magic": 2, "skills": {"Physics": 1}}
INT_9C = {"attributes": {"str": "2D", "dex": "3D", "con": "4D", "int": "9C", "wis": "5D", "cha": "6D"}}


def teach(group, address, spell):
    group.gm.post(f"{address}/cosmos/learn", {"spell": spell, "method": "known"})


@pytest.fixture
def mika(group):
    address = group.character(group.player, cosmos={}, sorcery={}, bridge=INT_9C)
    group.gm.patch(address, {"cosmos": MEDIUM, "sorcery": {"gp_total": 20, "hp_max": 31, "hp": 17}})
    teach(group, address, group.spell("Damage 1"))
    group.gm.post(f"{address}/sorcery/buy-level", {"level": 1})
    group.gm.post(
        f"{address}/sorcery/learn", {"spell": add_spell(group, "sorcery", name="Spark"), "pay": "pick"}
    )
    return address


@pytest.mark.slow
def test_a_sheet_has_a_page_for_each_game_with_its_numbers(group, mika):
    group.gm.post(f"{mika}/bridge/damage", {"amount": 7})
    printed = Printed(group.player, f"{mika}/sheet.pdf?paper=letter")
    assert len(printed.pages) == 3
    sorcery = ("HP 17 of 31", "GP earned 20", "GP spent 6", "Spark")
    cosmos = ("Profile 777A98", "Physics-1", "Levels known 1 of 20", "Damage 1 1 1 3 m + 3 m per FOR")
    bridge = ("INT 9♣", "Draw pile 45", "Discard pile 7")
    for page, texts in enumerate((sorcery, cosmos, bridge), 1):
        assert [printed.page_of(text) for text in texts] == [page] * len(texts)
    assert len(Printed(group.player, f"{mika}/sheet.pdf?system=cosmos").pages) == 1


@pytest.mark.slow
def test_long_gear_and_notes_are_whole_and_the_gms_notes_stay_off_paper(group, mika):
    words = "this and that " * 400
    group.gm.patch(
        mika, {"gear": f"{words}gear-end", "notes": f"{words}notes-end", "gm_notes": "a changeling"}
    )
    printed = Printed(group.gm, f"{mika}/sheet.pdf")
    assert "gear-end" in printed
    assert "notes-end" in printed
    assert "changeling" not in printed


def test_a_spellbook_and_cards_hold_the_characters_spells(group, mika):
    book = Printed(group.player, f"{mika}/spellbook.pdf")
    assert book.page_of("Mika’s spellbook") == book.page_of("Contents") == 1
    assert book.page_of("Spell Name Damage 1") == 3
    assert "Spark" in book.pages[1]
    assert "Time Shift" not in book
    [cards] = Printed(group.player, f"{mika}/cards.pdf").pages
    assert "Spark" in cards
    assert "Damage1" in cards


@pytest.mark.slow
def test_a_secret_spell_is_printed_only_for_those_who_know_of_it(group, mika):
    teach(group, mika, add_spell(group, name="Doom Knell", level=2, secret=True))
    paths = (
        f"{mika}/sheet.pdf",
        f"{mika}/spellbook.pdf",
        f"{mika}/cards.pdf",
        f"{group.url}/party.pdf?spellbooks=1",
    )
    for path in paths:
        assert "Doom Knell" in Printed(group.player, path)
        assert "Doom Knell" not in Printed(group.other, path)
    assert "Levels known at least 1 of 20" in Printed(group.other, paths[0])


def test_the_party_leaves_out_what_the_gm_conceals(group):
    group.character(group.player, "Mika", sorcery={})
    group.character(group.other, "Rin", bridge={})
    veiled = group.character(group.gm, "Hydra", sorcery={}, visibility="name-only")
    hidden = group.character(group.gm, "Lurker", cosmos={}, visibility="hidden")

    def names(person, query=""):
        return [mark.title for mark in Printed(person, f"{group.url}/party.pdf{query}").reader.outline]

    assert names(group.gm) == names(group.player, "?npcs=true") == ["Mika", "Rin"]
    assert names(group.gm, "?npcs=true") == ["Mika", "Rin", "Hydra", "Lurker"]
    for file in ("sheet.pdf", "spellbook.pdf", "cards.pdf"):
        group.player.get(f"{veiled}/{file}", 403)
        group.player.get(f"{hidden}/{file}", 404)
    assert "Lurker" not in group.player.page(f"{group.url}/print")


def test_an_empty_party_and_a_game_not_played_are_explained(group):
    assert group.gm.get(f"{group.url}/party.pdf", 422)["code"] == "no-characters"
    address = group.character(group.player, bridge={})
    assert "bridge" in group.player.get(f"{address}/sheet.pdf?system=cosmos", 422)["message"]
    assert "No spells yet." in Printed(group.player, f"{address}/spellbook.pdf")


@pytest.mark.slow
def test_a_spellbook_and_cards_have_the_characters_metamagic(group, mika):
    spell = add_spell(group, "sorcery", name="Dart", reach="others", range_m=10)
    group.gm.post(f"{mika}/sorcery/learn", {"spell": spell})
    group.gm.post(
        f"{mika}/sorcery/buy-metamagic", {"spell": spell, "kind": "range-boost", "overrule": "Gift"}
    )
    for path in (f"{mika}/spellbook.pdf", f"{mika}/cards.pdf"):
        assert "".join(Printed(group.player, path).pages).count("MetamagicRangeBoost") == 1


@pytest.mark.slow
def test_the_gms_party_has_secret_spells_only_when_asked_and_then_marked(group):
    npc = group.character(group.gm, "Sage", cosmos=MEDIUM, sorcery={"gp_total": 20})
    teach(group, npc, add_spell(group, name="Doom Knell", description="It tolls.", secret=True))
    door = add_spell(group, "sorcery", name="Moon Door", duration="scene", concentration=True, secret=True)
    group.gm.post(f"{npc}/sorcery/buy-level", {"level": 1})
    group.gm.post(f"{npc}/sorcery/learn", {"spell": door})
    group.gm.post(f"{npc}/sorcery/cast", {"spell": door})
    path = f"{group.url}/party.pdf?spellbooks=1"
    for printed in (Printed(group.gm, f"{path}&npcs=1"), Printed(group.player, f"{path}&secrets=1")):
        assert [secret for secret in ("Doom Knell", "It tolls.", "Moon Door") if secret in printed] == []
        assert "A secret spell" in printed
    asked = Printed(group.gm, f"{path}&secrets=1")
    assert asked.pages[0].count("MoonDoor") == asked.pages[0].count("MoonDoor(secret)") == 3
    assert "Doom Knell (secret)" in asked
    assert "Secret" in asked.pages[asked.page_of("It tolls.") - 1]
    assert 'name="secrets"' in group.gm.page(f"{group.url}/print")


@pytest.mark.slow
def test_a_file_for_a_phone_has_a_limit_of_its_own(group, mika):
    group.gm.patch(mika, {"sorcery": {"gp_total": 99}})
    for number in range(20):
        spell = add_spell(group, "sorcery", name=f"Long {number}", description="word " * 4_000)
        group.gm.post(f"{mika}/sorcery/learn", {"spell": spell, "pay": "gp"})
    assert "400,000 characters" in group.player.get(f"{mika}/pocket.pdf", 413)["message"]
    assert group.player.get(f"{mika}/spellbook.pdf?check=true")["undrawable"] == []
