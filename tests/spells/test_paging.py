import pytest

from tests.characters.factories import SORCERY


@pytest.mark.parametrize("page", ["{group}/spells?system=sorcery", "{mika}/sorcery/spells?can="])
def test_a_long_list_of_spells_leads_on_to_its_next_page(group, page):
    for number in range(101):
        group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": f"Spell {number}"})
    address = page.format(group=group.url, mika=group.character(group.player, sorcery=SORCERY))
    assert 'page=2">Next</a>' in group.player.page(address)
    assert 'page=1">Previous</a>' in group.player.page(f"{address}&page=2")
