"""What a GM makes to hand to a player has none of the GM's secrets, unless they are asked for."""

import pytest

from tests.characters.factories import at, hero
from tests.pdf_parsing import Printed, add_spell
from tests.routes.test_secrets import text_of
from tests.transfer.factories import characters_of

pytestmark = pytest.mark.slow


@pytest.fixture
def mika(group):
    """A player's character who has one secret spell, is under another, and has a third in her plan."""
    gm = group.gm
    mika, witch = hero(group, group.player), hero(group, gm, "Witch", gm_notes="Xwicked")
    lasting = {"secret": True, "reach": "others", "range_m": 9, "duration": "turns", "turns": 3}
    own, curse, planned = (
        add_spell(group, "sorcery", name=f"X{name}", **lasting) for name in ("own", "curse", "plan")
    )
    gm.post(f"{mika}/sorcery/learn", {"spell": own, "pay": "gp"})
    gm.post(f"{witch}/sorcery/learn", {"spell": curse, "pay": "gp"})
    gm.post(f"{witch}/sorcery/cast", {"spell": curse, "targets": [at(mika)]})
    gm.post(f"{mika}/plan/saved", {"steps": [{"action": "sorcery/learn", "body": {"spell": planned}}]})
    gm.patch(mika, {"gm_notes": "Xheir"})
    return mika


@pytest.fixture
def witch(group, mika):
    return f"/characters/{characters_of(group.gm, group.id)['Witch']['id']}"


def markers(response):
    assert response.status_code == 200, response.content
    text = text_of(response.getvalue())
    return {marker for marker in ("Xown", "Xcurse", "Xplan", "Xheir", "Xwicked") if marker in text}


@pytest.mark.parametrize(
    ("route", "page", "with_secrets"),
    [
        ("export", "character.json", {"Xown", "Xplan", "Xheir"}),
        ("sheet.pdf", "sheet.pdf", {"Xown", "Xcurse"}),
        ("pocket.pdf", "pocket.pdf", {"Xown", "Xcurse"}),
        ("spellbook.pdf", "spellbook.pdf", {"Xown"}),
        ("cards.pdf", "cards.pdf", {"Xown"}),
    ],
)
def test_a_players_character_has_only_her_own_secret_spell_unless_the_gm_asks(
    group, mika, route, page, with_secrets
):
    for client, address in (("api", f"/api/v1{mika}/{route}"), ("browser", f"{mika}/{page}")):
        gm, player = getattr(group.gm, client), getattr(group.player, client)
        assert markers(gm.get(address)) == markers(player.get(f"{address}?secrets=true")) == {"Xown"}
        assert markers(gm.get(f"{address}?secrets=true")) == with_secrets


def test_a_character_who_waits_to_be_handed_over_is_a_players(group, mika):
    new = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))["id"]
    imported = f"/characters/{characters_of(group.gm, new)['Mika']['id']}"
    for route in ("export", "sheet.pdf"):
        assert markers(group.gm.call("get", f"{imported}/{route}")) == {"Xown"}


def test_her_own_secret_spell_is_still_secret_where_a_gm_imports_her(group, mika):
    away = f"/campaigns/{group.outsider.post('/campaigns', {'name': 'Away'})['id']}"
    group.outsider.post(f"{away}/characters/import", group.gm.get(f"{mika}/export"))
    assert [spell["secret"] for spell in group.outsider.get(f"{away}/spells?q=xown")["items"]] == [True]


def test_an_npcs_file_and_the_campaigns_are_whole(group, mika, witch):
    assert markers(group.gm.call("get", f"{witch}/export")) == {"Xcurse", "Xwicked"}
    assert markers(group.gm.call("get", f"{witch}/export?secrets=false")) == set()
    assert "Xcurse" in Printed(group.gm, f"{witch}/sheet.pdf")
    assert len(markers(group.gm.call("get", f"{group.url}/export"))) == 5


@pytest.mark.parametrize(
    ("route", "page"),
    [
        ("spells/export.csv?", "lists/sorcery/spells.csv?"),
        ("spells/export.xlsx?", "lists/sorcery/spells.xlsx?"),
        ("spells.pdf?", "spells.pdf?"),
        ("spells.pdf?layout=cards&", "spells.pdf?layout=cards&"),
    ],
)
def test_the_catalogue_has_secret_spells_only_if_the_gm_asks(group, mika, route, page):
    for client, path in (("api", f"/api/v1{group.url}/{route}"), ("browser", f"{group.url}/{page}")):
        address, asking = f"{path}system=sorcery", f"{path}system=sorcery&secrets=true"
        assert markers(getattr(group.gm, client).get(address)) == set()
        assert markers(getattr(group.gm, client).get(asking)) == {"Xown", "Xcurse", "Xplan"}
        assert markers(getattr(group.player, client).get(asking)) == {"Xown"}


def test_a_secret_spell_that_is_chosen_is_printed(group, mika):
    chosen = f"{group.url}/spells.pdf?layout=cards&spell={group.spell('Xcurse')}"
    assert markers(group.gm.call("get", chosen)) == {"Xcurse"}


def test_a_players_hidden_character_is_not_in_the_party_that_is_handed_round(group, mika):
    group.gm.patch(mika, {"visibility": "hidden"})
    assert "Mika" not in Printed(group.gm, f"{group.url}/party.pdf")
    assert "Mika" in Printed(group.gm, f"{group.url}/party.pdf?npcs=true")
    assert "Include 1 character that players can’t read" in group.gm.page(f"{group.url}/print")


def test_each_page_tells_the_gm_how_many_are_left_out(group, mika, witch):
    assert "It leaves out your notes and 1 secret spell," in group.gm.page(f"{mika}/export")
    assert "It holds your notes and 1 secret spell." in group.gm.page(f"{witch}/export")
    for path, words in (
        (f"{mika}/print", "Include 1 secret spell,"),
        (f"{group.url}/print", "Include 2 secret spells,"),
        (f"{group.url}/spells/sorcery/print", "Include 3 secret spells,"),
        (f"{group.url}/spells?system=sorcery", "These leave out 3 secret spells."),
    ):
        assert words in group.gm.page(path)
        assert "secret spell" not in group.player.page(path)
