import pytest

from tests.characters.factories import SORCERY

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("page", "control"),
    [
        ("{group}/spells?system=sorcery", 'name="page" value="{}">{}</button>'),
        ("{mika}/sorcery/spells?can=", 'page={}">{}</a>'),
    ],
)
def test_a_long_list_of_spells_leads_on_to_its_next_page(group, page, control):
    for number in range(101):
        group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": f"Spell {number}"})
    address = page.format(group=group.url, mika=group.character(group.player, sorcery=SORCERY))
    assert control.format(2, "Next") in group.player.page(address)
    assert control.format(1, "Previous") in group.player.page(f"{address}&page=2")
