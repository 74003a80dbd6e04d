import pytest

from tests.characters.heroes import SORCERY


@pytest.mark.parametrize("page", ["{table}/spells?system=sorcery", "{mika}/sorcery/spells?can="])
def test_a_long_list_of_spells_leads_on_to_its_next_page(table, page):
    for number in range(101):
        table.gm.post(f"{table.url}/spells", {"system": "sorcery", "name": f"Spell {number}"})
    address = page.format(table=table.url, mika=table.character(table.player, sorcery=SORCERY))
    assert 'page=2">Next</a>' in table.player.page(address)
    assert 'page=1">Previous</a>' in table.player.page(f"{address}&page=2")
